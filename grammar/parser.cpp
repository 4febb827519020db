#include "grammar/parser.hpp"

#include "grammar/additions.hpp"
#include "grammar/rules.hpp"
#include "grammar/shapes.hpp"
#include "grammar/type_names.hpp"
#include "lexer/brackets.hpp"
#include "lexer/tokenizer.hpp"

namespace sasl::grammar {

Rules::Rules() {
    define_expressions(*this);
    define_declarations(*this);
    define_statements(*this);
    define_additions(*this);
}

const Rules& standard_rules() {
    static const Rules& rules = *new Rules; // never destroyed: a host may compile as it exits
    return rules;
}

void throw_expected(const ParseState& state, Cursor found, TokenKind expected) {
    if (is_added(expected))
        throw SyntaxError{found, state.additions().vocabulary.name_of(expected)};
    const lexer::TokenDefinition& definition = definition_of(expected);
    const std::string name(definition.name);
    if (definition.pattern.empty()) throw SyntaxError{found, "'" + name + "'"};
    throw SyntaxError{found, (expected == "integer"_token ? "an " : "a ") + name};
}

Node* parse_from(Cursor first, Start start, ParseState& state) {
    const source::Diagnostics& diagnostics = state.builder().diagnostics();
    const std::size_t earlier_errors = diagnostics.list().size();
    const Rule<>& rule = start == Start::script ? standard_rules().script : standard_rules().block;
    Node* node = nullptr;
    try {
        qi::parse(first, Cursor{}, rule(boost::phoenix::ref(state)), node);
    } catch (const NestedTooDeeply&) {
        return nullptr;
    }
    return diagnostics.list().size() > earlier_errors ? nullptr : node;
}

Node* parse_tokens(std::span<const Token> tokens, const NodeBuilder& build,
                   const Additions* additions) {
    if (check_brackets(tokens, build.diagnostics()) != lexer::Balance::balanced) return nullptr;
    TypeNames type_names;
    ParseState state(build, type_names, additions);
    return parse_from(tokens.data(), Start::script, state);
}

Node* parse(const NodeBuilder& build, const Additions* additions) {
    const source::Source& source = build.source();
    source::Diagnostics& diagnostics = build.diagnostics();
    const std::size_t earlier_errors = diagnostics.list().size();
    const auto failed = [&] { return diagnostics.list().size() > earlier_errors; };

    const lexer::Tokens tokens = additions != nullptr
                                     ? lexer::tokenize(source, additions->vocabulary, diagnostics)
                                     : lexer::tokenize(source, diagnostics);
    Node* script = failed() ? nullptr : parse_tokens(tokens, build, additions);
    if (script == nullptr || additions == nullptr) return script;

    // Neither a pass nor the checker is ever given a tree that the grammars could not have built.
    if (!check_shape(*script, source, diagnostics)) return nullptr;
    for (const Pass& pass : additions->passes) {
        pass(build, *script);
        if (!check_shape(*script, source, diagnostics)) return nullptr;
    }
    return failed() ? nullptr : script;
}

Node* parse(const source::Source& source, Arena& arena, source::Diagnostics& diagnostics) {
    return parse(NodeBuilder(source, arena, diagnostics), nullptr);
}

} // namespace sasl::grammar

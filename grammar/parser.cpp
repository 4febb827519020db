#include "grammar/parser.hpp"

#include "grammar/rules.hpp"
#include "lexer/brackets.hpp"
#include "lexer/tokenizer.hpp"

namespace sasl::grammar {

Rules::Rules() {
    define_expressions(*this);
    define_declarations(*this);
    define_statements(*this);
}

void throw_expected(Cursor found, TokenKind expected) {
    const lexer::TokenDefinition& definition = definition_of(expected);
    const std::string name(definition.name);
    if (definition.pattern.empty()) throw SyntaxError{found, "'" + name + "'"};
    throw SyntaxError{found, (expected == "integer"_token ? "an " : "a ") + name};
}

Node* parse(const lexer::Source& source, Arena& arena, lexer::Diagnostics& diagnostics) {
    static const Rules rules;

    const std::size_t earlier_errors = diagnostics.list().size();
    const auto failed = [&] { return diagnostics.list().size() > earlier_errors; };

    const std::vector<Token> tokens = tokenize(source, diagnostics);
    if (failed() || check_brackets(tokens, diagnostics) != lexer::Balance::balanced) return nullptr;

    ParseState state(source, arena, diagnostics);
    Cursor cursor = tokens.data();
    Node* script = nullptr;
    try {
        qi::parse(cursor, &tokens.back(), rules.script(boost::phoenix::ref(state)), script);
    } catch (const NestedTooDeeply&) {
        return nullptr;
    }
    return failed() ? nullptr : script;
}

} // namespace sasl::grammar

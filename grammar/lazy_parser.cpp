#include "grammar/lazy_parser.hpp"

#include "grammar/parser.hpp"
#include "lexer/brackets.hpp"

namespace sasl::grammar {
namespace {

struct PutOff {
    LazyParser* parser;
    Cursor opener;

    bool operator==(const PutOff&) const = default;
};

constexpr Attribute<PutOff> put_off_attribute{"put off"};

} // namespace

Node* LazyParser::parse_top_level() {
    source::Diagnostics& diagnostics = build_.diagnostics();
    tokens_ = lexer::tokenize(build_.source(), diagnostics);
    if (!diagnostics.empty() || check_brackets(tokens_, diagnostics) != lexer::Balance::balanced)
        return nullptr;

    ParseState state(build_, type_names_, nullptr, this);
    Node* script = parse_from(tokens_.data(), Start::script, state);
    // The checker will not run, so nothing else would find the errors in these.
    if (script == nullptr)
        for (const Cursor opener : bodies_) parse_body(opener);
    return script;
}

Node* LazyParser::put_off(Cursor& cursor) {
    const Cursor opener = bodies_.emplace_back(cursor);
    // Brackets are known to balance.
    for (int open = 1; open > 0;) {
        ++cursor;
        open += static_cast<int>(cursor->kind == "{"_token) - (cursor->kind == "}"_token);
    }
    Arena& arena = build_.arena();
    Node* block = arena.make(Node(NodeKind::block, {opener->begin, (cursor++)->end}));
    block->set(arena, put_off_attribute, {this, opener});
    return block;
}

const Node* LazyParser::parse_body(Cursor opener) {
    body_arena_.clear();
    ParseState state({build_.source(), body_arena_, build_.diagnostics()}, type_names_);
    return parse_from(opener, Start::block, state);
}

const Node* body_of(const Node& function) {
    const Node* block = function.children.back();
    const PutOff* put_off = block->find(put_off_attribute);
    return put_off != nullptr ? put_off->parser->parse_body(put_off->opener) : block;
}

} // namespace sasl::grammar

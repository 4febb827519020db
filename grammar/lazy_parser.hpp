// Parses a script's top level at once, but a function's body only when the checker reaches it.
// Each body then reuses the memory of the one before, which is still in the processor's cache.
#pragma once

#include "grammar/parse_state.hpp"
#include "grammar/type_names.hpp"
#include "lexer/tokenizer.hpp"

namespace sasl::grammar {

class LazyParser {
public:
    explicit LazyParser(const NodeBuilder& build) : build_(build) {}

    // As `parse`, but each function has an empty block that stands in for its body.
    Node* parse_top_level();

    // Moves past a block, and gives its stand-in.
    Node* put_off(Cursor& cursor);

private:
    friend const Node* body_of(const Node& function);
    const Node* parse_body(Cursor opener);

    NodeBuilder build_;
    lexer::Tokens tokens_;
    TypeNames type_names_;
    std::vector<Cursor> bodies_;
    Arena body_arena_;
};

// The body of a function from any parser. Null after reporting errors. One that was put off lasts
// only until the next is asked for.
const Node* body_of(const Node& function);

} // namespace sasl::grammar

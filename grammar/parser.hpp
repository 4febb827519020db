// Text to a syntax tree.
#pragma once

#include "grammar/node_builder.hpp"
#include "lexer/token.hpp"

namespace sasl::grammar {

struct Additions;
class ParseState;

// The script's node, or null after reporting errors. It lives in `arena` and quotes `source`.
Node* parse(const source::Source& source, Arena& arena, source::Diagnostics& diagnostics);

// The same with a host's additions, if there are any, and after its passes.
Node* parse(const NodeBuilder& build, const Additions* additions);

// The grammars alone, over tokens of the builder's source.
Node* parse_tokens(std::span<const lexer::Token> tokens, const NodeBuilder& build,
                   const Additions* additions = nullptr);

enum class Start : std::uint8_t { script, block };

// One rule, over tokens whose brackets balance.
Node* parse_from(const lexer::Token* first, Start start, ParseState& state);

} // namespace sasl::grammar

// Text to a syntax tree. There always is one: a statement that does not parse is reported, and
// becomes an error node, so the later passes can still check the rest.
#pragma once

#include "grammar/node_builder.hpp"
#include "lexer/token.hpp"

namespace sasl::grammar {

struct Additions;

// Whether a name that the text does not declare is a type's.
using IsTypeName = std::function<bool(std::string_view name)>;

// The script's node, with a host's additions, if there are any, and after its passes. It lives in
// the builder's arena and quotes the file. The builder's diagnostics must start empty.
Node* parse(const source::Source& file, const NodeBuilder& build,
            const Additions* additions = nullptr);

// The two halves of that, for whoever has something to do to the tokens in between.
lexer::Tokens tokenize(const source::Source& file, const Additions* additions,
                       source::Diagnostics& diagnostics);
Node* parse_tokens(std::span<const lexer::Token> tokens, const NodeBuilder& build,
                   const Additions* additions = nullptr, const IsTypeName& is_outer_type = {});

} // namespace sasl::grammar

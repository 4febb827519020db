// Text to a syntax tree.
#pragma once

#include "grammar/node.hpp"
#include "lexer/diagnostics.hpp"

namespace sasl::grammar {

// The script's node, or null after reporting errors. It lives in `arena` and quotes `source`.
Node* parse(const lexer::Source& source, Arena& arena, lexer::Diagnostics& diagnostics);

} // namespace sasl::grammar

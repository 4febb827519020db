// What the later passes may assume of a tree. The grammars build no other kind, but a host could.
#pragma once

#include "grammar/node.hpp"
#include "source/diagnostics.hpp"

namespace sasl::grammar {

// The parser's two limits on nesting, and the checker's, allow about this much between them.
inline constexpr std::size_t max_tree_depth = 4 * source::max_nesting;

// False after reporting a tree that is too deep or too large, which is the script's fault. A node
// with the wrong children is the host's, and throws std::logic_error.
bool check_shape(const Node& script, const source::Source& source,
                 source::Diagnostics& diagnostics);

} // namespace sasl::grammar

// What the checker may assume of a tree. The grammars build no other kind, but a host could.
#pragma once

#include "grammar/node.hpp"
#include "source/diagnostics.hpp"

namespace sasl::grammar {

enum class Sort : std::uint8_t { expression, type, statement, other };

constexpr Sort sort_of(NodeKind kind) {
    using enum NodeKind;
    if (kind >= name && kind <= braces) return Sort::expression;
    if (kind >= type_name && kind <= struct_type) return Sort::type;
    if (kind == declaration || kind >= function) return Sort::statement;
    return Sort::other;
}

// The parser's two limits on nesting, and the checker's, allow about this much between them.
inline constexpr std::size_t max_tree_depth = 4 * source::max_nesting;

// False after reporting a tree that is too deep or too large, which is the script's fault. A node
// with the wrong children is the host's, and throws std::logic_error.
bool check_shape(const Node& script, const source::Source& source,
                 source::Diagnostics& diagnostics);

} // namespace sasl::grammar

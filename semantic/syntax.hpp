// Short ways to read the parts of a syntax node.
#pragma once

#include "grammar/attributes.hpp"
#include "grammar/operators.hpp"

namespace sasl::semantic {

using namespace lexer::literals;
using grammar::Node;
using grammar::NodeKind;
using grammar::Precedence;
using grammar::Qualifiers;
using source::Range;

inline lexer::TokenKind symbol_of(const Node& node) {
    return node.get(grammar::attribute::symbol);
}

// Of an infix operator's node.
inline Precedence precedence_of(const Node& node) {
    return grammar::operator_of(symbol_of(node)).precedence;
}

inline std::string_view text_of(const Node& node) {
    return node.get(grammar::attribute::text);
}

// Just the name of a declarator, a function, a struct or a member. An extension's name may be
// longer than the text that it stands at.
inline Range name_range(const Node& node) {
    const auto length = static_cast<std::uint32_t>(text_of(node).size());
    return {node.range.caret, std::min(node.range.caret + length, node.range.end)};
}

inline const Node* initialiser_of(const Node& declarator) {
    const bool has_one =
        !declarator.children.empty() && declarator.children.back()->kind != NodeKind::dimension;
    return has_one ? declarator.children.back() : nullptr;
}

inline std::span<Node* const> dimensions_of(const Node& declarator) {
    return declarator.children.view().first(declarator.children.size()
                                            - (initialiser_of(declarator) ? 1 : 0));
}

} // namespace sasl::semantic

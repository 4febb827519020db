// Token patterns that are checked while C++ compiles: `"[0-9]+deg"_pattern`.
// Spirit.Lex never sees the text as it was written, only what is spelt from its tree.
#pragma once

#include "lexer/pattern/parser.hpp"
#include "lexer/token_pattern.hpp"

namespace sasl::lexer::pattern {

template <char character>
std::string spell(Character<character> /*tree*/) {
    return escaped(character);
}

inline std::string spell(const Bytes& bytes) {
    // Only negation puts bytes past ASCII in a set, and Spirit.Lex handles them best that way too.
    const bool is_negated = bytes.has(0x80);
    std::string members;
    for (int byte = 0; byte < 0x80; ++byte)
        if (bytes.has(byte) != is_negated) members += escaped(static_cast<char>(byte));
    return (is_negated ? "[^" : "[") + members + ']';
}

template <Bytes bytes>
std::string spell(Set<bytes> /*tree*/) {
    return spell(bytes);
}

template <class... Parts>
std::string spell(Concatenation<Parts...> /*tree*/) {
    std::string syntax;
    ((syntax += spell(Parts{})), ...);
    return syntax;
}

template <class First, class... Rest>
std::string spell(Alternative<First, Rest...> /*tree*/) {
    if constexpr (std::same_as<First, Nothing>) {
        return spell(Alternative<Rest...>{}) + '?';
    } else {
        std::string syntax = '(' + spell(First{});
        (((syntax += '|') += spell(Rest{})), ...);
        return syntax + ')';
    }
}

template <class Part>
std::string spell(Star<Part> /*tree*/) {
    return '(' + spell(Part{}) + ")*";
}

template <Text text>
TokenPattern checked() {
    using Tree = TreeOf<text>;
    // A lexer would find such a token for ever, without moving on.
    using Result =
        std::conditional_t<Tree::can_be_empty, Rejected<Reason::token_could_be_empty, 0>, Tree>;
    return TokenPattern(spell(typename Require<Result>::Tree{}));
}

} // namespace sasl::lexer::pattern

namespace sasl::lexer {
inline namespace literals {

template <pattern::Text text>
TokenPattern operator""_pattern() {
    return pattern::checked<text>();
}

} // namespace literals
} // namespace sasl::lexer

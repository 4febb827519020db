// Matches text against a pattern's tree, at compile time or later.
//
// Each leaf has a mark, which says that the text so far can end on that leaf. A byte moves all the
// marks at once, so nothing is tried twice, and the time is the text's length times the tree's
// size.
#pragma once

#include "lexer/pattern/parser.hpp"

#include <tuple>

namespace sasl::lexer::pattern {

// `shift` moves the marks over one byte. `is_entered` says whether this tree may start at that
// byte, and `is_complete` whether it can end with it.
template <class Leaf>
struct Marks {
    constexpr void shift(bool is_entered, char byte) {
        is_complete = is_entered && Leaf::bytes.has(byte);
    }

    bool is_complete = false;
};

template <>
struct Marks<Nothing> {
    constexpr void shift(bool /*is_entered*/, char /*byte*/) {}

    bool is_complete = false;
};

template <class Part>
struct Marks<Star<Part>> : Marks<Part> {
    constexpr void shift(bool is_entered, char byte) {
        Marks<Part>::shift(is_entered || this->is_complete, byte);
    }
};

template <class... Choices>
struct Marks<Alternative<Choices...>> {
    constexpr void shift(bool is_entered, char byte) {
        const auto shift_all = [&](auto&... choice) {
            (choice.shift(is_entered, byte), ...);
            is_complete = (choice.is_complete || ...);
        };
        std::apply(shift_all, choices);
    }

    std::tuple<Marks<Choices>...> choices;
    bool is_complete = false;
};

template <class... Parts>
struct Marks<Concatenation<Parts...>> {
    constexpr void shift(bool is_entered, char byte) {
        is_complete = false;
        const auto shift_one = [&]<class Part>(Marks<Part>& part) {
            const bool next_is_entered = part.is_complete || (is_entered && Part::can_be_empty);
            part.shift(is_entered, byte);
            is_complete = part.is_complete || (is_complete && Part::can_be_empty);
            is_entered = next_is_entered;
        };
        std::apply([&](auto&... part) { (shift_one(part), ...); }, parts);
    }

    std::tuple<Marks<Parts>...> parts;
    bool is_complete = false;
};

// Whether the pattern matches all of the text.
template <Text pattern>
constexpr bool matches(std::string_view text) {
    using Tree = TreeOf<pattern>;
    Marks<Tree> marks;
    for (std::size_t at = 0; at < text.size(); ++at) marks.shift(at == 0, text[at]);
    return text.empty() ? Tree::can_be_empty : marks.is_complete;
}

} // namespace sasl::lexer::pattern

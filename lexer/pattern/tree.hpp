// The syntax tree of a pattern, which is a type. `a*b+c?` is
//
//     Concatenation<Star<Character<'a'>>, Character<'b'>, Star<Character<'b'>>,
//                   Alternative<Nothing, Character<'c'>>>
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sasl::lexer::pattern {

// Unlike std::bitset, this can be a template argument.
struct Bytes {
    static constexpr Bytes between(unsigned char first, unsigned char last) {
        Bytes bytes;
        for (unsigned byte = first; byte <= last; ++byte)
            bytes.words[byte / 64] |= std::uint64_t{1} << byte % 64;
        return bytes;
    }
    static constexpr Bytes of(std::string_view characters) {
        Bytes bytes;
        for (const char character : characters) bytes = bytes | between(character, character);
        return bytes;
    }

    [[nodiscard]] constexpr bool has(unsigned char byte) const {
        return (words[byte / 64] >> byte % 64 & 1U) != 0;
    }
    constexpr Bytes operator|(Bytes other) const {
        for (std::size_t index = 0; index < words.size(); ++index)
            other.words[index] |= words[index];
        return other;
    }
    constexpr Bytes operator~() const { return {{~words[0], ~words[1], ~words[2], ~words[3]}}; }

    std::array<std::uint64_t, 4> words{};
};

// Matches the empty text.
struct Nothing {
    static constexpr bool can_be_empty = true;
};

template <char character>
struct Character {
    static constexpr bool can_be_empty = false;
    static constexpr Bytes bytes = Bytes::between(character, character);
};

// Any one of these bytes: a class, or `.`.
template <Bytes members>
struct Set {
    static constexpr bool can_be_empty = false;
    static constexpr Bytes bytes = members;
};

template <class... Parts>
struct Concatenation {
    static constexpr bool can_be_empty = (Parts::can_be_empty && ...);
};

template <class... Choices>
struct Alternative {
    static constexpr bool can_be_empty = (Choices::can_be_empty || ...);
};

template <class Part>
struct Star {
    static constexpr bool can_be_empty = true;
};

} // namespace sasl::lexer::pattern

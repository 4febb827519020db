// A string that can be a template argument.
#pragma once

#include <cstddef>
#include <string_view>

namespace sasl::lexer::pattern {

// NOLINTBEGIN(*-c-arrays, *-explicit-*): written as a plain string, and shown as one in errors
template <std::size_t length>
struct Text {
    constexpr Text(const char (&literal)[length + 1])
        : Text(std::string_view(literal, literal + length)) {}
    constexpr explicit Text(std::string_view text) { text.copy(characters, length); }

    [[nodiscard]] constexpr std::string_view view() const {
        return {characters, characters + length};
    }

    char characters[length + 1]{};
};

template <std::size_t size>
Text(const char (&)[size]) -> Text<size - 1>;
// NOLINTEND(*-c-arrays, *-explicit-*)

} // namespace sasl::lexer::pattern

// The characters of names, which may be of any script, and how wide a character is on a terminal.
#pragma once

#include <cstddef>
#include <string_view>

namespace sasl::source {

// A letter, or `_`.
bool starts_name(char32_t character);
// One of those, a digit, or a mark such as an accent.
bool continues_name(char32_t character);
// In bytes: the name without backquotes that the UTF-8 text starts with, if any.
std::size_t name_length(std::string_view text);
// The name that is meant, whether it is written `` `x` `` or `x`.
constexpr std::string_view without_backquotes(std::string_view name) {
    const bool is_quoted = name.size() > 2 && name.front() == '`' && name.back() == '`';
    return is_quoted ? name.substr(1, name.size() - 2) : name;
}

// The columns that the text's first character takes: 2 for most Chinese ones, 0 for an accent.
std::size_t width_of_first(std::string_view text);

} // namespace sasl::source

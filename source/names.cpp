#include "source/names.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace sasl::source {
namespace {

// What is true of each character from `first` up to the next run.
struct Run {
    char32_t first;
    bool starts_name;
    bool continues_name;
    std::uint8_t width;
};

constexpr auto runs = std::to_array<Run>({
#include <generated/characters.inc>
});

const Run& run_of(char32_t character) {
    return *std::prev(std::ranges::upper_bound(runs, character, {}, &Run::first));
}

// Removes it from the text. What is not UTF-8 gives U+FFFD, which is no letter.
char32_t take_first(std::string_view& text) {
    const std::string_view head = text.substr(0, 4);
    const auto* rest = head.begin();
    if (utf8::find_invalid(head.begin(), head.end()) == head.begin()) return U'\uFFFD';
    const char32_t character = utf8::unchecked::next(rest);
    text = {rest, text.end()};
    return character;
}

} // namespace

bool starts_name(char32_t character) {
    return run_of(character).starts_name;
}

bool continues_name(char32_t character) {
    return run_of(character).continues_name;
}

std::size_t name_length(std::string_view text) {
    std::size_t length = 0;
    for (std::string_view rest = text; !rest.empty(); length = text.size() - rest.size())
        if (!(length == 0 ? starts_name : continues_name)(take_first(rest))) break;
    return length;
}

std::size_t width_of_first(std::string_view text) {
    return run_of(take_first(text)).width;
}

} // namespace sasl::source

// A build step: saves the little that names.cpp needs of utf8proc's tables. Linking them would add
// 340 kB to every host and every built script, and a library to their link lines.
#include <utf8proc.h>

#include <fstream>
#include <iostream>
#include <tuple>

namespace {

// Names follow Unicode's identifier classes (UAX #31), without the characters that are invisible.
std::tuple<bool, bool, int> describe(utf8proc_int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    const bool is_letter = (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
                           || category == UTF8PROC_CATEGORY_NL || character == '_';
    const bool follows_letter = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC
                                || category == UTF8PROC_CATEGORY_ND
                                || category == UTF8PROC_CATEGORY_PC;
    const bool is_visible = utf8proc_get_property(character)->ignorable == 0;
    // A message shows a control character as '?'.
    return {is_visible && is_letter, is_visible && (is_letter || follows_letter),
            category == UTF8PROC_CATEGORY_CC ? 1 : utf8proc_charwidth(character)};
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::cerr << "usage: generate_characters OUTPUT\n";
        return 1;
    }
    std::ofstream output(arguments[1]);
    for (utf8proc_int32_t character = 0; character <= 0x10FFFF; ++character) {
        if (character > 0 && describe(character) == describe(character - 1)) continue;
        const auto [starts, continues, width] = describe(character);
        output << std::boolalpha << '{' << character << ", " << starts << ", " << continues << ", "
               << width << "},\n";
    }
    return output.flush() ? 0 : 1;
}

#include "tools/map/column_names.hpp"

#include "sasl/text.hpp"

#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <memory>

namespace sasl::command {
namespace {

bool is_in_ascii_word(char32_t character) {
    return character < 0x80 && (std::isalnum(static_cast<int>(character)) != 0 || character == '_');
}

// What is not UTF-8 may well be a letter, so it must not vanish from a name.
bool is_in_word(char32_t character) {
    if (character < 0x80) return is_in_ascii_word(character);
    return continues_name(character) || character == U'\uFFFD';
}

// `Unit Price ($)` is `Unit_Price`, and `2024` is `_2024`.
std::string word_for(const std::u32string& title, bool (*is_kept)(char32_t)) {
    std::u32string word;
    char32_t previous = ' ';
    for (const char32_t character : title) {
        if (is_kept(character)) {
            // `Δx` is not `x`.
            if (word.empty() && is_in_word(previous)) return {};
            if (word.empty() ? !starts_name(character) : !is_kept(previous)) word += '_';
            word += character;
        }
        previous = character;
    }
    return utf8::utf32to8(word);
}

// The same whatever the case, however accents are encoded, and with `_` for a space.
std::string folded(std::string text) {
    bool is_ascii = true;
    for (char& byte : text) {
        is_ascii = is_ascii && static_cast<unsigned char>(byte) < 0x80;
        if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
        if (byte == ' ') byte = '_';
    }
    if (is_ascii) return text; // a hundred lines may be tried as the header, and utf8proc is slow
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                     &bytes, static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return size < 0 ? text : std::string(bytes, bytes + size);
}

} // namespace

ColumnNames::ColumnNames(const std::vector<std::string>& titles) {
    for (const std::string& text : titles) {
        const std::u32string characters = utf8::utf8to32(utf8::replace_invalid(text));
        const std::string as_word = word_for(characters, is_in_word);
        columns_.push_back({text, as_word, folded(text), folded(as_word),
                            folded(word_for(characters, is_in_ascii_word))});
    }
}

void ColumnNames::number_the_nameless() {
    std::map<std::string_view, std::size_t> counts;
    for (const auto& forms : columns_) ++counts[forms[title]];
    for (std::size_t column = 0; auto& forms : columns_)
        if (++column; forms[word].empty() || counts[forms[title]] > 1)
            forms[place] = "column_" + std::to_string(column);
}

std::vector<std::size_t> ColumnNames::find(std::string_view name) const {
    const std::string folded_name = folded(std::string(name));
    std::vector<std::size_t> found;
    for (std::size_t form = 0; form < form_count && found.empty(); ++form)
        for (std::size_t column = 0; column < columns_.size(); ++column)
            if (columns_[column][form] == (form < folded_title ? name : folded_name))
                found.push_back(column);
    return found;
}

bool ColumnNames::has_exactly(std::string_view name) const {
    return std::ranges::any_of(
        columns_, [&](const auto& forms) { return forms[title] == name || forms[word] == name; });
}

// Slips spare the first letter: `rate` is none for `Date`.
bool ColumnNames::is_near(std::string_view name, std::size_t column) const {
    const std::string ours = folded(std::string(name));
    const std::string_view theirs = columns_[column][folded_word];
    return theirs.starts_with(ours[0]) && nearest(ours, {&theirs, 1});
}

std::string_view ColumnNames::word_of(std::size_t column) const {
    return columns_[column][columns_[column][place].empty() ? word : place];
}

std::string ColumnNames::spelling_of(std::size_t column) const {
    const bool is_enough = find(word_of(column)) == std::vector{column};
    return spell_name(is_enough ? word_of(column) : columns_[column][title]);
}

} // namespace sasl::command

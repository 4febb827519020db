#include "tools/map/cells.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace sasl::command {
namespace {

using Spellings = std::initializer_list<std::string_view>;

// Not any letters, as those of `5k` or `3 M€` are no mere label. The longer of two comes first.
constexpr auto units = std::to_array<std::string_view>(
    {"US$", "CA$", "AU$", "NZ$", "HK$", "MX$", "R$",  "A$",  "C$",  "$",   "€",   "£",   "¥",
     "￥",  "₹",   "₩",   "₽",   "₺",   "₪",   "₫",   "₴",   "₦",   "₱",   "฿",   "元",  "円",
     "zł",  "Kč",  "kr",  "USD", "EUR", "GBP", "JPY", "CNY", "CHF", "CAD", "AUD", "INR", "%"});
constexpr auto signs = std::to_array<std::string_view>({"-", "\u2212", "+"});

bool is_among(std::string_view cell, Spellings words) {
    const auto lower = [](char byte) {
        return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : +byte;
    };
    return std::ranges::any_of(words, [&](std::string_view word) {
        return std::ranges::equal(word, cell, {}, lower, lower);
    });
}

// Takes one of the affixes off either end of the text, and gives it.
std::string_view take_affix(std::string_view& text, std::span<const std::string_view> affixes) {
    for (const std::string_view affix : affixes) {
        const bool is_first = text.starts_with(affix) && affix != "%";
        if (!is_first && (!text.ends_with(affix) || affix == "+")) continue;
        text =
            without_padding(text.substr(is_first ? affix.size() : 0, text.size() - affix.size()));
        return affix;
    }
    return {};
}

std::string_view take_sign(std::string_view& text) {
    if (!text.starts_with('(') || !text.ends_with(')')) return take_affix(text, signs);
    text = without_padding(text.substr(1, text.size() - 2));
    return "-";
}

bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

} // namespace

std::string_view without_padding(std::string_view cell) {
    if (!cell.empty() && cell.front() > ' ' && cell.back() > ' ' && cell.back() <= '9') return cell;
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        for (const std::string_view space : {" ", "\t", "\u00A0", "\u202F"}) {
            if (cell.starts_with(space)) cell.remove_prefix(space.size());
            if (cell.ends_with(space)) cell.remove_suffix(space.size());
        }
    }
    return cell;
}

std::string_view without_formula_quotes(std::string_view cell) {
    const bool has_them = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
    return has_them ? cell.substr(2, cell.size() - 3) : cell;
}

bool is_missing(std::string_view cell) {
    if (!cell.empty() && is_digit(cell.back())) return false;
    return is_among(cell, {"", "NA", "N/A", "#N/A", "<NA>", "NULL", "None", "\\N"});
}

std::optional<bool> truth_of(std::string_view cell) {
    if (is_among(cell, {"1", "true", "t", "yes", "y"})) return true;
    if (is_among(cell, {"0", "false", "f", "no", "n"})) return false;
    return std::nullopt;
}

// The one sign may be outside the unit, as in `-$5`, or inside it, as in `$(5)`.
Amount::Amount(std::string_view cell) : digits(cell) {
    const auto is_bare = [&] {
        return digits.empty() || digits.starts_with("0x")
               || (is_digit(digits.front()) && is_digit(digits.back()));
    };
    if (is_bare()) return;
    digits = without_padding(without_formula_quotes(cell));
    std::string_view sign = take_sign(digits);
    if (!is_bare()) unit = take_affix(digits, units);
    if (sign.empty()) sign = take_sign(digits);
    is_negative = !sign.empty() && sign != "+";
}

} // namespace sasl::command

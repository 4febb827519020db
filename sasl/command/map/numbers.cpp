#include "sasl/command/map/numbers.hpp"

#include "vm/number_text.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

namespace sasl::command {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr auto absent = std::string_view::npos;

DecimalMark other_than(DecimalMark mark) {
    return mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point;
}

// The one that the text starts with, or nothing. Any but the first suits either decimal mark.
std::string_view thousands_separator(std::string_view text, DecimalMark mark) {
    for (const std::string_view separator :
         {mark == DecimalMark::point ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"})
        if (text.starts_with(separator)) return separator;
    return {};
}

// Writes the cell as a script would read it. False if its thousands are not in threes.
bool spell_plainly(std::string_view cell, DecimalMark mark, std::string& plain) {
    plain.clear();
    for (const std::string_view sign : {"-", "+", "\u2212"}) {
        if (!plain.empty() || !cell.starts_with(sign)) continue;
        plain = sign == "+" ? '+' : '-';
        cell.remove_prefix(sign.size());
    }
    const auto take_digits = [&] {
        const std::string_view run = cell.substr(0, cell.find_first_not_of(digits));
        plain += run;
        cell.remove_prefix(run.size());
        return run;
    };
    const std::string_view first = take_digits();
    if (const std::string_view separator = thousands_separator(cell, mark); !separator.empty()) {
        if (first.empty() || first.size() > 3 || first[0] == '0') return false;
        while (cell.starts_with(separator)) {
            cell.remove_prefix(separator.size());
            if (take_digits().size() != 3) return false;
        }
    }
    if (cell.find(static_cast<char>(other_than(mark))) != absent) return false;
    plain += cell;
    std::ranges::replace(plain, static_cast<char>(mark), '.');
    return true;
}

bool is_number_with(std::string_view cell, DecimalMark mark) {
    std::string plain;
    return spell_plainly(cell, mark, plain) && vm::parse_scalar(plain, vm::Scalar::float64);
}

// Other spellings, such as `NaN` and `Nan`, more likely mean a missing value or a name.
bool is_stray_word(std::string_view cell) {
    return cell.back() > '9' && cell.find_first_of(digits) == absent && cell != "nan"
           && cell != "inf" && cell != "-inf";
}

bool loses_digits(std::string_view plain, double value) {
    if (std::fabs(value) < 0x1p53) return false;
    plain.remove_prefix(plain.find_first_not_of("+-0"));
    return plain.find_first_not_of(digits) == absent
           && plain != fmt::format(FMT_COMPILE("{:.0f}"), std::fabs(value));
}

[[noreturn]] void refuse(std::string_view cell) {
    std::string advice = "write it without units or signs of currency, and thousands in threes";
    if (cell.find_first_of(digits) == absent || cell.starts_with('#'))
        advice = "empty the cell if it has no value";
    else if (cell.starts_with('(') || cell.ends_with('-'))
        advice = "write a negative one with '-' before it";
    throw BadCell("is not a number; " + advice + ", or declare a column of text 'extern string'");
}

vm::Bits read_truth(std::string_view cell) {
    const auto is = [&](std::string_view word) {
        return std::ranges::equal(cell, word, {},
                                  [](unsigned char each) { return std::tolower(each); });
    };
    if (is("true") || is("1")) return vm::to_bits(true);
    if (is("false") || is("0")) return vm::to_bits(false);
    throw BadCell("is not true, false, 1 or 0");
}

} // namespace

void NumberReader::learn_from(std::string_view cell) {
    if (mark_ || cell.find_first_of(".,") == absent) return;
    const bool suits_point = is_number_with(cell, DecimalMark::point);
    const bool suits_comma = is_number_with(cell, DecimalMark::comma);
    if (suits_point != suits_comma)
        mark_ = suits_point ? DecimalMark::point : DecimalMark::comma;
    else if (suits_point && usual_ && cell.find(static_cast<char>(*usual_)) != absent)
        mark_ = usual_;
}

std::string_view NumberReader::respell(std::string_view cell) {
    learn_from(cell);
    // A mark that is odd for the separator may be one cell's slip, so it cannot make 1.234 a
    // thousand.
    const bool is_doubtful = !mark_
                             || (!is_chosen_ && usual_ && mark_ != usual_
                                 && cell.find(static_cast<char>(*usual_)) != absent);
    if (is_doubtful && cell.find_first_of(".,") != absent
        && is_number_with(cell, DecimalMark::point) && is_number_with(cell, DecimalMark::comma))
        throw BadCell("could have decimals or thousands; say which mark is the decimal one, with "
                      "--decimal point or --decimal comma");

    const DecimalMark mark = mark_.value_or(DecimalMark::point);
    if (spell_plainly(cell, mark, respelled_)) return respelled_;
    if (!is_number_with(cell, other_than(mark))) refuse(cell);
    throw BadCell(mark == DecimalMark::point
                      ? "has a decimal comma, but this table's mark is a point"
                      : "has a decimal point, but this table's mark is a comma");
}

// Nearly every cell is a few digits and the table's own mark, with nothing in it to doubt.
std::optional<double> NumberReader::read_ordinary(std::string_view cell) const {
    std::array<char, std::numeric_limits<double>::digits10> plain{};
    if (cell.size() > plain.size()) return std::nullopt;
    char* end = plain.data();
    for (const char character : cell) {
        const bool is_mark = mark_ == DecimalMark{character};
        if (!is_mark && character != '-' && (character < '0' || character > '9'))
            return std::nullopt;
        *end++ = is_mark ? '.' : character;
    }
    double value = 0;
    if (std::from_chars(plain.data(), end, value).ptr != end) return std::nullopt;
    return value;
}

vm::Bits NumberReader::read(std::string_view cell, vm::Scalar scalar) {
    if (scalar == vm::Scalar::boolean) return read_truth(cell);
    if (scalar == vm::Scalar::float64)
        if (const std::optional<double> value = read_ordinary(cell)) return vm::to_bits(*value);

    const std::string_view plain = respell(cell);
    const std::optional<vm::Bits> bits = vm::parse_scalar(plain, scalar);
    if (!bits && vm::parse_scalar(plain, vm::Scalar::float64))
        throw BadCell("is no value of the type '" + std::string(name_of(scalar)) + "'");
    if (!bits || is_stray_word(plain)) refuse(cell);
    if (scalar == vm::Scalar::float64 && loses_digits(plain, vm::from_bits<double>(*bits)))
        throw BadCell("has more digits than a double holds; declare the column with 'extern "
                      "int64_t' or 'extern string'");
    return *bits;
}

void append_number(std::string& output, vm::Scalar scalar, const std::byte* value,
                   DecimalMark mark) {
    std::array<char, vm::longest_scalar_text> text{};
    char* end = vm::write_scalar_text(scalar, value, text.data());
    if (mark == DecimalMark::comma) std::replace(text.data(), end, '.', ',');
    output.append(text.data(), end - text.data());
}

} // namespace sasl::command

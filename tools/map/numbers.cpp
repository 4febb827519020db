#include "tools/map/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace sasl::command {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr auto absent = std::string_view::npos;

// The one that the text starts with, or nothing. Any but the first suits either decimal mark.
std::string_view thousands_separator(std::string_view text, DecimalMark mark) {
    for (const std::string_view separator :
         {mark == DecimalMark::point ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"})
        if (text.starts_with(separator)) return separator;
    return {};
}

// Writes the amount as a script would read it. False if its thousands are not in threes.
bool spell_plainly(const Amount& amount, DecimalMark mark, std::string& plain) {
    std::string_view cell = amount.digits;
    plain.clear();
    plain += amount.is_negative ? '-' : '+';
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
    // Dividing would round twice.
    if (amount.unit == "%") plain += "e-2";
    return true;
}

bool has(const Amount& amount, std::optional<DecimalMark> mark) {
    return mark && amount.digits.find(static_cast<char>(*mark)) != absent;
}

[[noreturn]] void refuse() {
    throw BadCell("is not a number; write one in digits, with no units and thousands in threes, or "
                  "empty the cell, or declare the column 'extern string'");
}

} // namespace

bool is_number_with(const Amount& amount, DecimalMark mark) {
    std::string plain;
    return spell_plainly(amount, mark, plain) && parse_scalar(plain, Type::Scalar::float64);
}

void NumberReader::learn_from(const Amount& amount) {
    if (mark_ || amount.digits.find_first_of(".,") == absent) return;
    const bool suits_point = is_number_with(amount, DecimalMark::point);
    const bool suits_comma = is_number_with(amount, DecimalMark::comma);
    const bool is_money = !amount.unit.empty() && amount.unit != "%"; // €1.250 is rarely a fraction
    if (suits_point != suits_comma)
        mark_ = suits_point ? DecimalMark::point : DecimalMark::comma;
    else if (suits_point && trusts_usual_ && !is_money && has(amount, usual_))
        mark_ = usual_;
}

void NumberReader::respell(const Amount& amount) {
    learn_from(amount);
    // A mark that is odd for the separator may be one cell's slip, so it cannot make 1.234 a
    // thousand.
    const bool is_doubtful = !mark_ || (!is_chosen_ && mark_ != usual_ && has(amount, usual_));
    if (is_doubtful && amount.digits.find_first_of(".,") != absent
        && is_number_with(amount, DecimalMark::point) && is_number_with(amount, DecimalMark::comma))
        throw BadCell("could have decimals or thousands; say which mark is the decimal one, with "
                      "--decimal point or --decimal comma");

    const DecimalMark mark = mark_.value_or(DecimalMark::point);
    if (spell_plainly(amount, mark, plain_)) return;
    if (!is_number_with(amount, other_than(mark))) refuse();
    throw BadCell(mark == DecimalMark::point
                      ? "has a decimal comma, but this table's mark is a point"
                      : "has a decimal point, but this table's mark is a comma");
}

std::optional<double> NumberReader::read_ordinary(std::string_view cell) const {
    std::array<char, std::numeric_limits<double>::digits10> plain{};
    if (cell.empty() || cell.size() > plain.size()) return std::nullopt;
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

Bits NumberReader::read(const Amount& amount, Type::Scalar scalar) {
    respell(amount);
    // Zeros after the point would send a long integer through a double.
    if (const std::size_t last = plain_.find_last_not_of('0');
        plain_[last] == '.' && last > 1 && plain_.find('.') == last)
        plain_.resize(last);
    const std::optional<Bits> bits = parse_scalar(plain_, scalar);
    if (!bits && parse_scalar(plain_, Type::Scalar::float64))
        throw BadCell("is no value of the type '" + Type::numeric(scalar).name() + "'");
    if (!bits) refuse();
    if (scalar == Type::Scalar::float64 && loses_digits(plain_, from_bits<double>(*bits)))
        throw BadCell("has more digits than a double holds; declare the column with 'extern "
                      "int64_t' or 'extern string'");
    return *bits;
}

bool is_plain_number(std::string_view text) {
    if (text.find_first_not_of("0123456789+-.,eE ") != absent) return false;
    std::string plain(without_padding(text));
    std::ranges::replace(plain, ',', '.');
    return parse_scalar(plain, Type::Scalar::float64).has_value();
}

} // namespace sasl::command

// Numbers as a table spells them: with a decimal point or a comma, and perhaps with thousands.
#pragma once

#include "sasl/text.hpp"
#include "sasl/type.hpp"
#include "tools/map/cells.hpp"

#include <stdexcept>
#include <string>

namespace sasl::command {

enum class DecimalMark : char { point = '.', comma = ',' };

constexpr DecimalMark other_than(DecimalMark mark) {
    return mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point;
}

bool is_number_with(const Amount& amount, DecimalMark mark);

// What is wrong with a cell, in words that follow its text.
class BadCell : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// One mark serves the whole table. Until a cell has shown which, `1,234` cannot be read.
class NumberReader {
public:
    // `usual` is the mark that goes with the table's separator, if one does.
    NumberReader(std::optional<DecimalMark> chosen, std::optional<DecimalMark> usual)
        : mark_(chosen), usual_(usual), is_chosen_(chosen.has_value()) {}

    void learn_from(const Amount& amount);
    // From now on `1.234` shows the mark too, if a point is the usual one.
    void trust_usual_mark() { trusts_usual_ = true; }
    [[nodiscard]] std::optional<DecimalMark> mark() const { return mark_; }

    // Nearly every cell is a few digits and the table's own mark, with nothing in it to doubt.
    [[nodiscard]] std::optional<double> read_ordinary(std::string_view cell) const;
    // Throws BadCell.
    Bits read(const Amount& amount, Type::Scalar scalar);

private:
    void respell(const Amount& amount);

    std::optional<DecimalMark> mark_;
    std::optional<DecimalMark> usual_;
    bool is_chosen_;
    bool trusts_usual_ = false;
    std::string plain_; // the last amount, as a script would write it
};

// Such as `-2.50` or `1,5e3`, which no spreadsheet would run.
bool is_plain_number(std::string_view text);

} // namespace sasl::command

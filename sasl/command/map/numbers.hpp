// Numbers as a table spells them: with a decimal point or a comma, and perhaps with thousands.
#pragma once

#include "vm/scalar.hpp"

#include <optional>
#include <stdexcept>
#include <string>

namespace sasl::command {

enum class DecimalMark : char { point = '.', comma = ',' };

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

    void learn_from(std::string_view cell);
    [[nodiscard]] std::optional<DecimalMark> mark() const { return mark_; }

    // Of a cell that is not empty. Throws BadCell.
    vm::Bits read(std::string_view cell, vm::Scalar scalar);

private:
    [[nodiscard]] std::optional<double> read_ordinary(std::string_view cell) const;
    std::string_view respell(std::string_view cell);

    std::optional<DecimalMark> mark_;
    std::optional<DecimalMark> usual_;
    bool is_chosen_;
    std::string respelled_;
};

// As a script prints it, but for the mark.
void append_number(std::string& output, vm::Scalar scalar, const std::byte* value,
                   DecimalMark mark);

} // namespace sasl::command

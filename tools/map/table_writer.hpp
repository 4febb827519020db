// Writes a table's records back in their own dialect, each with the cells of a result after it.
#pragma once

#include "tools/destination.hpp"
#include "tools/map/header.hpp"
#include "tools/map/numbers.hpp"
#include "vm/type.hpp"

namespace sasl::command {

struct NewColumn {
    std::string title;
    const vm::Type* type; // a scalar or a string
    std::size_t offset;   // in the result
};

// One for each part of a result. Throws InputError if no table could hold them, or this one has
// one.
std::vector<NewColumn> columns_for(const vm::Type& result, const std::optional<std::string>& name,
                                   const Header& header);

class TableWriter {
public:
    TableWriter(const Destination& destination, const Header& header, DecimalMark mark,
                std::vector<NewColumn> columns)
        : destination_(destination), separator_(header.separator), width_(header.titles.size()),
          mark_(mark), columns_(std::move(columns)) {}

    void copy(const Record& record);
    void write_header(const Record& record);
    // A null result gives empty cells.
    void write_row(const Records& records, const Record& record, const std::byte* result);
    void flush();

private:
    void start_row(const Record& record);
    void end_row(const Record& record);
    void write_text(std::string_view text, const Records& records, const Record& record);
    void write_number(vm::Scalar scalar, const std::byte* value);
    void write_digits(std::string_view number);

    const Destination& destination_;
    char separator_;
    std::size_t width_;
    DecimalMark mark_;
    std::vector<NewColumn> columns_;
    std::string pending_;
};

} // namespace sasl::command

// Writes a table's records back in their own dialect, each with the cells of a result after it.
#pragma once

#include "sasl/view.hpp"
#include "tools/destination.hpp"
#include "tools/map/header.hpp"
#include "tools/map/numbers.hpp"

namespace sasl::command {

// A title for each number and string in a result. Throws InputError if no table could hold them, or
// this one has one.
std::vector<std::string> columns_for(const Type& result, const std::optional<std::string>& name,
                                     const Header& header);

class TableWriter {
public:
    TableWriter(const Destination& destination, const Header& header, DecimalMark mark,
                std::vector<std::string> columns)
        : destination_(destination), separator_(header.separator), width_(header.titles.size()),
          mark_(mark), columns_(std::move(columns)) {}

    void copy(const Record& record);
    void write_header(const Record& record);
    // No result gives empty cells.
    void write_row(const Records& records, const Record& record, std::optional<View> result);
    void flush();

private:
    void start_row(const Record& record);
    void end_row(const Record& record);
    void write_text(std::string_view text, const Records& records, const Record& record);
    void write_cells(View value, const Records& records, const Record& record);
    void write_number(std::span<char> text);
    void write_digits(std::string_view number);

    const Destination& destination_;
    char separator_;
    std::size_t width_;
    DecimalMark mark_;
    std::vector<std::string> columns_;
    std::string pending_;
};

} // namespace sasl::command

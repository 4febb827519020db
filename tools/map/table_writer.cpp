#include "tools/map/table_writer.hpp"

#include "sasl/errors.hpp"
#include "sasl/marshal.hpp"
#include "vm/number_text.hpp"

#include <algorithm>

namespace sasl::command {
namespace {

constexpr std::size_t most_columns = 16'384; // as in a spreadsheet
constexpr std::size_t most_pending = std::size_t{64} << 10U;

void add_columns(std::vector<NewColumn>& columns, const vm::Type& type, const std::string& title,
                 std::size_t offset) {
    const auto add_part = [&](const vm::Type& part, const std::string& name, std::size_t at) {
        add_columns(columns, part, title.empty() ? name : title + "_" + name, offset + at);
    };
    if (type.kind == vm::Type::Kind::list)
        throw InputError("the formula's result has a list, which fills no fixed number of columns; "
                         "use an array, or make it text with 'str'");
    if (columns.size() == most_columns)
        throw InputError("the formula's result needs more than " + std::to_string(most_columns)
                         + " columns");
    if (type.is_scalar() || type.kind == vm::Type::Kind::string) {
        columns.push_back({title, &type, offset});
    } else if (type.is_numeric()) {
        const vm::Type& part =
            vm::numeric_type(type.scalar, 1, type.is_matrix() ? type.columns : 1);
        const std::string_view names = type.is_matrix() ? "0123" : "xyzw";
        for (std::size_t index = 0; index * part.size < type.size; ++index)
            add_part(part, std::string(1, names[index]), index * part.size);
    }
    for (const vm::Field& field : type.fields) add_part(*field.type, field.name, field.offset);
    for (std::size_t index = 0; index < type.count; ++index)
        add_part(*type.element, std::to_string(index), index * type.element->size);
}

} // namespace

std::vector<NewColumn> columns_for(const vm::Type& result, const std::optional<std::string>& name,
                                   const Header& header) {
    if (name && name->empty()) throw InputError("--as needs a name");
    std::vector<NewColumn> columns;
    add_columns(columns, result,
                name.value_or(result.kind == vm::Type::Kind::structure ? "" : "result"), 0);
    if (columns.empty()) throw InputError("the formula gives no value to put in a column");
    for (const NewColumn& column : columns)
        if (const auto found = header.names.find(column.title); !found.empty())
            throw InputError("the table already has a column '" + header.titles[found[0]]
                             + "', which the name '" + column.title
                             + "' fits; give the new one another with --as NAME");
    return columns;
}

void TableWriter::copy(const Record& record) {
    pending_ += record.text;
    end_row(record);
}

void TableWriter::write_header(const Record& record) {
    pending_ += record.text;
    for (const NewColumn& column : columns_) append_text_cell(pending_ += separator_, column.title);
    end_row(record);
}

void TableWriter::write_row(const Records& records, const Record& record, const std::byte* result) {
    if (record.width == 0) return copy(record);
    start_row(record);
    for (const NewColumn& column : columns_) {
        pending_ += separator_;
        if (result == nullptr) continue;
        const std::byte* value = result + column.offset;
        if (column.type->is_scalar())
            write_number(column.type->scalar, value);
        else
            write_text(detail::read_string(value), records, record);
    }
    end_row(record);
}

// The new cells must fall under their titles, whether a row stops early or has empty cells to
// spare.
void TableWriter::start_row(const Record& record) {
    std::string_view text = record.text;
    for (std::size_t width = record.width; width > width_; --width)
        text = text.substr(0, text.rfind(separator_));
    pending_ += text;
    if (record.width < width_) pending_.append(width_ - record.width, separator_);
}

void TableWriter::end_row(const Record& record) {
    for (const char character : record.line_end) pending_ += character;
    if (pending_.size() > most_pending) flush();
}

// What `format` makes of a number is written as one. A version `1.10` from the row keeps its point.
void TableWriter::write_text(std::string_view text, const Records& records, const Record& record) {
    // Most text needs no look: only a sign or padding, or a decimal comma, sets a number apart.
    const bool may_differ =
        mark_ == DecimalMark::comma || text.substr(0, 1).find_first_of("+- ") == 0;
    if (!may_differ || !is_plain_number(text)) return append_text_cell(pending_, text);
    bool is_final = mark_ == DecimalMark::point;
    for (std::size_t column = 0; column < record.width && !is_final; ++column)
        is_final = without_formula_quotes(records.cell(record, column)) == text;
    std::string number(text);
    if (!is_final) std::ranges::replace(number, '.', static_cast<char>(mark_));
    write_digits(number);
}

void TableWriter::write_number(vm::Scalar scalar, const std::byte* value) {
    std::array<char, vm::longest_scalar_text> text{};
    char* end = write_scalar_text(scalar, value, text.data());
    if (mark_ == DecimalMark::point) {
        pending_.append(text.data(), end - text.data());
    } else {
        std::replace(text.data(), end, '.', ',');
        write_digits({text.data(), end});
    }
}

void TableWriter::write_digits(std::string_view number) {
    const bool needs_quotes = number.find(separator_) != std::string_view::npos
                              || number.starts_with(' ') || number.ends_with(' ');
    if (needs_quotes) pending_ += '"';
    pending_ += number;
    if (needs_quotes) pending_ += '"';
}

void TableWriter::flush() {
    destination_.write(pending_);
    pending_.clear();
}

} // namespace sasl::command

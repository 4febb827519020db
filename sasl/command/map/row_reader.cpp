#include "sasl/command/map/row_reader.hpp"

#include "lexer/diagnostics.hpp"
#include "vm/type.hpp"

#include <fmt/core.h>
#include <utf8.h>

namespace sasl::command {
namespace {

// Spreadsheets save with semicolons just where the comma is taken. One column shows no separator.
std::optional<DecimalMark> usual_mark(const Header& header) {
    if (header.separator == ',') return DecimalMark::point;
    if (header.separator == ';' && header.titles.size() > 1) return DecimalMark::comma;
    return std::nullopt;
}

// libcsv leaves the padding that is inside quotes, and no-break spaces.
std::string_view without_padding(std::string_view cell) {
    if (!cell.empty() && cell.front() > ' ' && cell.back() > ' ' && cell.back() <= '9') return cell;
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
            if (cell.starts_with(space)) cell.remove_prefix(space.size());
            if (cell.ends_with(space)) cell.remove_suffix(space.size());
        }
    }
    return cell;
}

} // namespace

RowReader::RowReader(const TableFile& file, const Header& header, const Formula& formula,
                     std::optional<DecimalMark> chosen)
    : arguments(formula.columns.size()), file_(file), header_(header),
      numbers_(chosen, usual_mark(header)) {
    for (const std::size_t column : formula.columns) {
        const vm::Type& type = formula.signature.parameters[sources_.size()].type.layout();
        sources_.push_back(type.is_scalar()
                               ? Source{column, type.scalar, type.size}
                               : Source{column, vm::Scalar::object, sizeof(std::string_view)});
    }
}

DecimalMark RowReader::find_mark(const Records& records, std::span<const Record> rows) {
    for (const Record& row : rows)
        for (const Source& source : sources_)
            if (source.scalar != vm::Scalar::object)
                numbers_.learn_from(without_padding(records.cell(row, source.column)));
    if (header_.separator == ',') return numbers_.mark().value_or(DecimalMark::point);

    // Other columns may hold versions or dates, so they have no say in what a number means.
    NumberReader others = numbers_;
    for (const Record& row : rows)
        for (std::size_t column = 0; column < row.width && !others.mark(); ++column)
            others.learn_from(records.cell(row, column));
    return others.mark().value_or(usual_mark(header_).value_or(DecimalMark::point));
}

void RowReader::read(const Records& records, std::span<const Record> rows) {
    complete.clear();
    for (std::size_t index = 0; index < sources_.size(); ++index)
        arguments[index].resize(rows.size() * sources_[index].size + sizeof(vm::Bits));
    for (const Record& row : rows) {
        if (row.extent > header_.titles.size())
            file_.refuse(row.line,
                         fmt::format("this row has {} cells, but the header has {}; a cell with "
                                     "'{}' in it needs quotes: {}",
                                     row.extent, header_.titles.size(), header_.separator,
                                     lexer::abbreviate(row.text)));
        bool is_complete = row.extent != 0;
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            const Source& source = sources_[index];
            const std::string_view cell = records.cell(row, source.column);
            try {
                if (!read_cell(cell, source, &arguments[index][complete.size() * source.size]))
                    is_complete = false;
            } catch (const BadCell& bad) {
                file_.refuse(row.line, fmt::format("'{}' in column {} ('{}') {}",
                                                   lexer::abbreviate(cell), source.column + 1,
                                                   header_.titles[source.column], bad.what()));
            }
        }
        if (is_complete) complete.push_back(&row);
    }
}

bool RowReader::read_cell(std::string_view cell, const Source& source, std::byte* value) {
    if (source.scalar == vm::Scalar::object) {
        if (!utf8::is_valid(cell.begin(), cell.end()))
            throw BadCell("is not UTF-8; save the table as \"CSV UTF-8\"");
        vm::store(value, cell);
        return !cell.empty();
    }
    cell = without_padding(cell);
    if (cell.empty()) return false;
    // The zeros after a narrow value fall on rows to come, or in the room after the last.
    vm::store(value, numbers_.read(cell, source.scalar));
    return true;
}

} // namespace sasl::command

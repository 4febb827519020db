#include "tools/map/header.hpp"

#include <algorithm>
#include <tuple>

namespace sasl::command {
namespace {

constexpr std::size_t sampled_records = 100;

bool is_number_like(std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789+-.,") == std::string_view::npos;
}

// How well one record would do as the header. Earlier members count for more.
struct Merit {
    std::size_t names_found = 0;
    bool is_broad = false; // a title fills one or two cells, however many commas follow it
    // A note such as `Currency,EUR` may have the names too, but stops short of the last column.
    bool spans_table = false;
    std::size_t rows_as_wide = 0;

    auto operator<=>(const Merit&) const = default;
};

std::vector<std::string> cells_of(const Records& records, const Record& record) {
    std::vector<std::string> cells(record.width);
    for (std::size_t column = 0; column < record.width; ++column)
        cells[column] = records.cell(record, column);
    return cells;
}

// R quotes the titles and each row's name, but writes no title over those names. Between commas,
// the extra cell could as well be the end of `2,50`.
bool has_row_names(std::span<const Record> table, char separator) {
    const Record& titles = table.front();
    const auto is_named_row = [&](const Record& row) {
        return row.width == 0 || (row.width == titles.width + 1 && row.text.starts_with('"'));
    };
    return separator != ',' && titles.text.starts_with('"') && titles.text.ends_with('"')
           && std::ranges::all_of(table.subspan(1), is_named_row)
           && std::ranges::count(table, titles.width + 1, &Record::extent) != 0;
}

std::pair<Merit, std::optional<Header>> best_header(const Records& records, char separator,
                                                    std::span<const std::string> names,
                                                    std::optional<std::uint64_t> line) {
    const std::span<const Record> list = records.list;
    std::size_t widest = 0;
    for (const Record& record : list) widest = std::max<std::size_t>(widest, record.extent);

    Merit best;
    std::optional<Header> chosen;
    for (std::size_t index = 0; index < list.size(); ++index) {
        const Record& record = list[index];
        if (record.extent == 0 || record.line != line.value_or(record.line)) continue;
        std::vector<std::string> titles = cells_of(records, record);
        const bool lacks_first_title = has_row_names(list.subspan(index), separator);
        if (lacks_first_title) titles.emplace(titles.begin());
        const std::size_t filled = titles.size() - std::ranges::count(titles, "");
        const std::size_t numbers = std::ranges::count_if(titles, is_number_like);
        Header header{separator, index, std::move(titles)};

        Merit merit{0, filled > 1 && 2 * filled > widest && numbers < filled};
        for (const std::string& name : names)
            merit.names_found += header.names.find(name).empty() ? 0 : 1;
        merit.spans_table =
            merit.names_found > 0 && numbers == 0 && (lacks_first_title || record.extent == widest);
        // A first column of row numbers often has no title.
        merit.is_broad = merit.is_broad || (merit.spans_table && record.extent > 1);
        const bool is_rival = chosen && merit == best && merit.names_found > 0;
        if (!chosen || merit > best) std::tie(best, chosen) = std::pair(merit, std::move(header));

        // Once a table has plainly begun, a later cell that spells a name is only data.
        const bool begins_table =
            filled > 1 && filled == widest && numbers == 0 && index + 1 < list.size()
            && list[index + 1].extent != 0 && list[index + 1].width == record.width
            && std::ranges::any_of(cells_of(records, list[index + 1]), is_number_like);
        if (is_rival
            && (begins_table || list[index - 1].extent == 0
                || record.extent > list[chosen->record].extent))
            chosen->rival_line = record.line;
        if (begins_table) break;
    }
    best.spans_table = false; // it says nothing for a separator, as any line spans one column
    if (chosen)
        best.rows_as_wide =
            std::ranges::count(list.subspan(chosen->record), chosen->titles.size(), &Record::width);
    return {best, chosen};
}

} // namespace

std::optional<Header> find_header(const Records::Text& text, std::span<const std::string> names,
                                  std::optional<std::uint64_t> line) {
    Merit best;
    std::optional<Header> chosen;
    Records records;
    for (const char separator : {',', ';', '\t', '|'}) {
        records.parse(text, separator, line.value_or(0) + sampled_records);
        // A single column cannot do better than a broad header that has all the names.
        if (best.is_broad && best.names_found == names.size()
            && std::ranges::all_of(records.list, [](const Record& row) { return row.extent <= 1; }))
            continue;
        auto [merit, header] = best_header(records, separator, names, line);
        if (header && (!chosen || merit > best))
            std::tie(best, chosen) = std::pair(merit, std::move(header));
    }
    if (chosen) chosen->names.number_the_nameless();
    return chosen;
}

} // namespace sasl::command

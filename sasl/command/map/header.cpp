#include "sasl/command/map/header.hpp"

#include <strings.h>

#include <algorithm>
#include <cctype>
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
    std::size_t rows_as_wide = 0;

    auto operator<=>(const Merit&) const = default;
};

Header header_at(const Records& records, std::size_t index, char separator) {
    Header header{separator, index, {}, {}};
    for (std::size_t column = 0; column < records.list[index].width; ++column) {
        header.titles.emplace_back(records.cell(records.list[index], column));
        header.identifiers.push_back(identifier_for(header.titles.back()));
    }
    return header;
}

std::pair<Merit, std::optional<Header>> best_header(const Records& records, char separator,
                                                    std::span<const std::string> names) {
    const std::vector<Record>& list = records.list;
    std::size_t widest = 0;
    for (const Record& record : list) widest = std::max<std::size_t>(widest, record.extent);

    Merit best;
    std::optional<Header> chosen;
    for (std::size_t index = 0; index < list.size(); ++index) {
        if (list[index].extent == 0) continue;
        Header header = header_at(records, index, separator);
        const std::size_t filled = header.titles.size() - std::ranges::count(header.titles, "");
        const std::size_t numbers = std::ranges::count_if(header.titles, is_number_like);
        Merit merit{0, filled > 1 && 2 * filled > widest && numbers < filled, 0};
        for (const std::string& name : names)
            merit.names_found += header.find(name).empty() ? 0 : 1;
        if (!chosen || merit > best) std::tie(best, chosen) = std::pair(merit, std::move(header));

        // A table has plainly begun, so a later cell that spells a name is only data.
        if (filled > 1 && filled == widest && numbers == 0 && index + 1 < list.size()
            && list[index + 1].extent != 0 && list[index + 1].width == list[index].width
            && std::ranges::any_of(header_at(records, index + 1, separator).titles, is_number_like))
            break;
    }
    if (chosen)
        best.rows_as_wide = std::ranges::count(std::span(list).subspan(chosen->record),
                                               chosen->titles.size(), &Record::width);
    return {best, chosen};
}

} // namespace

std::string identifier_for(std::string_view title) {
    std::string identifier;
    bool follows_gap = false;
    for (const char character : title) {
        const bool is_kept =
            std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
        const bool needs_underscore =
            identifier.empty() ? character >= '0' && character <= '9' : is_kept && follows_gap;
        if (needs_underscore) identifier += '_';
        if (is_kept) identifier += character;
        follows_gap = !is_kept;
    }
    return identifier;
}

std::vector<std::size_t> Header::find(std::string_view name) const {
    std::vector<std::size_t> found;
    const auto search = [&](const std::vector<std::string>& spellings, const auto& fits) {
        if (!found.empty()) return;
        for (std::size_t column = 0; column < spellings.size(); ++column)
            if (spellings[column].size() == name.size()
                && fits(spellings[column].data(), name.data(), name.size()) == 0)
                found.push_back(column);
    };
    search(titles, std::char_traits<char>::compare);
    search(identifiers, std::char_traits<char>::compare);
    search(identifiers, strncasecmp);
    return found;
}

std::optional<Header> find_header(const Records::Text& text, std::span<const std::string> names) {
    Merit best;
    std::optional<Header> chosen;
    Records records;
    for (const char separator : {',', ';', '\t', '|'}) {
        records.parse(text, separator, sampled_records);
        auto [merit, header] = best_header(records, separator, names);
        if (header && (!chosen || merit > best))
            std::tie(best, chosen) = std::pair(merit, std::move(header));
    }
    return chosen;
}

} // namespace sasl::command

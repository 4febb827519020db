// Finds a table's separator and its header.
#pragma once

#include "tools/map/column_names.hpp"
#include "tools/map/records.hpp"

#include <optional>
#include <span>

namespace sasl::command {

struct Header {
    char separator = ',';
    std::size_t record = 0; // those before it are a title or notes
    std::vector<std::string> titles;
    ColumnNames names{titles};
    // A later line that would do as well.
    std::optional<std::uint64_t> rival_line{};
};

// `names` are those that the formula might take from columns, and `line` is the header's, if that
// is known. Nothing if no line could be a header.
std::optional<Header> find_header(const Records::Text& text, std::span<const std::string> names,
                                  std::optional<std::uint64_t> line);

} // namespace sasl::command

// Finds a table's separator and its header, and which column a script means by a name.
#pragma once

#include "sasl/command/map/records.hpp"

#include <optional>
#include <span>

namespace sasl::command {

// `Unit Price ($)` is `Unit_Price`.
std::string identifier_for(std::string_view title);

struct Header {
    char separator = ',';
    std::size_t record = 0; // those before it are a title or notes
    std::vector<std::string> titles;
    std::vector<std::string> identifiers;

    // The columns that fit the name best. More than one is an ambiguity.
    [[nodiscard]] std::vector<std::size_t> find(std::string_view name) const;
};

// `names` are those that the formula might take from columns. Nothing if no line could be a header.
std::optional<Header> find_header(const Records::Text& text, std::span<const std::string> names);

} // namespace sasl::command

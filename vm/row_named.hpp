// Finds a row of one of the VM's tables, so that code can name it.
#pragma once

#include <cstdint>
#include <string_view>

namespace sasl::vm {

// Does not compile, as a constant, unless the table has the row.
constexpr std::uint8_t row_named(const auto& table, std::string_view name) {
    std::uint8_t row = 0;
    while (table.at(row).name != name) ++row;
    return row;
}

} // namespace sasl::vm

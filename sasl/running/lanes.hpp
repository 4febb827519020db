// Runs a kernel over columns, on as many threads as the job is worth.
#pragma once

#include "sasl/columns.hpp"

#include <set>

namespace sasl::internal {

using RowByRow = std::function<void(std::size_t begin, std::size_t end)>;

// False if the function cannot run in lanes. Rows that may fail go to `row_by_row`, in order. Each
// row changes its own copy of the private globals.
bool map_in_lanes(const detail::Binding& binding, std::byte* output, std::size_t rows,
                  std::span<const RawColumn> columns,
                  const std::set<std::uint32_t>& private_globals, const RowByRow& row_by_row);

} // namespace sasl::internal

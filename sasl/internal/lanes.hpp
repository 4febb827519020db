// Runs a kernel over columns, on as many threads as the job is worth.
#pragma once

#include "sasl/columns.hpp"

namespace sasl::internal {

// False, having done nothing, if the function or the engine cannot use lanes. A row that the
// kernel gives up on goes to `row_by_row`, which will throw its error.
bool map_in_lanes(const detail::Binding& binding, std::byte* output, std::size_t rows,
                  std::span<const detail::RawColumn> columns,
                  const std::function<void(std::size_t begin, std::size_t end)>& row_by_row);

} // namespace sasl::internal

// How a command's output and errors reach the user, and become its exit status.
#pragma once

#include <functional>
#include <string_view>

namespace sasl::command {

inline constexpr int compile_error_status = 1;
inline constexpr int usage_status = 2;
inline constexpr int runtime_error_status = 3;

// Gives the work's own status, or shows what it threw and gives the status for that. Output that
// could not be written is an error too.
int reporting_errors(const std::function<int()>& work) noexcept;

void write_output(std::string_view text);

} // namespace sasl::command

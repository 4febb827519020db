// How a command's output and errors reach the user, and become its exit status.
#pragma once

#include "sasl/internal/standard_output.hpp"

#include <csignal>
#include <functional>
#include <string>

namespace sasl::command {

inline constexpr int compile_error_status = 1;
inline constexpr int usage_status = 2;
inline constexpr int runtime_error_status = 3;
// The reader has had enough, as `head` does. Unless whoever started the program ignores SIGPIPE,
// that signal ends it first, and this is what a shell shows then.
inline constexpr int closed_pipe_status = 128 + SIGPIPE;

// Gives the work's own status, or shows what it threw and gives the status for that. Output that
// could not be written is an error too.
int reporting_errors(const std::function<int()>& work) noexcept;

using internal::write_output;
// A remark beside the output, on standard error.
void write_note(const std::string& text);

} // namespace sasl::command

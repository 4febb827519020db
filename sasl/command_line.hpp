// For a program that takes inputs and reports errors as the `sasl` command does, and as the
// executables that it builds do. docs/tooling.md is its guide.
#pragma once

#include "sasl/program.hpp"
#include "sasl/value.hpp"

#include <csignal>
#include <functional>
#include <span>

namespace sasl::command {

// Of the form name=value.
bool is_assignment(std::string_view argument);
// Throws InputError for an argument that is none.
Inputs read_assignments(std::span<const std::string> arguments);
// Throws InputError for a value that the script would ignore, which is most likely a slip.
void require_all_used(std::span<const Value::Member> inputs, const Program& program);

inline constexpr int compile_error_status = 1;
inline constexpr int usage_status = 2;
inline constexpr int runtime_error_status = 3;
// The reader has had enough, as `head` does. Unless whoever started the program ignores SIGPIPE,
// that signal ends it first, and this is what a shell shows then.
inline constexpr int closed_pipe_status = 128 + SIGPIPE;

// Gives the work's own status, or shows what it threw and gives the status for that. Output that
// could not be written is an error too.
int reporting_errors(const std::function<int()>& work) noexcept;

// To standard output. A failure throws, so that a script cannot print on into a full disk.
void write_output(std::string_view text);
// A remark beside the output, on standard error.
void write_note(const std::string& text);

} // namespace sasl::command

// Inputs as a command line gives them: name=value.
#pragma once

#include "sasl/program.hpp"
#include "sasl/value.hpp"

#include <span>

namespace sasl::command {

bool is_assignment(std::string_view argument);
Inputs read_assignments(std::span<const std::string> arguments);

// Throws InputError for a value that the script would ignore, which is most likely a slip.
void require_all_used(std::span<const Value::Member> inputs, const Program& program);

} // namespace sasl::command

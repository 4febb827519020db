// The commands. Each returns its exit status, or throws.
#pragma once

#include "sasl/command/script.hpp"

namespace sasl::command {

int run_script(const Script& script, const Options& options);
int check_scripts(const Script& scripts);
int emit_stage(const Script& script, const std::string& stage);

} // namespace sasl::command

// The commands. Each returns its exit status, or throws.
#pragma once

#include "sasl/native.hpp"
#include "tools/script.hpp"

#include <filesystem>

namespace sasl::command {

int run_script(const Script& script, const Options& options);
int check_scripts(const Script& scripts);
int emit_stage(const Script& script, const std::string& stage, const Options& options,
               const NativeOptions& native);
int draw_stage(const Script& script, const std::string& stage);
int build_script(const Script& script, const std::filesystem::path& output, const Options& options,
                 NativeOptions native);

} // namespace sasl::command

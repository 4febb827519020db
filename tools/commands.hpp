// The commands. Each returns its exit status, or throws.
#pragma once

#include "codegen/llvm/backend.hpp"
#include "tools/script.hpp"

#include <filesystem>

namespace sasl::command {

struct NativeOptions {
    unsigned optimisation = 2;
    std::string cpu = "portable";
    bool keeps_source = false;
};

codegen::native::Job job_for(const Program& program, const Options& options,
                             const NativeOptions& native);

std::string list_opcodes(const internal::ProgramState& program);

int run_script(const Script& script, const Options& options);
int check_scripts(const Script& scripts);
int emit_stage(const Script& script, const std::string& stage, const Options& options,
               const NativeOptions& native);
int draw_stage(const Script& script, const std::string& stage);
int build_script(const Script& script, const std::filesystem::path& output, const Options& options,
                 const NativeOptions& native);

} // namespace sasl::command

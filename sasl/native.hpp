// Native code that is to run in another process. docs/tooling.md is its guide. Without the LLVM
// back end, each function throws an Error that says so.
#pragma once

#include "sasl/options.hpp"
#include "sasl/program.hpp"

#include <filesystem>

namespace sasl {

struct NativeOptions {
    unsigned optimisation = 2;          // from 0 to 3
    bool is_for_this_processor = false; // rather than for any of its kind
    bool keeps_source = false;          // for errors to quote
    // Each `name=value` is that input's default.
    std::vector<std::string> assignments{};
};

// What a C++ compiler is to compile and link.
struct NativeParts {
    std::string object;                           // the bytes of the script's object file
    std::string c_source;                         // its entry points
    std::vector<std::filesystem::path> libraries; // which need each other: link them as a group
    // Of a library
    std::string header{};
    std::vector<std::string> exported{};
};

// The limits of `options` are built in.
NativeParts executable_parts(const Program& program, const Options& options = {},
                             const NativeOptions& native = {});
// Every name in the header starts with `name`, made into a C name.
NativeParts library_parts(const Program& program, std::string_view name,
                          const Options& options = {}, const NativeOptions& native = {});

} // namespace sasl

// `sasl render`: calls a script's `pixel` for every pixel of a PNG.
#pragma once

#include "tools/script.hpp"

namespace sasl::command {

struct RenderOptions {
    std::string output;
    std::string size = "960x540";
};

int render_picture(const Script& script, const RenderOptions& render, const Options& options);

} // namespace sasl::command

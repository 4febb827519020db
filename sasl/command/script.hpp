// The script that a command line names, and the inputs that it gives.
#pragma once

#include "lexer/source.hpp"
#include "sasl/compiler.hpp"

#include <optional>
#include <string>
#include <vector>

namespace sasl::command {

struct Script {
    std::optional<std::string> expression;
    std::vector<std::string> arguments; // a file, unless there is an expression; then inputs

    [[nodiscard]] lexer::Source read() const;
    [[nodiscard]] Inputs inputs() const;
    [[nodiscard]] Program compile() const;
};

} // namespace sasl::command

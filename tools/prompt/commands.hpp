// The prompt's own commands, which start with a colon.
#pragma once

#include "sasl/session.hpp"

namespace sasl::command::prompt {

struct Command {
    std::string_view name;
    std::string_view argument;
    std::string_view summary;
    // Gives the text to show.
    std::string (*run)(Session& session, std::string_view argument);

    [[nodiscard]] bool takes_code() const { return argument == "CODE"; }
};

std::span<const Command> command_table();
// Throws an Error that suggests another.
const Command& command_named(std::string_view name);

} // namespace sasl::command::prompt

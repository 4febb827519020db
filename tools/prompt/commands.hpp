// The prompt's own commands, which start with a colon.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sasl::command::prompt {

class Session;

struct Command {
    std::string_view name;
    std::string_view argument;
    std::string_view summary;
    // Gives the text to show. Code is in the transcript's open entry; a name is passed.
    std::string (*run)(Session& session, std::string_view name);

    [[nodiscard]] bool takes_code() const { return argument == "CODE"; }
};

std::span<const Command> command_table();
// Throws an Error that suggests another.
const Command& command_named(std::string_view name);

} // namespace sasl::command::prompt

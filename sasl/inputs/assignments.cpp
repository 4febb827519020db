// Inputs as a command line gives them: name=value.
#include "sasl/command_line.hpp"
#include "sasl/errors.hpp"
#include "sasl/text.hpp"

#include <algorithm>

namespace sasl::command {
namespace {

// In backquotes, a name may hold '=' too.
std::size_t find_equals(std::string_view argument) {
    return argument.find('=', argument.starts_with('`') ? argument.find('`', 1) : 0);
}

} // namespace

bool is_assignment(std::string_view argument) {
    const std::size_t equals = find_equals(argument);
    return equals != 0 && equals != std::string_view::npos
           && (argument.starts_with('`') || argument.find_first_of("./") > equals);
}

Inputs read_assignments(std::span<const std::string> arguments) {
    Inputs inputs;
    for (const std::string& argument : arguments) {
        if (!is_assignment(argument))
            throw InputError("'" + argument
                             + "' is not an input; write name=value, without spaces");
        const std::size_t equals = find_equals(argument);
        inputs.push_back({std::string(without_backquotes(argument.substr(0, equals))),
                          Value::Text{argument.substr(equals + 1)}});
    }
    return inputs;
}

void require_all_used(std::span<const Value::Member> inputs, const Program& program) {
    if (inputs.empty()) return;
    const std::vector<Global> used = program.inputs();
    std::vector<std::string_view> names(used.size());
    std::ranges::transform(used, names.begin(), &Global::name);

    for (const auto& [name, value] : inputs) {
        if (std::ranges::find(names, name) != names.end()) continue;
        std::string message = "the script has no input '" + name + "'";
        const std::vector<Global> globals = program.globals();
        if (std::ranges::find(globals, name, &Global::name) != globals.end())
            message += "; to make its variable one, declare it 'extern'";
        else
            message += suggestion(name, names);
        throw InputError(message);
    }
}

} // namespace sasl::command

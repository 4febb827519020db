#include "tools/prompt/commands.hpp"

#include "sasl/language.hpp"
#include "sasl/text.hpp"
#include "tools/prompt/completion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sasl::command::prompt {
namespace {

template <Session::Listing listing>
std::string show(Session& session, std::string_view code) {
    return session.list(listing, code);
}

std::string forget(Session& session, std::string_view name) {
    if (!session.forget(without_backquotes(name)))
        throw Error(fmt::format("'{}' is not defined", name));
    return "";
}

std::string overview() {
    std::string text =
        "Type declarations, statements or an expression. The last ';' may be left out.\n"
        "Assigning to a new name declares it, and 'ans' is the last result.\n\n";
    for (const Command& command : command_table())
        text += fmt::format("  {:<15}{}\n", fmt::format("{} {}", command.name, command.argument),
                            command.summary);
    return text
           + "\nCODE is compiled but not run; it may also be the name of a function.\n"
             "Tab completes a name, Ctrl-C stops a loop or drops a line, and Ctrl-D leaves.\n";
}

std::string describe(const Builtin& builtin) {
    std::string text = fmt::format("{}\n  {}\n", builtin.declaration, builtin.summary);
    if (!builtin.formula.empty()) text += fmt::format("  The same as: {}\n", builtin.formula);
    if (!builtin.explanation.empty()) text += fmt::format("  Here {}.\n", builtin.explanation);
    return text;
}

std::string help(Session& session, std::string_view name) {
    if (name.empty()) return overview();
    name = without_backquotes(name);
    std::string text = session.describe(name);
    if (text.empty() && name == "pi") return "pi\n  The constant 3.141592653589793.\n";
    for (const Builtin& builtin : builtins_named(name)) text += describe(builtin);
    if (!text.empty()) return text;
    throw Error(fmt::format("'{}' is not a builtin, nor anything defined here{}", name,
                            suggestion(name, described_names(session))));
}

constexpr auto table = std::to_array<Command>({
    {":type", "CODE", "the type of an expression", show<Session::Listing::type>},
    {":ast", "CODE", "its syntax tree", show<Session::Listing::tree>},
    {":ops", "CODE", "its opcodes", show<Session::Listing::opcodes>},
    {":llvm", "CODE", "its LLVM IR", show<Session::Listing::llvm>},
    {":help", "[NAME]", "what a builtin does, or how a name was declared", help},
    {":forget", "NAME", "remove a variable, type or function", forget},
    {":quit", "", "leave", nullptr},
});

} // namespace

std::span<const Command> command_table() {
    return table;
}

const Command& command_named(std::string_view name) {
    // No two start with the same letter, so that is enough.
    const auto* found = std::ranges::find_if(table, [&](const Command& command) {
        return name.size() > 1 && command.name.starts_with(name);
    });
    if (found != table.end()) return *found;
    std::array<std::string_view, table.size()> names;
    std::ranges::transform(table, names.begin(), &Command::name);
    const std::string nearest = suggestion(name, names);
    throw Error(fmt::format("there is no command '{}'{}", name,
                            nearest.empty() ? "; ':help' lists them" : nearest));
}

} // namespace sasl::command::prompt

#include "tools/prompt/commands.hpp"

#include "grammar/tree_listing.hpp"
#include "sasl/language.hpp"
#include "sasl/listings.hpp"
#include "sasl/text.hpp"
#include "tools/prompt/completion.hpp"
#include "tools/prompt/entry.hpp"
#include "tools/prompt/session.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sasl::command::prompt {
namespace {

Entry open_entry(Session& session) {
    session.transcript.complete_entry();
    return {session.transcript, session.definitions, session.inputs};
}

std::string show_type(Session& session, std::string_view name) {
    Entry entry = open_entry(session);
    if (entry.resolve_function_name()) return session.definitions.describe(name);
    return entry.compile().result_type().name() + '\n';
}

std::string show_tree(Session& session, std::string_view /*name*/) {
    Entry entry = open_entry(session);
    entry.resolve_function_name();
    std::string text;
    for (const grammar::Node* statement : entry.statements()) text += list_tree(*statement);
    return text;
}

std::string show_opcodes(Session& session, std::string_view /*name*/) {
    Entry entry = open_entry(session);
    entry.resolve_function_name();
    return list_opcodes(entry.compile());
}

std::string show_llvm(Session& session, std::string_view /*name*/) {
    Entry entry = open_entry(session);
    entry.resolve_function_name();
    return list_llvm(entry.compile(), session.options);
}

std::string forget(Session& session, std::string_view name) {
    if (!session.forget(without_backquotes(name)))
        throw Error(fmt::format("'{}' is not defined", name));
    return "";
}

std::string overview() {
    std::string text =
        "Type declarations, statements or an expression. The last ';' may be left out.\n\n";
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
    std::string text = session.definitions.describe(name);
    if (text.empty() && name == "pi") return "pi\n  The constant 3.141592653589793.\n";
    for (const Builtin& builtin : builtins_named(name)) text += describe(builtin);
    if (!text.empty()) return text;
    throw Error(fmt::format("'{}' is not a builtin, nor anything defined here{}", name,
                            suggestion(name, described_names(session))));
}

constexpr auto table = std::to_array<Command>({
    {":type", "CODE", "the type of an expression", show_type},
    {":ast", "CODE", "its syntax tree", show_tree},
    {":ops", "CODE", "its opcodes", show_opcodes},
    {":llvm", "CODE", "its LLVM IR", show_llvm},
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

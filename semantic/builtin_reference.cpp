// Describes the builtins in words.
#include "semantic/builtins.hpp"

#include <fmt/core.h>

namespace sasl::semantic {

std::string declaration_of(const Builtin& builtin) {
    std::string list;
    for (const auto& [accepts, name] : std::span(builtin.parameters).first(builtin.arity))
        list += fmt::format("{}{} {}", list.empty() ? "" : ", ", accepts->word, name);
    return fmt::format("{}({})", builtin.name, list);
}

std::string explain_parameters(const Builtin& builtin) {
    std::string text;
    const Accepts* previous = nullptr;
    for (const auto& [accepts, name] : std::span(builtin.parameters).first(builtin.arity)) {
        if (accepts != previous && !accepts->description.empty())
            text += fmt::format("; '{}' is {}", accepts->word, accepts->description);
        previous = accepts;
    }
    return text;
}

std::string builtin_reference() {
    std::string page =
        "# Builtins\n\n"
        "<!-- Generated from semantic/builtin_table.cpp by `./dev docs`. -->\n\n"
        "Numeric builtins work on each component, and their arguments meet at one type, as an\n"
        "operator's operands do. A builtin with a formula gives exactly what that formula gives,\n"
        "with each argument evaluated once and `T` their type. `pi` is a constant, which a script "
        "may redeclare.\n\n"
        "| Builtin | Result | Formula |\n|---|---|---|\n";
    for (const Builtin& builtin : builtin_table()) {
        const auto* formula = std::get_if<std::string_view>(&builtin.meaning);
        page += fmt::format("| `{}` | {} | {} |\n", declaration_of(builtin), builtin.summary,
                            formula != nullptr ? fmt::format("`{}`", *formula) : "");
    }
    page += "\n## What the parameters take\n\n| Word | Meaning |\n|---|---|\n";
    for (const Accepts& accepts : accepts_table)
        if (!accepts.description.empty())
            page += fmt::format("| `{}` | {} |\n", accepts.word, accepts.description);
    return page;
}

} // namespace sasl::semantic

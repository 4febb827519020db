// For a script that arrives in instalments, as at the prompt: what the earlier ones left behind.
// All of them are parts of one text, so a position tells which one a name belongs to.
#pragma once

#include "grammar/node.hpp"
#include "semantic/scopes.hpp"

namespace sasl::semantic {

struct Dialogue {
    // Where the new instalment starts. It may declare any earlier name again. The script may also
    // hold functions from before here, and they see the latest meaning of every name.
    std::uint32_t begin = 0;
    // The variables and types in scope. Whoever adds a variable also finds room for it.
    std::vector<Symbol> earlier{};
    std::vector<std::string_view> function_names{}; // to suggest
    // Filled in by the checker: the top-level variables and types of the new instalment.
    std::vector<Symbol> declared{};

    [[nodiscard]] const Symbol* find_earlier(std::string_view name, Symbol::Kind kind) const {
        const auto found = std::ranges::find(earlier, name, &Symbol::name);
        return found != earlier.end() && found->kind == kind ? &*found : nullptr;
    }
};

// On the script's node.
inline constexpr grammar::Attribute<Dialogue*> dialogue_attribute{"dialogue"};

} // namespace sasl::semantic

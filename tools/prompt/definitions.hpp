// What the entries so far have defined.
#pragma once

#include "semantic/typed_tree.hpp"

#include <functional>
#include <map>

namespace sasl::command::prompt {

struct Definitions {
    // Its type is fixed once and for all, so its declaration is never looked at again.
    struct Variable {
        const vm::Type* type = nullptr;
        source::Range range{};
        bool is_const = false;
        const semantic::Expression* constant = nullptr;
    };
    struct TypeName {
        const vm::Type* type = nullptr;
        source::Range range{};
    };
    // Kept as text, and compiled with each entry that may call it.
    struct Function {
        std::string name;
        std::string declaration;
        source::Range range{};
        bool is_prototype = false;
    };

    void add_variable(const semantic::Variable& variable);
    void add_type(std::string_view name, const vm::Type& type, source::Range range);
    void add_function(Function function);
    // False if nothing has this name.
    bool remove(std::string_view name);

    // Whether a variable that is declared at this position can still be reached.
    [[nodiscard]] std::function<bool(std::uint32_t position)> reachable_positions() const;
    // A line for each meaning of the name, as a script would declare it.
    [[nodiscard]] std::string describe(std::string_view name) const;

    // One table serves every entry, so that a type is the same in all of them.
    vm::TypeTable types;
    std::map<std::string, Variable, std::less<>> variables;
    std::map<std::string, TypeName, std::less<>> type_names;
    std::vector<Function> functions;
    source::Arena constants;
};

} // namespace sasl::command::prompt

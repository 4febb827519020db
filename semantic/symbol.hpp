// What a name can mean.
#pragma once

#include "semantic/simple_tree.hpp"
#include "semantic/syntax.hpp"

namespace sasl::semantic {

struct Builtin;
struct Term;

// Tells a symbol from every other, also from those of a session's other entries.
enum class SymbolId : std::uint64_t {};

// One function that can be called, whether the script's or the host's.
struct Overload {
    const Node* node = nullptr; // null for the host's
    std::uint32_t number = 0;   // among the program's functions, or among the host's

    // The type checker fills these in.
    const vm::Signature* signature = nullptr;
    ArenaList<const Term*> defaults{}; // for the last parameters
    bool is_being_read = false;
    bool is_broken = false; // its header has an error
    bool is_sound = false;  // its body has none
    bool is_called = false;

    std::optional<std::uint32_t> import{}; // of the host's: its place among those that are used
};

// All the functions of one name. Which of them a call means depends on types.
struct Functions {
    ArenaList<Overload*> overloads{};
    ArenaList<const Node*> prototypes{};
    std::span<const Builtin> builtins{};
};

struct Symbol {
    enum class Kind : std::uint8_t {
        variable,
        type,
        function,
        broken, // there has been an error about this name, so its uses need none
    };
    enum class Origin : std::uint8_t {
        script,
        outer, // see Environment::find_outer
        input, // that the script only uses
        host,
        language,
    };

    // Name resolution fills these in.
    Kind kind = Kind::broken;
    Origin origin = Origin::script;
    bool is_unfinished = false; // its own declaration is being resolved
    bool is_shared = false;     // some function uses it
    std::uint32_t depth = 0;    // of its block, where the top level is 0
    SymbolId id{};
    std::string_view name{};
    Range range{};
    const Node* node = nullptr;  // its declarator or struct
    const Node* owner = nullptr; // the function that declares it
    Symbol* replaces = nullptr;  // what the name meant until then
    Functions* functions = nullptr;

    // The type checker fills these in.
    const Type* type = nullptr;
    bool is_const = false;
    bool is_input = false;
    bool is_static = false;
    bool is_global = false;
    bool is_assigned = false; // after its declaration
    // What stands for it: a constant's value or, while a builtin is inlined, an argument.
    const Expression* value = nullptr;

    Variable* variable = nullptr; // in the simple tree
};

} // namespace sasl::semantic

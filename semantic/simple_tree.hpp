// The simplified program, which the code generator takes. Constants are folded, and builtins,
// statics and defaults are spelt out, so few kinds of node are left.
#pragma once

#include "source/arena.hpp"
#include "source/source.hpp"
#include "vm/module.hpp"

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace sasl::semantic {

using source::ArenaList;
using source::Range;
using vm::Bits;
using vm::Scalar;
using vm::Type;

struct Expression;
struct Symbol;

struct Variable {
    std::string_view name; // empty for one that the compiler made up
    const Type* type = nullptr;
    Range range{};
    bool is_global = false;
    bool is_static = false; // a global that only one block can see
    bool is_const = false;
    bool is_shared = false;             // a global that some function uses
    bool is_assigned = false;           // after its declaration
    const Expression* preset = nullptr; // constants that a global holds before anything runs
    Variable* guard = nullptr;          // a flag that is set if its definition is not to run
    const Symbol* symbol = nullptr;     // null for one that the compiler made up
    std::uint32_t number = 0;           // unique in the program
};

struct Expression {
    // The comments name the operands.
    enum class Kind : std::uint8_t {
        constant, // a scalar, whose bits are `value`
        text,     // number `value` of the program's texts
        compose,  // the parts of a vector, array, struct or list; with none, its zero

        variable,
        member,   // whole: the part at offset `value`
        index,    // array, vector or matrix; index
        element,  // list; index
        appended, // list: a new last element, to be assigned

        shuffle, // vector: the lanes that `value` lists
        operate, // one or two values: operation `value` on each lane
        select,  // bools; two values
        length,  // list or string
        byte,    // string; index

        conditional, // bool; two values, of which one is evaluated
        all_of,      // bools, until one is false
        any_of,      // bools, until one is true
        sequence,    // anything: the value of the last
        concatenate, // strings

        define,   // the first value of `variable`
        assign,   // target; value. Gives the new value, or if `value` is 1 the old one
        previous, // within an assignment's value: what its target held

        call, // arguments for function `value`
        call_host,
        call_routine,
    };

    Kind kind{};
    bool has_effects = false;
    bool uses_previous : 1 = false; // of an assignment
    bool is_swizzle : 1 = false;    // of several components, which side by side make a `member`
    Range range{};
    const Type* type = nullptr;
    ArenaList<const Expression*> operands{};
    Variable* variable = nullptr;
    Bits value = 0;

    [[nodiscard]] const Expression& operator[](std::size_t index) const { return *operands[index]; }
    // A number, or a vector or matrix with one constant operand for each lane.
    [[nodiscard]] bool is_constant() const {
        if (kind != Kind::compose) return kind == Kind::constant;
        return type->is_numeric() && std::ranges::all_of(operands, [](const Expression* lane) {
                   return lane->kind == Kind::constant;
               });
    }
    [[nodiscard]] Bits lane(std::size_t index) const {
        return kind == Kind::constant ? value : operands[index]->value;
    }
    // Whether the highest bit of an integer is known to be clear in each lane.
    [[nodiscard]] bool is_small_constant() const {
        if (!is_constant()) return false;
        Bits bits = 0;
        for (unsigned index = 0; index < type->lanes(); ++index) bits |= lane(index);
        return bits >> (8 * size_of(type->scalar) - 1) == 0;
    }
    // Of its first operand, and stored within it.
    [[nodiscard]] bool is_part() const {
        return kind == Kind::member || kind == Kind::index || kind == Kind::shuffle;
    }
    [[nodiscard]] bool is_element() const {
        return kind == Kind::element || kind == Kind::appended;
    }
    // It has an address.
    [[nodiscard]] bool is_place() const {
        return kind == Kind::variable || kind == Kind::member || kind == Kind::index
               || is_element();
    }
    // Part of a variable, at a fixed offset: free to read, and to read again.
    [[nodiscard]] bool is_fixed_place() const {
        return kind == Kind::variable || (kind == Kind::member && (*this)[0].is_fixed_place());
    }
};

// Of a `compose` whose parts are fields, or are all of one type.
inline std::uint64_t offset_of_part(const Expression& whole, std::size_t index) {
    return whole.type->fields.empty() ? index * whole[index].type->size
                                      : whole.type->fields[index].offset;
}

struct Statement {
    // The comments name the expressions, then the statements.
    enum class Kind : std::uint8_t {
        evaluate,  // one
        block,     // none; any
        if_chain,  // conditions; a block for each, and perhaps one for `else`
        loop,      // condition, step; a block
        do_loop,   // the same
        switch_on, // value; any, and labels
        label,     // a constant, or none for `default`
        break_out,
        continue_on,
        return_from, // perhaps a value
    };

    Kind kind{};
    Range range{};
    ArenaList<const Expression*> expressions{};
    ArenaList<const Statement*> body{};
};

struct Function {
    vm::Signature signature;
    Range range{};
    ArenaList<Variable*> parameters{};
    Statement body{.kind = Statement::Kind::block};
};

struct Input {
    Variable* variable = nullptr;
    Variable* given = nullptr; // a flag, if it has a default
    bool is_declared = true;
};

struct Program {
    source::Arena arena;
    vm::TypeTable types;
    std::vector<std::string> texts;
    std::vector<Variable*> globals;
    std::vector<Input> inputs;
    std::deque<Function> functions; // first the top level
    std::vector<vm::HostImport> hosts;
    std::optional<std::uint32_t> main;
    bool is_formula = false;
    std::uint32_t variable_count = 0;

    // Of a `call` or a `call_host`.
    [[nodiscard]] const vm::Signature& signature_of(const Expression& call) const {
        return call.kind == Expression::Kind::call ? functions[call.value].signature
                                                   : hosts[call.value].signature;
    }
};

} // namespace sasl::semantic

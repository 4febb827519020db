// What the type checker makes of an expression. A term follows the source, but says all that the
// source leaves unsaid: its type, which function a call means, and each conversion. With `float f`,
//
//     sqrt(f) + 1     is     operate add: float
//                              operate sqrt: float
//                                variable f: float
//                              convert: float, known to be 1.0f
//                                constant: the literal 1
#pragma once

#include "semantic/builder.hpp"
#include "semantic/symbol.hpp"

namespace sasl::semantic {

struct Call;
struct Division;
struct Instance;

using Typed = const Term*;
using Terms = std::span<const Typed>;

// Of whatever has had an error. Nothing more is said of anything that has it as an operand.
inline constexpr Type error_type{};

// A value that has yet to meet a type.
enum class Literal : std::uint8_t {
    no,
    decimal,     // an exact integer
    hexadecimal, // the same, but it may become a uint
    floating,    // a double that becomes a float if it meets one
};

struct Term {
    // The comments name the operands.
    enum class Kind : std::uint8_t {
        error,
        constant, // a literal, or exact arithmetic on literals
        text,     // number `value` of the program's texts
        variable, // `symbol`
        compose,  // the parts of a constructor or of braces; with none, a zero

        convert, // a number, implicitly
        cast,    // the same, as it is written
        parse,   // a string, to a number

        field,   // a struct or an array: the part at offset `value`
        swizzle, // a vector or matrix: the lanes that `value` lists
        pick,    // the same, by a constant index
        index,   // array, vector or matrix; index
        element, // list; index
        byte,    // string; index

        operate,       // one or two numbers: operation `value` on each lane
        compare_signs, // a signed and an unsigned integer: comparison `value`
        compare_texts, // two strings: the same
        concatenate,   // two strings
        both,          // two bools, of which the second may not be evaluated
        either,        // the same
        sequence,      // two of anything
        conditional,   // bool; two values, of which one is evaluated
        select,        // bools; two values

        assign,   // target; value
        update,   // the same, made of a `previous`. Gives the old value if `value` is 1
        previous, // what the target held

        call,      // the arguments that are written, for `function`
        expansion, // those for a builtin that `expand` spells out
        formula,   // those for a builtin that is written in SASL, as `instance`
    };

    Kind kind = Kind::error;
    Literal literal = Literal::no;
    bool has_effects = false;
    Range range{};
    const Type* type = &error_type;
    Terms operands{};
    union {
        Bits value = 0;
        Symbol* symbol;
        Overload* function;
        Value (*expand)(const Call& call);
        const Instance* instance;
    };
    Value constant = nullptr;           // if it is a number that is known
    const Division* division = nullptr; // of integers, that this comes of: see types/divisions.hpp

    [[nodiscard]] const Term& operator[](std::size_t index) const { return *operands[index]; }
    [[nodiscard]] bool is_error() const { return kind == Kind::error; }
    [[nodiscard]] bool is_exact() const {
        return literal == Literal::decimal || literal == Literal::hexadecimal;
    }
    [[nodiscard]] bool is_zero() const {
        return constant != nullptr && type->is_scalar() && constant->value == 0;
    }
    [[nodiscard]] bool picks_lanes() const { return kind == Kind::swizzle || kind == Kind::pick; }
    // Of its first operand, and stored within it.
    [[nodiscard]] bool is_part() const {
        return kind == Kind::field || kind == Kind::index || picks_lanes();
    }
};

// The formula of a builtin, checked for arguments of some types.
struct Instance {
    ArenaList<Symbol*> parameters{}; // the id of each is its place
    ArenaList<std::pair<Symbol*, Typed>> locals{};
    Typed result = nullptr;
};

} // namespace sasl::semantic

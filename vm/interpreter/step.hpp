// The interpreter does not run opcodes one by one, for dispatch would be most of its time. On
// loading, the translator follows the stack and turns each run of opcodes into one step that names
// its operands: `load a; load b; add; store c` becomes `c = a + b`. The encoder then picks for
// each step the handler that was compiled for just that operation on operands in just those places.
// What such a handler does is an action, in *_actions.hpp; pair_handlers.cpp joins two of those.
#pragma once

#include "vm/opcodes.hpp"
#include "vm/operations.hpp"

#include <algorithm>

namespace sasl::vm::interpreter {

// The arguments of a call are written past the end of the caller's frame, whose size is known only
// at last. Until then their offsets count from here.
inline constexpr std::int64_t outgoing = std::int64_t{1} << 40U;

struct Operand {
    enum class Kind : std::uint8_t { none, slot, constant };

    Kind kind = Kind::none;
    std::int64_t value = 0; // a slot's offset in the frame, or a constant's bits

    static Operand slot(std::int64_t offset) { return {Kind::slot, offset}; }
    static Operand constant(Bits bits) { return {Kind::constant, static_cast<std::int64_t>(bits)}; }

    [[nodiscard]] bool is_slot() const { return kind == Kind::slot; }
    [[nodiscard]] bool is_constant() const { return kind == Kind::constant; }
    bool operator==(const Operand&) const = default;
};

// A place in memory: a base, perhaps one element of the array or list there, then an offset.
struct Location {
    enum class Base : std::uint8_t { frame, globals, pointer };
    enum class Indexing : std::uint8_t { none, array, list };

    Base base = Base::frame;
    Indexing indexing = Indexing::none;
    bool has_wide_index = false;
    std::uint32_t count = 0; // of an array
    std::uint32_t stride = 0;
    std::int64_t at = 0; // an offset from the base, or the slot that holds the pointer
    std::int64_t offset = 0;
    Operand index{};
};

enum class Form : std::uint8_t {
    compute,      // result = a operation b
    chain,        // result = (a inner b) operation c, or c operation (a inner b) if `flag`
    lanewise,     // result = a operation b for each lane; a slot is a vector unless it is repeated
    select,       // result = a ? b : c
    move,         // result = a
    load,         // result = location, for each lane
    store,        // location = a, for each lane
    address,      // result = &location
    assign,       // location = the object a, counting references
    copy,         // *b = *a, for c bytes
    zero,         // *a = 0, for c bytes
    length,       // result = length of the object at location
    byte,         // result = the byte at location
    append,       // result = address of a new element, of c bytes, of the list at location
    relative,     // result = the address a, relative to the list b
    absolute,     // the reverse
    label,        // target:
    jump,         // goto target
    branch,       // if ((a operation b) == flag) goto target
    count,        // a += c; if (a operation b) goto target
    dispatch,     // goto the label for a in the switch table `target`
    call,         // result = function `target`
    call_host,    // result = host function `target`
    call_routine, // result = routine `target`
    release,      // whatever the function's locals own
    leave,        // return a
};

enum class Purpose : std::uint8_t { computes, accesses, jumps, calls };

constexpr Purpose purpose_of(Form form) {
    using enum Form;
    switch (form) {
    case compute:
    case chain:
    case lanewise:
    case select:
    case move: return Purpose::computes;
    case load:
    case store:
    case address:
    case assign:
    case copy:
    case zero:
    case length:
    case byte:
    case append:
    case relative:
    case absolute: return Purpose::accesses;
    case label:
    case jump:
    case branch:
    case count:
    case dispatch:
    case release:
    case leave: return Purpose::jumps;
    case call:
    case call_host:
    case call_routine: break;
    }
    return Purpose::calls;
}

constexpr bool overlap(std::int64_t a, std::int64_t a_size, std::int64_t b, std::int64_t b_size) {
    return a < b + b_size && b < a + a_size;
}

struct Step {
    Form form{};
    Scalar scalar{};
    Operation operation{};
    Operation inner{};
    std::uint8_t lanes = 1;
    bool flag = false;
    bool repeats_a = false;
    bool repeats_b = false;
    bool is_backward = false; // and so takes a step of the script's allowance
    std::uint32_t target = 0;
    std::uint32_t instruction = 0; // the one to blame for an error
    Operand a{};
    Operand b{};
    Operand c{};
    Operand result{};
    Location location{};

    [[nodiscard]] constexpr Scalar result_scalar() const {
        switch (form) {
        case Form::compute: return info_of(operation).result_for(scalar);
        case Form::address:
        case Form::relative:
        case Form::absolute:
        case Form::append: return Scalar::address;
        case Form::length:
        case Form::byte: return Scalar::int32;
        default: return scalar;
        }
    }

    // Whether it only computes, from slots and constants, and cannot fail.
    [[nodiscard]] constexpr bool is_plain() const {
        return purpose_of(form) == Purpose::computes && !info_of(operation).can_fail(scalar);
    }

    // Whether it may name any of these bytes of the frame.
    [[nodiscard]] bool touches(std::int64_t offset, std::int64_t size) const {
        const auto reach =
            std::max<std::int64_t>(sizeof(Bits), std::int64_t{size_of(scalar)} * lanes);
        const Operand base =
            purpose_of(form) == Purpose::accesses ? Operand::slot(location.at) : Operand{};
        return std::ranges::any_of(
            std::array{a, b, c, result, location.index, base}, [&](Operand operand) {
                return operand.is_slot() && overlap(offset, size, operand.value, reach);
            });
    }
};

// `a < b` is `b > a`. Any other operation must commute.
constexpr Operation mirrored(Operation operation) {
    switch (operation) {
    case "less"_op: return "greater"_op;
    case "less_equal"_op: return "greater_equal"_op;
    case "greater"_op: return "less"_op;
    case "greater_equal"_op: return "less_equal"_op;
    default: return operation;
    }
}

} // namespace sasl::vm::interpreter

// The opcode table: plain stack code, with structured control flow as in WebAssembly. Code names a
// row as `"load"_opcode`. plain/machine.cpp says exactly what each one does.
//
// A vector or matrix is one stack value for each lane. Structs and arrays stay in memory, and only
// their addresses go on the stack. Variables and elements own the lists and strings that they
// hold; the stack only borrows them, so a run-time error has nothing on it to clean up.
//
// Every address and object has a type, which the verifier follows. Sizes and strides come from
// those types, and an offset must lead to a part of the right one.
//
// A list's elements move when it grows. So an address in one that must last through that is kept
// `relative` to the list, and made `absolute` at each use. With a null list both do nothing.
#pragma once

#include "vm/operation.hpp"
#include "vm/row_named.hpp"
#include "vm/type.hpp"

#include <array>
#include <string_view>

namespace sasl::vm {

enum class Role : std::uint8_t {
    computes, // from the stack and its immediates alone
    accesses, // memory
    opens,    // a construct, which lasts until its `end`
    divides,  // a construct
    closes,
    breaks,
    repeats, // this and the next two take steps, or may
    meters,
    calls,
    returns,
};

// Which of an instruction's fields an opcode uses.
enum class Immediate : std::uint8_t {
    none,
    constant, // value
    local,    // index and offset; for an address, the type of what is there too
    global,   // the same
    offset,   // offset; and again, for an address, the type
    type,     // type
    lanes,    // index: how many to pop; value: which of them each lane takes, four bits each
    label,    // index: how many enclosing constructs to skip
    text,     // this and the rest: index, into the table of that name
    data,
    function,
    host,
    routine,
};

// In a stack effect, T is `lanes` values of the instruction's scalar and S is one; M is `lanes`
// bools and B is one; I is an int, U a uint, O an object and A an address. The effect of * depends
// on the immediate.
struct OpcodeInfo {
    std::string_view name;
    std::string_view pops;
    std::string_view pushes;
    Role role;
    Immediate immediate = Immediate::none;
};

// clang-format off
inline constexpr auto opcode_table = [] {
    using enum Role;
    using enum Immediate;
    return std::to_array<OpcodeInfo>({
        // Pushes a number in each lane, or a null object.
        {"constant",       "",    "T", computes, constant},
        // Pushes a string literal.
        {"text",           "",    "O", computes, text},
        // Pushes the address of a table of constants, which can only be read.
        {"data",           "",    "A", computes, data},
        // Pushes a type's number, for a routine that takes values of any type.
        {"type",           "",    "U", computes, type},
        // Applies a row of the operation table to each lane of one or two operands.
        {"operate",        "*",   "*", computes},
        // For each lane, takes the first value if its bool is true, and else the second.
        {"select",         "MTT", "T", computes},
        // Reorders, repeats or drops the top values.
        {"shuffle",        "*",   "T", computes, lanes},

        // Pushes a local, or a part of one.
        {"load",           "",    "T", accesses, local},
        // Pops into one. An object gains a reference, and the one that it replaces loses one.
        {"store",          "T",   "",  accesses, local},
        // Pushes the address of one.
        {"address",        "",    "A", accesses, local},
        // The same three, for a global.
        {"load_global",    "",    "T", accesses, global},
        {"store_global",   "T",   "",  accesses, global},
        {"address_global", "",    "A", accesses, global},
        // And for what an address points to: its value, a store, and the address of a part.
        {"read",           "A",   "T", accesses, offset},
        {"write",          "TA",  "",  accesses, offset},
        {"field",          "A",   "A", accesses, offset},
        // Copies a value that holds no references, from the first address to the second.
        {"copy",           "AA",  "",  accesses, type},
        // Sets such a value to zero.
        {"zero",           "A",   "",  accesses, type},
        // Gives the address of an array's element, a vector's lane or a matrix's row, or fails.
        {"index",          "AS",  "A", accesses, type},
        // Gives the address of a list's element, or fails.
        {"element",        "OS",  "A", accesses, type},
        // Gives a string's byte, or fails.
        {"byte",           "OS",  "I", accesses},
        // Gives the address of a new last element, to be written. Any references in it are null.
        {"append",         "O",   "A", accesses, type},
        // Gives the length of a list or a string.
        {"length",         "O",   "I", accesses},
        // Turns an address in a list into its distance from the first element.
        {"relative",       "AO",  "A", accesses},
        // Turns that back into an address, or fails if the list has become too short.
        {"absolute",       "AO",  "A", accesses},

        // Starts code that a `break` can leave.
        {"block",          "",    "",  opens},
        // Starts code that a `repeat` can run again. Reaching its end leaves it.
        {"loop",           "",    "",  opens},
        // Unless the bool is true, goes to its `else`, or to its end.
        {"if",             "B",   "",  opens},
        // Ends the first arm of an `if`, which then goes to the end.
        {"else",           "",    "",  divides},
        // Goes to the `case` of that integer, or to its `default`, or to its end.
        {"switch",         "S",   "",  opens},
        // These two only mark where a switch goes: code above runs on through them.
        {"case",           "",    "",  divides, constant},
        {"default",        "",    "",  divides},
        // Ends the innermost construct.
        {"end",            "",    "",  closes},
        // Goes to the end of a construct: always, or if the bool is true.
        {"break",          "",    "",  breaks, label},
        {"break_if",       "B",   "",  breaks, label},
        // Takes a step and goes to the start of a loop: always, or if the bool is true.
        {"repeat",         "",    "",  repeats, label},
        {"repeat_if",      "B",   "",  repeats, label},
        // Takes a step, in a long run of code that would have none.
        {"step",           "",    "",  meters},

        // Takes a step, and calls a function of the script as its Convention says.
        {"call",           "*",   "*", calls, function},
        // Calls one of the host's.
        {"call_host",      "*",   "*", calls, host},
        // Calls a row of the routine table.
        {"call_routine",   "*",   "*", calls, routine},
        // Releases what the locals own, and goes back to the caller with any scalar result.
        {"return",         "*",   "",  returns},
    });
}();
// clang-format on

// A row of the opcode table.
enum class Opcode : std::uint8_t {};

inline namespace literals {
consteval Opcode operator""_opcode(const char* name, std::size_t length) {
    return Opcode{row_named(opcode_table, {name, length})};
}
} // namespace literals

constexpr const OpcodeInfo& info_of(Opcode opcode) {
    return opcode_table[static_cast<std::size_t>(opcode)];
}

constexpr Role role_of(Opcode opcode) {
    return info_of(opcode).role;
}

struct Instruction {
    Opcode opcode{};
    Scalar scalar{};
    std::uint8_t lanes = 1;
    Operation operation{};
    std::uint32_t index = 0;
    std::uint32_t offset = 0;
    std::uint32_t position = 0; // in the source
    Bits value = 0;
    const Type* type = nullptr;
};

// For the `default` of a switch over opcodes, so that a new row is never taken for another.
[[noreturn]] void unhandled(const Instruction& instruction);

// A `shuffle` lists the source of each lane.
constexpr unsigned source_lane(Bits lanes, unsigned lane) {
    return (lanes >> (4 * lane)) & 0xFU;
}

constexpr Bits with_source_lane(Bits lanes, unsigned lane, unsigned source) {
    return lanes | (Bits{source} << (4 * lane));
}

} // namespace sasl::vm

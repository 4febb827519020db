// The opcode table: plain stack code, with structured control flow as in WebAssembly. Code names a
// row as `"load"_opcode`.
//
// A vector or matrix is one stack value for each lane. Structs and arrays stay in memory, and only
// their addresses go on the stack. Variables and elements own the lists and strings that they
// hold; the stack only borrows them, so a run-time error has nothing on it to clean up.
//
// A list's elements move when it grows. So an address in one that must last through that is kept
// `relative` to the list, and made `absolute` at each use. With a null list both do nothing.
#pragma once

#include "vm/operation.hpp"
#include "vm/row_named.hpp"

#include <array>
#include <string_view>

namespace sasl::vm {

// What an instruction's `index`, `offset` and `value` mean.
enum class Immediate : std::uint8_t {
    none,
    constant, // value
    local,    // index, offset
    global,   // index, offset
    offset,   // offset
    bytes,    // value: a size, or the distance between elements
    array,    // index: the number of elements; value: the distance between them
    lanes,    // index: how many to pop; value: which of them each lane takes, four bits each
    label,    // index: how many enclosing constructs to skip
    text,     // this and the rest: index, into the table of that name
    type,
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
    Immediate immediate = Immediate::none;
};

// clang-format off
inline constexpr auto opcode_table = std::to_array<OpcodeInfo>({
    {"constant",       "",    "T", Immediate::constant},
    {"text",           "",    "O", Immediate::text},
    {"type",           "",    "U", Immediate::type},     // an argument for a routine

    {"operate",        "*",   "*"},                      // a row of the operation table, per lane
    {"select",         "MTT", "T"},
    {"shuffle",        "*",   "T", Immediate::lanes},    // reorders, repeats or drops lanes

    {"load",           "",    "T", Immediate::local},
    {"store",          "T",   "",  Immediate::local},
    {"address",        "",    "A", Immediate::local},
    {"load_global",    "",    "T", Immediate::global},
    {"store_global",   "T",   "",  Immediate::global},
    {"address_global", "",    "A", Immediate::global},

    {"read",           "A",   "T", Immediate::offset},
    {"write",          "TA",  "",  Immediate::offset},
    {"offset",         "A",   "A", Immediate::offset},
    {"copy",           "AA",  "",  Immediate::bytes},    // from the first address to the second
    {"zero",           "A",   "",  Immediate::bytes},
    {"index",          "AS",  "A", Immediate::array},    // checks its bounds, as the next two do
    {"element",        "OS",  "A", Immediate::bytes},
    {"byte",           "OS",  "I"},
    {"append",         "O",   "A", Immediate::bytes},    // a new last element; zeroed if its scalar is object
    {"length",         "O",   "I"},
    {"relative",       "AO",  "A"},                      // counts it from the list's first element
    {"absolute",       "AO",  "A"},                      // undoes that, and checks the list's length

    {"block",          "",    ""},
    {"loop",           "",    ""},
    {"if",             "B",   ""},
    {"else",           "",    ""},
    {"switch",         "S",   ""},
    {"case",           "",    "",  Immediate::constant},
    {"default",        "",    ""},
    {"end",            "",    ""},
    {"break",          "",    "",  Immediate::label},    // to the end of a construct
    {"break_if",       "B",   "",  Immediate::label},
    {"repeat",         "",    "",  Immediate::label},    // to the start of a loop; takes a step
    {"repeat_if",      "B",   "",  Immediate::label},
    {"step",           "",    ""},                       // takes a step, in a long run without one

    {"call",           "*",   "*", Immediate::function}, // takes a step
    {"call_host",      "*",   "*", Immediate::host},
    {"call_routine",   "*",   "*", Immediate::routine},
    {"return",         "*",   ""},
});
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

constexpr bool opens_construct(Opcode opcode) {
    return opcode >= "block"_opcode && opcode <= "switch"_opcode && opcode != "else"_opcode;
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
};

// A `shuffle` lists the source of each lane.
constexpr unsigned source_lane(Bits lanes, unsigned lane) {
    return (lanes >> (4 * lane)) & 0xFU;
}

constexpr Bits with_source_lane(Bits lanes, unsigned lane, unsigned source) {
    return lanes | (Bits{source} << (4 * lane));
}

} // namespace sasl::vm

// The infix operators: how tightly each binds, the node that it makes and what it means.
#pragma once

#include "grammar/node_kind.hpp"
#include "lexer/token.hpp"

#include <array>
#include <string_view>

namespace sasl::grammar {

using namespace lexer::literals;

// Loosest first.
enum class Precedence : std::uint8_t {
    none,
    comma,
    assignment, // and ?:
    logical_or,
    logical_and,
    bit_or,
    bit_xor,
    bit_and,
    equality,
    ordering,
    shift,
    sum,
    product,
    prefix,
    power,   // `-a ** b` is `-(a ** b)`
    postfix, // and nothing infix is as tight as this
};

constexpr Precedence tighter_than(Precedence precedence) {
    return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

struct Operator {
    lexer::TokenKind symbol{};
    Precedence precedence = Precedence::none;
    std::string_view operation{}; // a row of the VM's operation table
    NodeKind kind = NodeKind::binary;
};

constexpr Operator assigning(lexer::TokenKind symbol, std::string_view operation) {
    return {symbol, Precedence::assignment, operation, NodeKind::assignment};
}

inline constexpr auto operator_table = std::to_array<Operator>({
    {"**"_token, Precedence::power, "pow"},
    {"*"_token, Precedence::product, "multiply"},
    {"/"_token, Precedence::product, "divide"},
    {"%"_token, Precedence::product, "remainder"},
    {"+"_token, Precedence::sum, "add"},
    {"-"_token, Precedence::sum, "subtract"},
    {"<<"_token, Precedence::shift, "shift_left"},
    {">>"_token, Precedence::shift, "shift_right"},
    {"<"_token, Precedence::ordering, "less"},
    {"<="_token, Precedence::ordering, "less_equal"},
    {">"_token, Precedence::ordering, "greater"},
    {">="_token, Precedence::ordering, "greater_equal"},
    {"=="_token, Precedence::equality, "equal"},
    {"!="_token, Precedence::equality, "not_equal"},
    {"&"_token, Precedence::bit_and, "and"},
    {"^"_token, Precedence::bit_xor, "xor"},
    {"|"_token, Precedence::bit_or, "or"},
    {"&&"_token, Precedence::logical_and, "and"},
    {"||"_token, Precedence::logical_or, "or"},
    {"?"_token, Precedence::assignment, "", NodeKind::conditional},
    assigning("="_token, ""),
    assigning("*="_token, "multiply"),
    assigning("/="_token, "divide"),
    assigning("%="_token, "remainder"),
    assigning("+="_token, "add"),
    assigning("-="_token, "subtract"),
    assigning("<<="_token, "shift_left"),
    assigning(">>="_token, "shift_right"),
    assigning("&="_token, "and"),
    assigning("^="_token, "xor"),
    assigning("|="_token, "or"),
    {","_token, Precedence::comma},
});

inline constexpr auto operators_by_token = [] {
    std::array<Operator, lexer::max_token_kinds> rows{};
    for (const Operator& row : operator_table) rows.at(static_cast<std::size_t>(row.symbol)) = row;
    return rows;
}();

// A token that is no standard infix operator has Precedence::none.
constexpr const Operator& operator_of(lexer::TokenKind symbol) {
    return operators_by_token[static_cast<std::size_t>(symbol)];
}

} // namespace sasl::grammar

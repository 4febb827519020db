// What the parser of patterns reads, what it keeps on its two stacks, and how it says no.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sasl::lexer::pattern {

// The input is a Next for each byte, and then an End.
template <char character>
struct Next {
    static constexpr char value = character;
};
struct End {};

// The top is on the left.
template <class... Items>
struct Stack {};

// The names are sentences because the C++ compiler's message shows them.
enum class Reason : std::uint8_t {
    expected_something_to_match,
    there_is_nothing_to_repeat,
    group_is_not_closed,
    bracket_closes_nothing,
    class_is_not_closed,
    class_is_empty,
    class_holds_only_ascii,
    range_is_backwards,
    range_needs_a_character_at_each_end,
    escape_is_unfinished,
    escape_is_unknown,
    anchors_and_counts_are_not_supported,
    token_could_be_empty,
};

template <Reason reason>
struct Reject {};

// The parser's result in the place of a tree.
template <Reason reason, std::size_t offset>
struct Rejected {};

} // namespace sasl::lexer::pattern

// The LL(1) parse table of patterns. A cell is an overload of `rule`: given the symbol on top of
// the stack and the next input, its result is what replaces that symbol. C++ picks the most
// specific overload, so a cell with plain `auto` is the rest of its row.
//
//     Pattern  = Choice End
//     Choice   = Sequence ('|' Sequence)*
//     Sequence = (Atom ('*' | '+' | '?')?)+
//     Atom     = '(' Choice ')' | '[' '^'? Item+ ']' | '.' | Single
//     Item     = Single ('-' Single)?
//     Single   = '\' Escape | any other character
#pragma once

#include "lexer/pattern/actions.hpp"
#include "lexer/pattern/text.hpp"

#include <concepts>

namespace sasl::lexer::pattern {

// Moves past the next input, which the cell that holds it has already seen.
struct Take {};

struct Pattern {};
struct PatternEnd {};
struct Choice {};
struct MoreChoices {};
struct Sequence {};
struct MoreFactors {};
struct Repetition {};
struct Atom {};
struct GroupEnd {};
struct MoreBytes {};
struct Class {};
struct FirstItem {};
struct MoreItems {};
struct Range {};
struct RangeEnd {};
// These three leave their last byte to be taken, so that a bad range is reported at its own end.
struct Member {};
struct Single {};
struct Escape {};

inline constexpr Bytes digits = Bytes::between('0', '9');
inline constexpr Bytes letters = Bytes::between('A', 'Z') | Bytes::between('a', 'z');
inline constexpr Bytes punctuation = ~(~Bytes::between(' ', '~') | digits | letters);
inline constexpr Bytes past_ascii = Bytes::between(0x80, 0xFF);
inline constexpr Bytes continuations = Bytes::between(0x80, 0xBF);

template <class Input, Bytes bytes>
concept In = bytes.has(Input::value);

template <class Input, Text characters>
concept OneOf = In<Input, Bytes::of(characters.view())>;

template <class Input>
concept EndOfSequence = std::same_as<Input, End> || OneOf<Input, "|)">;

// clang-format off
auto rule(Pattern,     auto)                 -> Stack<Choice, PatternEnd>;

auto rule(PatternEnd,  End)                  -> Stack<Take>;
auto rule(PatternEnd,  auto)                 -> Reject<Reason::bracket_closes_nothing>;

auto rule(Choice,      auto)                 -> Stack<Sequence, MoreChoices>;

auto rule(MoreChoices, Next<'|'>)            -> Stack<Take, Sequence, Alternate, MoreChoices>;
auto rule(MoreChoices, auto)                 -> Stack<>;

auto rule(Sequence,    EndOfSequence auto)   -> Reject<Reason::expected_something_to_match>;
auto rule(Sequence,    auto)                 -> Stack<Atom, Repetition, MoreFactors>;

auto rule(MoreFactors, EndOfSequence auto)   -> Stack<>;
auto rule(MoreFactors, auto)                 -> Stack<Atom, Repetition, Concatenate, MoreFactors>;

auto rule(Repetition,  Next<'*'>)            -> Stack<MakeStar, Take>;
auto rule(Repetition,  Next<'+'>)            -> Stack<MakePlus, Take>;
auto rule(Repetition,  Next<'?'>)            -> Stack<MakeOptional, Take>;
auto rule(Repetition,  auto)                 -> Stack<>;

auto rule(Atom,        Next<'('>)            -> Stack<Take, Choice, GroupEnd>;
auto rule(Atom,        Next<'['>)            -> Stack<Take, Class>;
auto rule(Atom,        Next<'.'>)            -> Stack<Push<Set<~Bytes::of("\r\n")>>, Take>;
auto rule(Atom,        Next<']'>)            -> Reject<Reason::bracket_closes_nothing>;
auto rule(Atom,        OneOf<"*+?"> auto)    -> Reject<Reason::there_is_nothing_to_repeat>;
auto rule(Atom,        OneOf<"^${}"> auto)   -> Reject<Reason::anchors_and_counts_are_not_supported>;
auto rule(Atom,        In<past_ascii> auto)  -> Stack<PushNext, Take, MoreBytes>;
auto rule(Atom,        auto)                 -> Stack<Single, Take>;

auto rule(GroupEnd,    Next<')'>)            -> Stack<Take>;
auto rule(GroupEnd,    auto)                 -> Reject<Reason::group_is_not_closed>;

// The bytes of one UTF-8 character repeat together.
auto rule(MoreBytes,   In<continuations> auto) -> Stack<PushNext, Concatenate, Take, MoreBytes>;
auto rule(MoreBytes,   auto)                 -> Stack<>;

auto rule(Class,       Next<'^'>)            -> Stack<Take, FirstItem, Negate>;
auto rule(Class,       auto)                 -> Stack<FirstItem>;

auto rule(FirstItem,   Next<']'>)            -> Reject<Reason::class_is_empty>;
auto rule(FirstItem,   auto)                 -> Stack<Member, Take, Range, MoreItems>;

auto rule(MoreItems,   Next<']'>)            -> Stack<Take>;
auto rule(MoreItems,   auto)                 -> Stack<Member, Take, Range, Unite, MoreItems>;

auto rule(Range,       Next<'-'>)            -> Stack<Take, RangeEnd>;
auto rule(Range,       auto)                 -> Stack<>;

auto rule(RangeEnd,    Next<']'>)            -> Stack<Push<Character<'-'>>, Unite>;
auto rule(RangeEnd,    auto)                 -> Stack<Member, MakeRange, Take>;

auto rule(Member,      End)                  -> Reject<Reason::class_is_not_closed>;
auto rule(Member,      In<past_ascii> auto)  -> Reject<Reason::class_holds_only_ascii>;
auto rule(Member,      auto)                 -> Stack<Single>;

auto rule(Single,      Next<'\\'>)           -> Stack<Take, Escape>;
auto rule(Single,      auto)                 -> Stack<PushNext>;

auto rule(Escape,      Next<'n'>)            -> Stack<Push<Character<'\n'>>>;
auto rule(Escape,      Next<'r'>)            -> Stack<Push<Character<'\r'>>>;
auto rule(Escape,      Next<'t'>)            -> Stack<Push<Character<'\t'>>>;
auto rule(Escape,      Next<'f'>)            -> Stack<Push<Character<'\f'>>>;
auto rule(Escape,      Next<'v'>)            -> Stack<Push<Character<'\v'>>>;
auto rule(Escape,      Next<'d'>)            -> Stack<Push<Set<digits>>>;
auto rule(Escape,      Next<'w'>)            -> Stack<Push<Set<digits | letters | Bytes::of("_")>>>;
auto rule(Escape,      Next<'s'>)            -> Stack<Push<Set<Bytes::of(" \n\r\t\f\v")>>>;
auto rule(Escape,      In<punctuation> auto) -> Stack<PushNext>;
auto rule(Escape,      End)                  -> Reject<Reason::escape_is_unfinished>;
auto rule(Escape,      auto)                 -> Reject<Reason::escape_is_unknown>;
// clang-format on

} // namespace sasl::lexer::pattern

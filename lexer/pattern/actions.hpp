// The action symbols of the parse table. Each is an overload of `apply`, from the stack of trees
// and the next input to a new stack of trees. Only their types matter, so none has a body.
#pragma once

#include "lexer/pattern/symbols.hpp"
#include "lexer/pattern/tree.hpp"

#include <type_traits>

namespace sasl::lexer::pattern {

struct Action {};

template <class Tree>
struct Push : Action {};
struct PushNext : Action {};
struct MakeStar : Action {};
struct MakePlus : Action {};
struct MakeOptional : Action {};
struct Concatenate : Action {};
struct Alternate : Action {};
struct MakeRange : Action {};
struct Unite : Action {};
struct Negate : Action {};

// Concatenations merge, so that `abc` is one of three parts.
template <class A, class B>
auto joined(A, B) -> Concatenation<A, B>;
template <class... A, class B>
auto joined(Concatenation<A...>, B) -> Concatenation<A..., B>;
template <class A, class... B>
auto joined(A, Concatenation<B...>) -> Concatenation<A, B...>;
template <class... A, class... B>
auto joined(Concatenation<A...>, Concatenation<B...>) -> Concatenation<A..., B...>;

template <class Tree, class... Rest>
auto apply(Push<Tree>, Stack<Rest...>, auto) -> Stack<Tree, Rest...>;

template <char character, class... Rest>
auto apply(PushNext, Stack<Rest...>, Next<character>) -> Stack<Character<character>, Rest...>;

template <class A, class... Rest>
auto apply(MakeStar, Stack<A, Rest...>, auto) -> Stack<Star<A>, Rest...>;

template <class A, class... Rest>
auto apply(MakePlus, Stack<A, Rest...>, auto) -> Stack<decltype(joined(A{}, Star<A>{})), Rest...>;

template <class A, class... Rest>
auto apply(MakeOptional, Stack<A, Rest...>, auto) -> Stack<Alternative<Nothing, A>, Rest...>;

template <class B, class A, class... Rest>
auto apply(Concatenate, Stack<B, A, Rest...>, auto) -> Stack<decltype(joined(A{}, B{})), Rest...>;

template <class B, class A, class... Rest>
auto apply(Alternate, Stack<B, A, Rest...>, auto) -> Stack<Alternative<A, B>, Rest...>;

template <class B, class... A, class... Rest>
auto apply(Alternate, Stack<B, Alternative<A...>, Rest...>, auto)
    -> Stack<Alternative<A..., B>, Rest...>;

template <char last, char first, class... Rest>
auto apply(MakeRange, Stack<Character<last>, Character<first>, Rest...>, auto)
    -> std::conditional_t<first <= last, Stack<Set<Bytes::between(first, last)>, Rest...>,
                          Reject<Reason::range_is_backwards>>;

auto apply(MakeRange, auto, auto) -> Reject<Reason::range_needs_a_character_at_each_end>;

template <class B, class A, class... Rest>
auto apply(Unite, Stack<B, A, Rest...>, auto) -> Stack<Set<A::bytes | B::bytes>, Rest...>;

template <class A, class... Rest>
auto apply(Negate, Stack<A, Rest...>, auto) -> Stack<Set<~A::bytes>, Rest...>;

} // namespace sasl::lexer::pattern

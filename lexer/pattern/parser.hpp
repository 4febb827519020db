// Runs the parse table while C++ compiles. The parser's whole state is a type: a stack of the
// symbols that are still to come, and a stack of the trees that the actions have built.
#pragma once

#include "lexer/pattern/table.hpp"

namespace sasl::lexer::pattern {

template <class Symbols, class Trees>
struct Parser {};

// What a cell or an action gave, as the parser's next state.
template <class... Top, class... Rest, class Trees>
auto after_rule(Stack<Top...>, Stack<Rest...>, Trees) -> Parser<Stack<Top..., Rest...>, Trees>;
template <Reason reason>
auto after_rule(Reject<reason>, auto, auto) -> Reject<reason>;

template <class... Trees, class Symbols>
auto after_action(Stack<Trees...>, Symbols) -> Parser<Symbols, Stack<Trees...>>;
template <Reason reason>
auto after_action(Reject<reason>, auto) -> Reject<reason>;

template <std::size_t offset, Reason reason>
auto feed(Reject<reason>, auto) -> Rejected<reason, offset>;
template <std::size_t, Reason reason, std::size_t offset>
auto feed(Rejected<reason, offset>, auto) -> Rejected<reason, offset>;

// Works on the top symbol, again and again, until one takes the input.
template <std::size_t offset, class Top, class... Rest, class Trees>
auto feed(Parser<Stack<Top, Rest...>, Trees> /*parser*/, auto next) {
    if constexpr (std::same_as<Top, Take>) {
        return Parser<Stack<Rest...>, Trees>{};
    } else if constexpr (std::derived_from<Top, Action>) {
        using After = decltype(after_action(apply(Top{}, Trees{}, next), Stack<Rest...>{}));
        return decltype(feed<offset>(After{}, next)){};
    } else {
        using After = decltype(after_rule(rule(Top{}, next), Stack<Rest...>{}, Trees{}));
        return decltype(feed<offset>(After{}, next)){};
    }
}

// Half by half, so that a long pattern does not reach the C++ compiler's limit on recursion.
template <Text text, std::size_t begin, std::size_t end>
auto feed_all(auto parser) {
    constexpr std::size_t middle = (begin + end) / 2;
    if constexpr (begin < middle)
        return feed_all<text, middle, end>(feed_all<text, begin, middle>(parser));
    else if constexpr (begin < text.view().size())
        return decltype(feed<begin>(parser, Next<text.view()[begin]>{})){};
    else
        return decltype(feed<begin>(parser, End{})){};
}

template <class Tree>
auto result_of(Parser<Stack<>, Stack<Tree>>) -> Tree;
template <Reason reason, std::size_t offset>
auto result_of(Rejected<reason, offset>) -> Rejected<reason, offset>;

// The pattern's tree, or a Rejected.
template <Text text>
using Parsed = decltype(result_of(
    feed_all<text, 0, text.view().size() + 1>(Parser<Stack<Pattern>, Stack<>>{})));

template <Reason reason, std::size_t offset>
struct MalformedPattern {
    // Never true, but it depends on the offset, so only a use of this template fails.
    static_assert(offset == std::string_view::npos,
                  "this pattern is malformed: see MalformedPattern<reason, offset>");
};

template <class Result>
struct Require {
    using Tree = Result;
};

// With a tree to go on with, the compiler has only the one error to report.
template <Reason reason, std::size_t offset>
struct Require<Rejected<reason, offset>> : MalformedPattern<reason, offset> {
    using Tree = Character<'?'>;
};

// The pattern's tree. A malformed pattern does not compile.
template <Text text>
using TreeOf = typename Require<Parsed<text>>::Tree;

} // namespace sasl::lexer::pattern

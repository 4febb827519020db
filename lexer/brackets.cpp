#include "lexer/brackets.hpp"

#include "lexer/push_down_automaton.hpp"

#include <fmt/core.h>

namespace sasl::lexer {
namespace {

enum class Inside : std::uint8_t { nothing, parentheses, square_brackets, braces };

struct Pair {
    TokenKind opener;
    TokenKind closer;
    Inside inside;
};

constexpr std::array pairs{
    Pair{"("_token, ")"_token, Inside::parentheses},
    Pair{"["_token, "]"_token, Inside::square_brackets},
    Pair{"{"_token, "}"_token, Inside::braces},
};

using Table = TransitionTable<Inside, pairs.size() + 1, TokenKind, max_token_kinds>;

constexpr Table table = [] {
    Table result;
    for (const auto& [opener, closer, inside] : pairs) {
        result.set_in_every_state(opener, {Move::push, inside});
        result.set_in_every_state(closer, {Move::error});
        result.set(inside, closer, {Move::pop});
        result.set(inside, "end of input"_token, {Move::error});
    }
    return result;
}();

using Automaton = PushDownAutomaton<Table, source::Range>;

Balance report_rejected(const Token& token, const Automaton& automaton,
                        source::Diagnostics& diagnostics) {
    const std::string_view found = definition_of(token.kind).name;
    if (automaton.depth() == 0) {
        diagnostics.error("unopened-bracket", token.range(), found);
        return Balance::wrong;
    }
    const Pair& pair = pairs.at(static_cast<std::size_t>(automaton.state()) - 1);
    const std::string_view closer = definition_of(pair.closer).name;
    const bool unfinished = token.kind == "end of input"_token;
    source::Diagnostic& diagnostic =
        unfinished ? diagnostics.error("unclosed-bracket", token.range(), closer)
                   : diagnostics.error("wrong-bracket", token.range(), closer, found);
    diagnostic.note(automaton.mark(),
                    fmt::format("to match this '{}'", definition_of(pair.opener).name));
    return unfinished ? Balance::unfinished : Balance::wrong;
}

} // namespace

Balance check_brackets(std::span<const Token> tokens, source::Diagnostics& diagnostics) {
    Automaton automaton(table, source::max_nesting);
    for (const Token& token : tokens) {
        switch (automaton.feed(token.kind, token.range())) {
        case Outcome::taken: break;
        case Outcome::rejected: return report_rejected(token, automaton, diagnostics);
        case Outcome::too_deep:
            diagnostics.error("nested-too-deeply", token.range(), source::max_nesting);
            return Balance::wrong;
        }
    }
    return Balance::balanced;
}

} // namespace sasl::lexer

#include "lexer/brackets.hpp"

#include "lexer/push_down_automaton.hpp"

#include <fmt/core.h>

#include <algorithm>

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

class Mender {
public:
    // False once the rest is lost.
    bool take(Token token) {
        if (token.kind == "}"_token || token.kind == "end of input"_token)
            for (; !open_.empty() && innermost() != "{"_token; open_.pop_back())
                spoil(open_.back());

        const Move move = table.at(Inside::nothing, token.kind).move;
        const bool is_hopeless = losses_ > source::max_errors
                                 || (move == Move::push && open_.size() == source::max_nesting);
        if (token.kind == "end of input"_token && open_.empty()) return false;
        kept.push_back(token);
        if (is_hopeless || token.kind == "end of input"_token) {
            lose_from(open_.empty() ? kept.size() - 1 : open_.front());
            return false;
        }
        if (move == Move::push) open();
        if (move == Move::error) close();
        return true;
    }

    Tokens kept;

private:
    void open() {
        if (open_.empty() && kept.back().kind == "{"_token) outermost_block_ = kept.size() - 1;
        open_.push_back(kept.size() - 1);
    }

    void close() {
        const TokenKind closer = kept.back().kind;
        if (!open_.empty()
            && std::ranges::find(pairs, closer, &Pair::closer)->opener == innermost())
            open_.pop_back();
        else if (closer == "}"_token)
            lose_from(outermost_block_.value_or(kept.size() - 1));
        else
            spoil(kept.size() - 1);
    }

    [[nodiscard]] TokenKind innermost() const { return kept[open_.back()].kind; }

    void spoil(std::size_t index, TokenKind mistake = "stray character"_token) {
        kept[index].kind = mistake;
        ++losses_;
    }

    void lose_from(std::size_t index) {
        kept.resize(index + 1);
        spoil(index, lost_text);
    }

    std::size_t losses_ = 0;
    std::vector<std::size_t> open_;
    std::optional<std::size_t> outermost_block_;
};

} // namespace

Tokens mend_brackets(std::span<const Token> tokens) {
    Mender mender;
    for (const Token& token : tokens)
        if (!mender.take(token)) break;
    mender.kept.push_back(tokens.back());
    return std::move(mender.kept);
}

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

// A deterministic automaton for some tokens, made while the program runs. It never changes after
// that, so threads can share it.
#pragma once

#include "lexer/token.hpp"
#include "lexer/token_pattern.hpp"

#include <optional>
#include <span>
#include <vector>

namespace sasl::lexer {

class TokenAutomaton {
public:
    using State = std::uint32_t;
    static constexpr State stuck = 0;
    static constexpr State start = 1;

    struct Row {
        TokenPattern pattern;
        TokenKind kind{};
    };

    // Matches nothing.
    TokenAutomaton() = default;
    // Of two rows that match the same text, the earlier wins.
    explicit TokenAutomaton(std::span<const Row> rows);

    [[nodiscard]] State next(State state, char byte) const {
        return nodes_[state].next[static_cast<unsigned char>(byte)];
    }
    // The token that the bytes so far make, if they make one.
    [[nodiscard]] std::optional<TokenKind> token_at(State state) const {
        return nodes_[state].token;
    }

    // Moves `cursor` past the longest token, if there is one.
    std::optional<TokenKind> scan(const char*& cursor, const char* end) const {
        std::optional<TokenKind> longest;
        State state = start;
        for (const char* at = cursor; at != end && state != stuck;) {
            state = next(state, *at++);
            if (!token_at(state)) continue;
            longest = token_at(state);
            cursor = at;
        }
        return longest;
    }

private:
    struct Node {
        std::array<State, 256> next{};
        std::optional<TokenKind> token;
    };

    std::vector<Node> nodes_{Node{}, Node{}};
};

} // namespace sasl::lexer

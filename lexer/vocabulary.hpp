// The tokens that a host adds. Their kinds carry on from the last row of the token table.
#pragma once

#include "lexer/automaton.hpp"

namespace sasl::lexer {

class Vocabulary {
public:
    // Throws std::invalid_argument if some text would be both this token and another. It may take
    // texts that were names or mistakes.
    TokenKind add(std::string name, const TokenPattern& pattern);
    // A keyword or a symbol.
    TokenKind add(std::string_view spelling);

    // As a message names it: `'repeat'`, or `angle`.
    [[nodiscard]] const std::string& name_of(TokenKind added) const {
        return names_.at(static_cast<std::size_t>(added) - token_table.size());
    }
    [[nodiscard]] std::size_t size() const { return names_.size(); }
    [[nodiscard]] const TokenAutomaton& automaton() const { return automaton_; }

private:
    std::vector<std::string> names_;
    std::vector<TokenAutomaton::Row> rows_;
    TokenAutomaton automaton_;
};

} // namespace sasl::lexer

// What a host has added to the language, as the parser needs it. sasl/extension.hpp fills it in.
#pragma once

#include "grammar/parse_state.hpp"
#include "lexer/vocabulary.hpp"

#include <functional>

namespace sasl::grammar {

enum class Grouping : std::uint8_t { left, right };

// The builder is placed at the operator and its operands, with the caret on the operator.
using PrefixAction = std::function<const Node*(const NodeBuilder& build, const Node* operand)>;
using BinaryAction =
    std::function<const Node*(const NodeBuilder& build, const Node* left, const Node* right)>;

// A Qi rule, with its type hidden. Gives null if it does not match.
using HostRule = std::function<Node*(Cursor& cursor, ParseState& state)>;

// What a host has made one token mean. The place where it stands decides which it does.
struct Roles {
    BinaryAction binary;
    Precedence precedence = Precedence::none;
    Grouping grouping = Grouping::left;
    PrefixAction prefix;
    HostRule literal;
    HostRule statement;
};

struct Additions {
    [[nodiscard]] const Roles& roles_of(TokenKind token) const {
        return roles[static_cast<std::size_t>(token)];
    }

    lexer::Vocabulary vocabulary;
    // One for each standard token, and then for each of the vocabulary.
    std::vector<Roles> roles = std::vector<Roles>(lexer::token_table.size());
    std::vector<Pass> passes;
};

} // namespace sasl::grammar

// What one parse knows, and what its semantic actions call. The grammars hold no state of their
// own, so one copy of them serves every thread.
#pragma once

#include "grammar/attributes.hpp"
#include "grammar/node_builder.hpp"
#include "grammar/operators.hpp"

namespace sasl::grammar {

using lexer::Token;
using lexer::TokenKind;

// Tokens end with "end of input", which no rule takes, so looking one ahead is always safe.
using Cursor = const Token*;

// Unwinds to the enclosing statement, which reports it and carries on.
struct SyntaxError {
    Cursor found;
    std::string expected;
};

// Unwinds the whole parse; the error is already reported.
struct NestedTooDeeply {};

struct Additions;
class LazyParser;
class TypeNames;

class ParseState {
public:
    ParseState(const NodeBuilder& builder, TypeNames& type_names,
               const Additions* additions = nullptr, LazyParser* lazy_parser = nullptr)
        : builder_(builder), type_names_(type_names), additions_(additions),
          lazy_parser_(lazy_parser) {}

    [[nodiscard]] const NodeBuilder& builder() const { return builder_; }
    [[nodiscard]] bool is_extended() const { return additions_ != nullptr; }
    // Only if it is.
    [[nodiscard]] const Additions& additions() const { return *additions_; }

    // Null unless the bodies of functions are to be put off.
    [[nodiscard]] LazyParser* lazy_parser() const { return lazy_parser_; }

    // Building nodes
    Node* make(NodeKind kind, Cursor token) {
        return arena_.build<Node>([&] { return Node(kind, token->range()); });
    }
    Node* make_named(NodeKind kind, Cursor token);
    Node* take_c_integer(Cursor& cursor);
    Node* make_around(NodeKind kind, Cursor token, Node* first_child);
    Node* make_operator(NodeKind kind, Cursor token, Node* first_child);
    Node* make_infix(Cursor token, Node* left) {
        return make_operator(operator_of(token->kind).kind, token, left);
    }
    void add(Node* parent, Node* child) { parent->add(arena_, child); }
    void name(Node* node, Cursor token);
    void qualify(Node* declaration, Cursor token);
    void note_type_names(const Node* node);

    // The bracket automaton bounds nesting in brackets. These bound the rest, such as `- - -x`.
    void descend(Cursor token);
    void ascend() { --depth_; }
    [[nodiscard]] std::size_t depth() const { return depth_; }

    // Choices that take more than one token to make
    [[nodiscard]] bool starts_c_integer(Cursor token) const;
    [[nodiscard]] bool starts_cast(Cursor token) const;
    [[nodiscard]] bool starts_declaration(Cursor token) const;
    [[nodiscard]] bool starts_function(Cursor token) const;
    [[nodiscard]] bool starts_qualifier(Cursor token) const;
    [[nodiscard]] bool starts_lazy_body(Cursor token) const {
        return lazy_parser_ != nullptr && token->kind == "{"_token;
    }

    // Reports the error, and returns where the statement after the one at `start` begins.
    Cursor recover(const SyntaxError& error, Cursor start, std::size_t depth);

private:
    [[nodiscard]] std::string_view text_of(Cursor token) const {
        return source_.text(token->range());
    }
    [[nodiscard]] Range without_backquotes(Cursor token) const;
    [[nodiscard]] bool names_type(Cursor token) const;
    [[nodiscard]] bool lacks_semicolon(Cursor found) const;
    bool blame_opening_word(Cursor start, Cursor found);
    void report(const SyntaxError& error, Cursor start);

    NodeBuilder builder_;
    TypeNames& type_names_;
    const Additions* additions_;
    LazyParser* lazy_parser_;
    const source::Source& source_ = builder_.source();
    Arena& arena_ = builder_.arena();
    source::Diagnostics& diagnostics_ = builder_.diagnostics();
    std::size_t depth_ = 0;
};

} // namespace sasl::grammar

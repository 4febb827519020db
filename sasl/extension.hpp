// Adds to the language, for one Compiler. docs/extending.md is its guide.
//
//     compiler.extend([](sasl::Extension& language) { ... });
//
// This is the one public header that includes Spirit, which takes some seconds to compile.
#pragma once

#include "grammar/additions.hpp"
#include "grammar/rules.hpp"
#include "lexer/pattern/checked.hpp"
#include "sasl/sasl.hpp"
#include "sasl/syntax_tree.hpp"

namespace sasl {

using grammar::Grouping;
using grammar::Precedence;
using lexer::TokenKind;
using lexer::TokenPattern;

// Each of these throws BindError for what would clash with the language so far. Actions and passes
// run on whichever threads compile.
class Extension {
public:
    // A keyword or a symbol. If it is a standard operator, this gives that token.
    TokenKind token(std::string_view spelling);
    // token("angle", "[0-9]+deg"_pattern); the name is for messages.
    TokenKind token(std::string_view name, const TokenPattern& pattern);

    // A standard operator can be given a meaning too, which replaces its own in that position.

    // It binds as tightly as `-` and `!` do.
    void prefix(TokenKind symbol, grammar::PrefixAction action);
    void binary(TokenKind symbol, Precedence precedence, Grouping grouping,
                grammar::BinaryAction action);
    // Moves a standard binary operator, which keeps its meaning.
    void binary(TokenKind symbol, Precedence precedence, Grouping grouping);

    // Each gives a Qi rule to define before `extend` returns. It is run where an operand, or a
    // statement, starts with this token, and it must take that token itself.
    grammar::Rule<>& literal(TokenKind first);
    grammar::Rule<>& statement(TokenKind first);
    // One for those to call, which lives as long as they do.
    grammar::Rule<>& rule();

    // Passes run in order, on a script that has parsed, before it is checked.
    void pass(grammar::Pass pass);

    [[nodiscard]] const grammar::Additions& additions() const { return additions_; }

private:
    grammar::Roles& roles_of(TokenKind token);
    void require_free(TokenKind token, bool is_taken) const;
    grammar::Rule<>& start_rule(TokenKind first, grammar::HostRule grammar::Roles::* role);

    grammar::Additions additions_;
    std::vector<std::shared_ptr<grammar::Rule<>>> rules_;
};

// All that a rule is written with: `using namespace sasl::rules;`
namespace rules {

using namespace grammar::actions;
using namespace lexer::literals;
using grammar::ahead, grammar::any_token, grammar::expect, grammar::fail, grammar::here,
    grammar::token;
using grammar::ascend, grammar::descend, grammar::standard_rules;
using grammar::qi::_2, grammar::qi::_3, grammar::qi::_4, grammar::qi::_5, grammar::qi::_6;

template <auto function>
struct Build {
    Node* operator()(grammar::ParseState& parse, grammar::Cursor at, const auto&... parts) const {
        const Node* made = function(parse.builder().at(at->range()), parts...);
        return made != nullptr ? parse.builder().copy(*made) : nullptr;
    }
};

// The action that gives `function(builder, parts...)`, with the builder placed at the token `at`.
template <auto function>
auto make(const auto& at, const auto&... parts) {
    return _val = boost::phoenix::bind(Build<function>{}, state, at, parts...);
}

} // namespace rules

} // namespace sasl

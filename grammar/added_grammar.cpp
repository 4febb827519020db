// The rules that hand over to a host's additions. The other grammars come here only if there are
// some. rules.hpp says how to read it.
#include "grammar/additions.hpp"
#include "grammar/rules.hpp"

#include <stdexcept>

namespace sasl::grammar {
namespace {

const Roles& roles_of(const ParseState& state, Cursor token) {
    return state.additions().roles_of(token->kind);
}

// Takes nothing, and succeeds if the next token has this role.
auto ahead_is(auto Roles::* role) {
    return primitive([role](Cursor& cursor, ParseState& state) {
        return static_cast<bool>(roles_of(state, cursor).*role);
    });
}

bool binds(const ParseState& state, Cursor token, Precedence loosest) {
    return roles_of(state, token).precedence >= loosest;
}

Precedence right_precedence(const ParseState& state, Cursor token) {
    const Roles& roles = roles_of(state, token);
    return roles.grouping == Grouping::right ? roles.precedence : tighter_than(roles.precedence);
}

// Whatever an action made stands for all the text that it was made from. One that has reported an
// error need not make anything.
Node* accept(const ParseState& state, Range range, const Node* made) {
    const NodeBuilder build = state.builder().at(range);
    if (made == nullptr && build.diagnostics().empty())
        throw std::logic_error("an extension gave no node for '" + source::abbreviate(build.text())
                               + "', and reported no error");
    Node* node = made != nullptr ? build.copy(*made) : build.node(NodeKind::error, {});
    node->cover(range);
    return node;
}

Node* build_prefix(ParseState& state, Cursor token, const Node* operand) {
    const Range range{token->begin, operand->range.end};
    return accept(state, range, roles_of(state, token).prefix(state.builder().at(range), operand));
}

Node* build_binary(ParseState& state, Cursor token, const Node* left, const Node* right) {
    const Range range{left->range.begin, right->range.end, token->begin};
    const BinaryAction& action = roles_of(state, token).binary;
    return accept(state, range, action(state.builder().at(range), left, right));
}

// Runs the host's own Qi rule. A rule that took nothing could be run for ever, so it has failed.
auto host_rule(HostRule Roles::* role) {
    return primitive([role](Cursor& cursor, ParseState& state) {
        const Cursor first = cursor;
        const Node* made = (roles_of(state, first).*role)(cursor, state);
        if (cursor == first)
            throw SyntaxError{first + 1,
                              "the rest of " + state.additions().vocabulary.name_of(first->kind)};
        return accept(state, {first->begin, cursor[-1].end}, made);
    });
}

} // namespace

// clang-format off
void define_additions(Rules& r) {
    using namespace actions;
    using qi::_2, qi::_a, qi::_pass;
    const qi::_r2_type left;
    const qi::_r3_type loosest;

    r.added_binary =
        here()[_pass = call<&binds>(state, _1, loosest)] >> descend() >> any_token()[_a = _1]
        >> r.operation(state, call<&right_precedence>(state, _a))
               [_val = call<&build_binary>(state, _a, left, _1)]
        >> ascend();

    r.added_prefix =
        ahead_is(&Roles::prefix) >> descend()
        >> (any_token() >> r.operation(state, Precedence::power))
               [_val = call<&build_prefix>(state, _1, _2)]
        >> ascend();

    r.added_literal =
        ahead_is(&Roles::literal) >> descend() >> host_rule(&Roles::literal)[keep] >> ascend();

    r.added_statement =
        ahead_is(&Roles::statement) >> descend() >> host_rule(&Roles::statement)[keep] >> ascend();
}
// clang-format on

} // namespace sasl::grammar

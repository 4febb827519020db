// Checks statements, and follows which of them can be reached.
#include "semantic/checker.hpp"
#include "semantic/slips.hpp"

namespace sasl::semantic {

Statement& Checker::add_statement(Statement& block, Statement::Kind kind, Range range) {
    Statement* statement = program_.arena.build<Statement>([&] { return Statement{kind, range}; });
    block.body.append(program_.arena, statement);
    return *statement;
}

void Checker::add_expression(Statement& statement, Value expression) {
    statement.expressions.append(program_.arena, expression);
}

void Checker::add_evaluation(Statement& block, Value expression) {
    add_expression(add_statement(block, Statement::Kind::evaluate, expression->range), expression);
}

void Checker::check_statements(const Node& parent, Statement& block) {
    for (const Node* node : parent.children) check_statement(*node, block);
}

void Checker::check_statement(const Node& node, Statement& block) {
    attempt([&] {
        switch (node.kind) {
        case NodeKind::expression_statement: {
            const Value value = check(node[0]);
            slips::check_effect(report_, node[0], value, &node == script_.children.back(),
                                *function_->signature.result);
            return add_evaluation(block, value);
        }
        case NodeKind::declaration: return check_declaration(node, block);
        case NodeKind::function: return check_function_header(node);
        case NodeKind::block: return check_block(node, block);
        case NodeKind::if_statement: return check_if(node, block);
        case NodeKind::while_loop:
        case NodeKind::do_loop:
        case NodeKind::for_loop: return check_loop(node, block);
        case NodeKind::switch_statement: return check_switch(node, block);
        case NodeKind::break_statement:
        case NodeKind::continue_statement: return check_jump(node, block);
        case NodeKind::return_statement: return check_return(node, block);
        case NodeKind::result: return check_result(node, block);
        case NodeKind::case_label:
            report_.fail("misplaced-statement", node.range,
                         node.children.empty() ? "default" : "case", "directly inside a switch");
        default: return;
        }
    });
}

// Any statement, with a scope of its own.
void Checker::check_block(const Node& node, Statement& parent) {
    const Scopes::Block scope(scopes_);
    Statement& block = add_statement(parent, Statement::Kind::block, node.range);
    if (node.kind == NodeKind::block)
        check_statements(node, block);
    else
        check_statement(node, block);
}

// An error in a condition does not hide those in the statement that it guards.
Value Checker::check_condition_or_carry_on(const Node& node) {
    Value condition = nullptr;
    if (node.kind != NodeKind::empty)
        attempt([&] {
            condition = as_condition(check_value(node));
            slips::check_condition(report_, node);
        });
    return condition != nullptr ? condition : at(node).constant(true);
}

void Checker::check_if(const Node& node, Statement& block) {
    Statement& chain = add_statement(block, Statement::Kind::if_chain, node.range);
    const bool was_reachable = is_reachable_;
    const bool has_else = node.children.size() % 2 == 1;
    bool end_is_reachable = was_reachable && !has_else;
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        if (index % 2 == 0 && index + 1 < node.children.size()) {
            add_expression(chain, check_condition_or_carry_on(node[index]));
        } else {
            is_reachable_ = was_reachable;
            check_block(node[index], chain);
            end_is_reachable = end_is_reachable || is_reachable_;
        }
    }
    is_reachable_ = end_is_reachable;
    slips::check_body(report_, node, nullptr);
}

void Checker::check_loop(const Node& node, Statement& block) {
    const bool is_for = node.kind == NodeKind::for_loop;
    const bool is_do = node.kind == NodeKind::do_loop;
    const Scopes::Block scope(scopes_);
    Statement& outer = add_statement(block, Statement::Kind::block, node.range);
    if (is_for) check_statement(node[0], outer);

    Statement& loop =
        add_statement(outer, is_do ? Statement::Kind::do_loop : Statement::Kind::loop, node.range);
    const Value condition = check_condition_or_carry_on(node[is_for || is_do ? 1 : 0]);
    Value step = build_.nothing();
    if (is_for && node[2].kind != NodeKind::empty)
        attempt([&] {
            step = check(node[2]);
            slips::check_effect(report_, node[2], step, false, vm::void_type());
        });
    add_expression(loop, condition);
    add_expression(loop, step);

    const bool was_reachable = is_reachable_;
    breakables_.push_back({.is_loop = true});
    check_block(is_do ? node[0] : *node.children.back(), loop);
    const Breakable exits = breakables_.back();
    breakables_.pop_back();

    const bool is_tested = is_do ? is_reachable_ || exits.is_continued : was_reachable;
    const bool is_endless = condition->is_constant() && condition->value != 0;
    is_reachable_ = exits.is_broken || (is_tested && !is_endless);
    if (!is_do) slips::check_body(report_, node, condition);
}

void Checker::check_switch(const Node& node, Statement& block) {
    Statement& statement = add_statement(block, Statement::Kind::switch_on, node.range);
    Value value = at(node).constant(std::int64_t{});
    attempt([&] { value = check_integer(node[0], "the value of a switch"); });
    add_expression(statement, value);

    const Scopes::Block scope(scopes_);
    const bool was_reachable = std::exchange(is_reachable_, false);
    Labels labels;
    breakables_.push_back({.is_loop = false});
    for (const Node* child : node[1].children) {
        if (child->kind == NodeKind::case_label) {
            attempt([&] { check_label(*child, statement, labels); });
            is_reachable_ = was_reachable;
        } else {
            check_statement(*child, statement);
        }
    }
    is_reachable_ = is_reachable_ || breakables_.back().is_broken
                    || (was_reachable && !labels.contains(std::nullopt));
    breakables_.pop_back();
}

void Checker::check_label(const Node& node, Statement& statement, Labels& labels) {
    Statement& label = add_statement(statement, Statement::Kind::label, node.range);
    std::optional<Bits> bits;
    if (!node.children.empty()) {
        const Value value = check_as(node[0], *statement.expressions[0]->type);
        if (!value->is_constant()) report_.fail("not-constant", value->range, "a case");
        add_expression(label, value);
        bits = value->value;
    }
    if (const auto [first, is_new] = labels.emplace(bits, node.range); !is_new)
        abandon(report_.error("duplicate-case", node.range, bits ? "this case" : "a default")
                    .note(first->second, "the first is here"));
}

void Checker::check_jump(const Node& node, Statement& block) {
    const bool breaks = node.kind == NodeKind::break_statement;
    const auto target =
        std::find_if(breakables_.rbegin(), breakables_.rend(),
                     [&](const Breakable& outer) { return breaks || outer.is_loop; });
    if (target == breakables_.rend())
        report_.fail("misplaced-statement", node.range, breaks ? "break" : "continue",
                     breaks ? "inside a loop or a switch" : "inside a loop");
    (breaks ? target->is_broken : target->is_continued) |= is_reachable_;
    is_reachable_ = false;
    add_statement(block, breaks ? Statement::Kind::break_out : Statement::Kind::continue_on,
                  node.range);
}

void Checker::check_return(const Node& node, Statement& block) {
    if (function_ == &program_.functions.front())
        abandon(report_.error("misplaced-statement", node.range, "return", "inside a function")
                    .help("a script's result is its last expression, without a semicolon"));
    is_reachable_ = false;
    const vm::Signature& signature = function_->signature;
    const bool is_void = signature.result->kind == Type::Kind::nothing;
    Statement& statement = add_statement(block, Statement::Kind::return_from, node.range);
    if (node.children.empty()) {
        if (!is_void)
            report_.fail("return-needs-value", node.range, signature.name, *signature.result);
        return;
    }
    const Value value = is_void ? check(node[0]) : check_as(node[0], *signature.result);
    if (value->type != signature.result)
        report_.fail("return-has-value", value->range, signature.name);
    add_expression(statement, value);
}

void Checker::check_result(const Node& node, Statement& block) {
    const Type* required = environment_.result;
    const Value value =
        required != nullptr ? check_as(node[0], *required) : convert_.settle(check(node[0]));
    function_->signature.result = value->type;
    add_expression(add_statement(block, Statement::Kind::return_from, value->range), value);
}

} // namespace sasl::semantic

// Checks operators, assignments among them.
#include "grammar/operators.hpp"
#include "semantic/checker.hpp"
#include "vm/operations.hpp"
#include "vm/routines.hpp"

namespace sasl::semantic {
namespace {

using namespace lexer::literals;
using namespace vm::literals;
using grammar::Precedence;

lexer::TokenKind symbol_of(const Node& node) {
    return node.get(grammar::attribute::symbol);
}

Precedence precedence_of(const Node& node) {
    return grammar::operator_of(symbol_of(node)).precedence;
}

vm::Operation operation_of(const Node& node) {
    static constexpr auto by_token = [] {
        std::array<vm::Operation, lexer::token_table.size()> operations{};
        for (const grammar::Operator& row : grammar::operator_table)
            if (!row.operation.empty())
                operations.at(static_cast<std::size_t>(row.symbol)) =
                    vm::operation_named(row.operation);
        return operations;
    }();
    return by_token[static_cast<std::size_t>(symbol_of(node))];
}

bool repeats_a_lane(const Expression& shuffle) {
    unsigned seen = 0;
    for (unsigned lane = 0; lane < shuffle.type->lanes(); ++lane)
        seen |= 1U << vm::source_lane(shuffle.value, lane);
    return std::popcount(seen) != shuffle.type->lanes();
}

bool is_part(const Expression& expression) {
    return expression.kind == Kind::member || expression.kind == Kind::index
           || expression.kind == Kind::shuffle;
}

} // namespace

// `a + b + c + ...` is a tree as deep as the sum is long, so its left side is walked in a loop.
Value Checker::check_chain(const Node& node) {
    Few<const Node*> links;
    for (const Node* link = &node; link->kind == NodeKind::binary; link = link->children[0])
        links.push_back(link);

    Value value = check((*links.back())[0]);
    for (; !links.empty(); links.pop_back()) {
        const Node& link = *links.back();
        value = apply_infix(link, value, check(link[1]));
    }
    return value;
}

Value Checker::apply_infix(const Node& node, Value left, Value right) {
    at(node);
    const Precedence precedence = precedence_of(node);
    if (precedence == Precedence::comma) {
        const Value last = convert_.settle(right);
        return convert_.mark(build_.join(Kind::sequence, left, last), {.literal = right->literal});
    }
    if (precedence == Precedence::ordering && node[0].kind == NodeKind::binary
        && precedence_of(node[0]) == Precedence::ordering && !is_parenthesised(node[0]))
        report_.fail("chained-comparison", node.range, node[0].range, node[0][1].range,
                     definition_of(symbol_of(node)).name, node[1].range);
    if (!left->type->is_numeric() || !right->type->is_numeric())
        return apply_to_strings(node, left, right);
    if (precedence == Precedence::logical_and || precedence == Precedence::logical_or)
        return apply_logical(node, left, right);

    const vm::Operation operation = operation_of(node);
    if (left->is_exact() && right->is_exact()) return literals_.operate(operation, left, right);

    const vm::Domain domain = info_of(operation).domain;
    Meeting meeting = meet(std::array{left, right});
    if (!domain.has(Scalar::boolean)) meeting.require_at_least(Scalar::int32);
    if (meeting.type == nullptr || !domain.has(meeting.scalar)) refuse_operands(node, left, right);

    const bool shifts = operation == "shift_left"_op || operation == "shift_right"_op;
    if (shifts && !left->is_exact())
        meeting.type = &with_scalar(*meeting.type, std::max(left->type->scalar, Scalar::int32));
    left = convert_.implicit(left, *meeting.type);
    right = shifts ? convert_.cast(right, *meeting.type) : convert_.implicit(right, *meeting.type);
    return convert_.mark(build_.operate(operation, left, right), meeting);
}

Value Checker::apply_logical(const Node& node, Value left, Value right) {
    const Type* shape = meet(std::array{left, right}).type;
    if (shape == nullptr) refuse_operands(node, left, right);
    left = convert_.implicit(left, with_scalar(*shape, Scalar::boolean));
    right = convert_.implicit(right, *left->type);
    if (!shape->is_scalar()) return build_.operate(operation_of(node), left, right);
    return build_.join(symbol_of(node) == "&&"_token ? Kind::all_of : Kind::any_of, left, right);
}

Value Checker::apply_to_strings(const Node& node, Value left, Value right) {
    const vm::Operation operation = operation_of(node);
    if (left->type != &vm::string_type() || right->type != &vm::string_type()
        || (operation != "add"_op && !is_comparison(operation)))
        refuse_operands(node, left, right);
    if (operation == "add"_op) return build_.join(Kind::concatenate, left, right);
    const Value order =
        build_.call("compare"_routine, vm::numeric_type(Scalar::int32), {left, right});
    return build_.operate(operation, order, build_.constant(0));
}

void Checker::refuse_operands(const Node& node, Value left, Value right) const {
    for (const Value operand : {left, right})
        if (operand->type->kind == Type::Kind::nothing) report_.fail("no-value", operand->range);
    const std::string_view symbol = definition_of(symbol_of(node)).name;
    const bool are_numbers = left->type->is_numeric() && right->type->is_numeric();
    if (symbol.starts_with('^') && are_numbers && is_floating(meet(std::array{left, right}).scalar))
        report_.fail("xor-on-floating-point", node.range, node[0].range, node[1].range);

    lexer::Diagnostic& error =
        report_.error("bad-operands", node.range, symbol == "?" ? "?:" : symbol,
                      natural_type(*left), natural_type(*right));
    if (symbol.starts_with('+')
        && (left->type == &vm::string_type() || right->type == &vm::string_type()))
        error.help("str(x) gives the text of any value");
    if (left->kind == Kind::byte && right->type == &vm::string_type())
        error.help("s[i] is a byte, so compare it with one, such as \"a\"[0]");
    if (symbol.starts_with('*') && are_numbers
        && (left->type->is_matrix() || right->type->is_matrix()))
        error.help("'*' works per component; mul(a, b) is the matrix product");
    abandon(error);
}

Value Checker::apply_unary(const Node& node, Value operand) {
    const lexer::TokenKind symbol = symbol_of(node);
    if (symbol == "++"_token || symbol == "--"_token) return increment(node, operand);
    const Type& type = *operand->type;
    if (!type.is_numeric() || (symbol == "~"_token && is_floating(type.scalar)))
        report_.fail("bad-operand", node.range, definition_of(symbol).name, type);

    at(node);
    if (symbol == "!"_token)
        return build_.operate("not"_op,
                              convert_.implicit(operand, with_scalar(type, Scalar::boolean)));
    const vm::Operation operation = symbol == "-"_token ? "negate"_op : "complement"_op;
    if (operand->is_exact())
        return symbol == "+"_token ? operand : literals_.operate(operation, operand, operand);

    Meeting meeting = meet({&operand, 1});
    meeting.require_at_least(Scalar::int32);
    operand = convert_.implicit(operand, *meeting.type);
    return convert_.mark(symbol == "+"_token ? operand : build_.operate(operation, operand),
                         meeting);
}

Value Checker::increment(const Node& node, Value target) {
    require_assignable(node[0], target);
    const Type& type = *target->type;
    if (!type.is_numeric() || type.scalar == Scalar::boolean)
        report_.fail("bad-operand", node.range, definition_of(symbol_of(node)).name, type);

    const Value previous = at(node).make(Kind::previous, type);
    const Value one = build_.convert(build_.constant(1), type);
    Expression* assignment = build_.assign(
        target,
        build_.operate(symbol_of(node) == "++"_token ? "add"_op : "subtract"_op, previous, one));
    assignment->uses_previous = true;
    assignment->value = node.kind == NodeKind::postfix ? 1 : 0;
    return assignment;
}

Value Checker::check_assignment(const Node& node) {
    const Value target = check_value(node[0]);
    require_assignable(node[0], target);
    const Type& type = *target->type;
    const bool is_compound = symbol_of(node) != "="_token;
    const Value right = is_compound ? check_value(node[1]) : check_as(node[1], type);

    const Value previous = at(node).make(Kind::previous, type);
    Value value = is_compound ? convert_.implicit(apply_infix(node, previous, right), type) : right;
    // `s = s + piece` is `s += piece`, which can append in place.
    if (!is_compound && value->kind == Kind::concatenate && target->kind == Kind::variable
        && (*value)[0].kind == Kind::variable && (*value)[0].variable == target->variable) {
        value = previous;
        for (const Value piece : right->operands.view().subspan(1))
            value = build_.join(Kind::concatenate, value, piece);
    }
    Expression* assignment = build_.assign(target, value);
    assignment->uses_previous = value != right;
    return assignment;
}

void Checker::require_assignable(const Node& node, Value target) const {
    require_changeable(target);
    if (target->kind == Kind::byte) report_.fail("assigns-string", node.range);
    if (target->kind == Kind::shuffle && repeats_a_lane(*target))
        report_.fail("repeated-component", node.range);

    // Only a whole swizzle can be written: a part of one has no address.
    Value root = target->kind == Kind::shuffle ? target->operands[0] : target;
    while (root->kind == Kind::member || root->kind == Kind::index) root = root->operands[0];
    const Node* written = &node;
    while (written->kind == NodeKind::member || written->kind == NodeKind::index)
        written = written->children[0];

    if (root->kind == Kind::element && node.kind >= NodeKind::member) return;
    if (root->kind != Kind::variable || written->kind != NodeKind::name)
        report_.fail("not-assignable", node.range);
    root->variable->is_assigned = true;
}

void Checker::require_changeable(Value target) const {
    Value root = target;
    while (is_part(*root) || root->kind == Kind::element) root = root->operands[0];
    if (root->variable != nullptr && root->variable->is_const)
        abandon(report_.error("assigns-constant", target->range, root->variable->name)
                    .note(root->variable->range, "it is declared here"));
}

} // namespace sasl::semantic

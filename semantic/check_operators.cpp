// Checks operators, assignments among them.
#include "semantic/checker.hpp"
#include "semantic/dialogue.hpp"
#include "semantic/divisions.hpp"
#include "semantic/mixed_signs.hpp"
#include "semantic/slips.hpp"
#include "vm/operations.hpp"
#include "vm/routines.hpp"

namespace sasl::semantic {
namespace {

using namespace vm::literals;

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

// The variable, if any, through which this part or element is reached.
const Variable* holder_of(Value place) {
    while (place->is_part() || place->kind == Kind::element) place = place->operands[0];
    return place->variable;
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
        if (symbol_of(link) == ","_token) slips::check_comma(report_, links, value);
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
    if (precedence == Precedence::ordering) slips::check_ordering(report_, node);
    if (!left->type->is_numeric() || !right->type->is_numeric())
        return apply_to_strings(node, left, right);
    if (precedence == Precedence::logical_and || precedence == Precedence::logical_or)
        return apply_logical(node, left, right);
    if (precedence >= Precedence::bit_or && precedence <= Precedence::bit_and)
        slips::check_bit_operator(report_, node, left, right);

    if (left->division != nullptr || right->division != nullptr) {
        const auto is_real = [](Value value) {
            return is_floating(value->type->scalar) && !is_fraction(*value);
        };
        const vm::Operation operation = operation_of(node);
        const bool needs_integers =
            operation == "remainder"_op || !info_of(operation).domain.has(Scalar::float64);
        if (needs_integers && !is_real(left) && !is_real(right)) {
            left = convert_.truncate(left);
            right = convert_.truncate(right);
        }
    }
    return left->is_exact() && right->is_exact() ? apply_to_literals(node, left, right)
                                                 : apply_to_numbers(node, left, right);
}

Value Checker::apply_to_literals(const Node& node, Value left, Value right) {
    const vm::Operation operation = operation_of(node);
    if (operation == "pow"_op) {
        const Value power = literals_.power(left, right);
        return power != nullptr ? power : apply_to_numbers(node, left, right);
    }
    const Value whole = literals_.operate(operation, left, right);
    if (operation != "divide"_op || exact_value(*left) % exact_value(*right) == 0) return whole;
    const Type& real = vm::numeric_type(Scalar::float64);
    const Value fraction =
        build_.operate(operation, build_.convert(left, real), build_.convert(right, real));
    return note_division(build_, node, fraction, whole);
}

Value Checker::apply_to_numbers(const Node& node, Value left, Value right) {
    const vm::Operation operation = operation_of(node);
    const vm::Domain domain = info_of(operation).domain;
    const std::array operands{left, right};
    Meeting meeting = meet(operands);
    if (!domain.has(Scalar::boolean)) meeting.require_at_least(Scalar::int32);
    if (operation == "pow"_op) meeting.require_floating();
    if (meeting.type == nullptr || !domain.has(meeting.scalar)) refuse_operands(node, left, right);
    if (is_comparison(operation) && loses_sign(operands, meeting.scalar))
        return compare_by_value(build_, convert_, operation, operands, *meeting.type);

    const bool shifts = operation == "shift_left"_op || operation == "shift_right"_op;
    if (shifts && !left->is_exact())
        meeting.type = &with_scalar(*meeting.type, std::max(left->type->scalar, Scalar::int32));
    const Value first = convert_.implicit(left, *meeting.type);
    const Value second =
        shifts ? convert_.cast(right, *meeting.type) : convert_.implicit(right, *meeting.type);
    const Value result = convert_.mark(build_.operate(operation, first, second), meeting);

    const bool divides = operation == "divide"_op && is_integer(meeting.scalar);
    if ((left->division != nullptr || right->division != nullptr)
        && (divides || operation == "add"_op || operation == "subtract"_op
            || operation == "multiply"_op))
        return follow_quotient(build_, result, {left, right});
    if (!divides || node.kind != NodeKind::binary) return result;
    const bool is_whole =
        result->kind == Kind::constant && exact_value(*first) % exact_value(*second) == 0;
    return is_whole ? result : note_division(build_, node, result);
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
        slips::refuse_xor(report_, node, left, right);

    source::Diagnostic& error =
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
    if (symbol == "~"_token) operand = convert_.truncate(operand);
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
    const Value result =
        convert_.mark(symbol == "+"_token ? operand : build_.operate(operation, operand), meeting);
    return symbol == "~"_token ? result : follow_quotient(build_, result, {operand});
}

Value Checker::increment(const Node& node, Value target) {
    require_assignable(node, node[0], target);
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
    require_assignable(node, node[0], target);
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

void Checker::require_assignable(const Node& change, const Node& node, Value target) const {
    require_changeable(target);
    // At the prompt, an input is a variable like any other.
    if (const Variable* variable = holder_of(target); variable != nullptr && variable->is_undeclared
                                                      && script_.get(dialogue_attribute) == nullptr)
        slips::refuse_change_of_input(report_, change, *variable);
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
    if (const Variable* variable = holder_of(target); variable != nullptr && variable->is_const)
        abandon(report_.error("assigns-constant", target->range, variable->name)
                    .note(variable->range, "it is declared here"));
}

} // namespace sasl::semantic

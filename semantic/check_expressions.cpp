// Checks expressions, other than operators and calls.
#include "semantic/checker.hpp"
#include "semantic/divisions.hpp"

#include <algorithm>

namespace sasl::semantic {
namespace {

using LaneNumbers = std::vector<unsigned>;

// `zyx` or `bgr`. Empty unless the vector has each of them.
LaneNumbers vector_lanes(std::string_view letters, const Type& type) {
    for (const std::string_view alphabet : {"xyzw", "rgba"}) {
        if (letters.find_first_not_of(alphabet.substr(0, type.columns)) != std::string_view::npos)
            continue;
        LaneNumbers lanes;
        for (const char letter : letters)
            lanes.push_back(static_cast<unsigned>(alphabet.find(letter)));
        return lanes;
    }
    return {};
}

// `_m00_m11`, which counts from zero, or `_11_22`.
LaneNumbers matrix_lanes(std::string_view names, const Type& type) {
    const std::string_view prefix = names.starts_with("_m") ? "_m" : "_";
    const char first = prefix == "_m" ? '0' : '1';
    LaneNumbers lanes;
    for (; !names.empty(); names.remove_prefix(prefix.size() + 2)) {
        if (!names.starts_with(prefix) || names.size() < prefix.size() + 2) return {};
        const auto row = static_cast<unsigned>(names[prefix.size()] - first);
        const auto column = static_cast<unsigned>(names[prefix.size() + 1] - first);
        if (row >= type.rows || column >= type.columns) return {};
        lanes.push_back(row * type.columns + column);
    }
    return lanes;
}

} // namespace

Value Checker::check(const Node& node) {
    switch (node.kind) {
    case NodeKind::name: return check_name(node);
    case NodeKind::binary: return check_chain(node);
    case NodeKind::assignment: return check_assignment(node);
    case NodeKind::conditional: return check_conditional(node);
    case NodeKind::call: return check_call(node);
    case NodeKind::prefix: return apply_unary(node, check_value(node[0]));
    case NodeKind::cast: {
        const Type& type = check_value_type(node[0]);
        if (node[1].kind == NodeKind::braces) return check_braces(node[1], type);
        const Value operand = check_value(node[1]);
        return construct(node, type, {&operand, 1});
    }
    case NodeKind::postfix:
    case NodeKind::member:
    case NodeKind::index: {
        const Nesting nesting(*this, node.range);
        const Value operand = check_value(node[0]);
        if (node.kind == NodeKind::postfix) return increment(node, operand);
        if (node.kind == NodeKind::member) return member_of(node, operand);
        return index_into(node, operand, check_integer(node[1], "an index"));
    }
    default: return check_leaf(node);
    }
}

Value Checker::check_leaf(const Node& node) {
    at(node);
    switch (node.kind) {
    case NodeKind::integer: return literals_.integer(text_of(node));
    case NodeKind::floating: return literals_.floating(text_of(node));
    case NodeKind::string: return literals_.string(text_of(node));
    case NodeKind::boolean: return build_.constant(text_of(node) == "true");
    default: report_.fail("braces-without-type", node.range);
    }
}

Value Checker::check_value(const Node& node) {
    const Value value = check(node);
    if (value->type->kind == Type::Kind::nothing) report_.fail("no-value", node.range);
    return value;
}

Value Checker::check_integer(const Node& node, std::string_view what) {
    const Value value = convert_.truncate(check_value(node));
    const Type& type = natural_type(*value);
    if (!type.is_scalar() || is_floating(type.scalar))
        report_.fail("not-an-integer", node.range, what, type);
    return convert_.implicit(value, vm::numeric_type(std::max(type.scalar, Scalar::int32)));
}

Value Checker::as_condition(Value value) {
    if (value->type->is_numeric() && !value->type->is_scalar())
        report_.fail("vector-condition", value->range, *value->type, value->range);
    return convert_.implicit(value, vm::numeric_type(Scalar::boolean));
}

Value Checker::check_conditional(const Node& node) {
    const Value condition = check_value(node[0]);
    const Value if_true = check(node[1]);
    return choose(node, condition, if_true, check(node[2]));
}

Value Checker::choose(const Node& node, Value condition, Value if_true, Value if_false) {
    at(node);
    if (!if_true->type->is_numeric() || !if_false->type->is_numeric()) {
        if (if_true->type != if_false->type) refuse_operands(node, if_true, if_false);
        return build_.conditional(as_condition(condition), if_true, if_false);
    }
    const Meeting meeting = meet(std::array{if_true, if_false});
    if (meeting.type == nullptr) refuse_operands(node, if_true, if_false);
    if (condition->type->lanes() == 1) {
        const Value test = as_condition(condition);
        const Value first = convert_.implicit(if_true, *meeting.type);
        const Value second = convert_.implicit(if_false, *meeting.type);
        const Value chosen = convert_.mark(build_.conditional(test, first, second), meeting);
        return follow_quotient(build_, chosen, {if_true, if_false});
    }

    const Type* shape = meet(std::array{condition, if_true, if_false}).type;
    if (shape == nullptr)
        refuse_operands(node, condition, if_true->type->is_scalar() ? if_false : if_true);
    const Value tests = convert_.implicit(condition, with_scalar(*shape, Scalar::boolean));
    const Value first = convert_.implicit(if_true, with_scalar(*shape, meeting.scalar));
    const Value second = convert_.implicit(if_false, *first->type);
    return convert_.mark(build_.select(tests, first, second), meeting);
}

Value Checker::member_of(const Node& node, Value whole) {
    const Type& type = *whole->type;
    if (type.is_numeric()) return swizzle(node, whole);
    const std::string_view name = text_of(node);
    const auto field = std::ranges::find(type.fields, name, &vm::Field::name);
    if (field != type.fields.end()) return at(node).member(whole, *field->type, field->offset);

    source::Diagnostic& error = report_.error("unknown-field", name_range(node), type, name);
    std::vector<std::string_view> names;
    for (const vm::Field& other : type.fields) names.emplace_back(other.name);
    if (type.kind == Type::Kind::structure)
        suggest(error, name, names);
    else
        error.help("len(x) gives the length of an array, a list or a string");
    abandon(error);
}

Value Checker::swizzle(const Node& node, Value vector) {
    const Type& type = natural_type(*vector);
    const std::string_view name = text_of(node);
    const LaneNumbers lanes =
        type.is_matrix() ? matrix_lanes(name, type) : vector_lanes(name, type);
    if (lanes.empty() || lanes.size() > 4) {
        const auto first = [&](const char* letters) { return std::string(letters, type.columns); };
        abandon(report_.error("bad-swizzle", name_range(node), type, name)
                    .help(type.is_matrix()
                              ? "write m[row][column], or _m00 and the like"
                              : "use up to four of " + first("xyzw") + ", or of " + first("rgba")));
    }
    const Type& result = vm::numeric_type(type.scalar, 1, static_cast<unsigned>(lanes.size()));
    const Value source = convert_.settle(vector);
    Expression* picked = build_.copy(at(node).shuffle(source, result, lanes), Literal::no);
    picked->is_swizzle = lanes.size() > 1;
    return follow_quotient(build_, convert_.mark(picked, {.literal = vector->literal}), {vector});
}

Value Checker::index_into(const Node& node, Value whole, Value index) {
    const Type& type = *whole->type;
    at(node);
    if (type.kind == Type::Kind::list)
        return build_.make(Kind::element, *type.element, {whole, index});
    if (type.kind == Type::Kind::string)
        return build_.make(Kind::byte, vm::numeric_type(Scalar::int32), {whole, index});
    if (type.is_scalar() || type.kind == Type::Kind::structure)
        report_.fail("not-indexable", node.range, natural_type(*whole));

    const Type& part = type.is_numeric()
                           ? vm::numeric_type(type.scalar, 1, type.is_matrix() ? type.columns : 1)
                           : *type.element;
    const Meeting as_whole{.literal = whole->literal};
    if (!index->is_constant())
        return convert_.mark(build_.make(Kind::index, part, {whole, index}), as_whole);

    if (exact_value(*index) < 0 || exact_value(*index) >= type.size / part.size)
        report_.fail("index-out-of-range", index->range, exact_text(*index), type);
    const auto number = static_cast<unsigned>(index->value);
    if (!type.is_numeric()) return build_.member(whole, part, number * part.size);
    return convert_.mark(type.is_matrix() ? build_.row(whole, number) : build_.lane(whole, number),
                         as_whole);
}

} // namespace sasl::semantic

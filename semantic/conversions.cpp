#include "semantic/conversions.hpp"

#include "semantic/literals.hpp"
#include "vm/routines.hpp"

#include <algorithm>

namespace sasl::semantic {
namespace {

using namespace vm::literals;

constexpr unsigned downward_cost = 10;
constexpr unsigned spreading_cost = 100;

std::optional<unsigned> cost_between(Scalar from, Scalar to) {
    const auto higher = static_cast<unsigned>(std::max(from, to));
    const auto lower = static_cast<unsigned>(std::min(from, to));
    if (to >= from) return higher - lower;
    const bool same_width = is_integer(from) && size_of(from) == size_of(to);
    if (to == Scalar::boolean || to == Scalar::float32 || same_width)
        return downward_cost + higher - lower;
    return std::nullopt;
}

bool literal_takes(const Expression& value, Scalar scalar) {
    if (value.literal == Literal::no || scalar == Scalar::boolean) return false;
    return is_floating(scalar) || (value.is_exact() && fits(exact_value(value), scalar));
}

bool can_reshape(const Type& from, const Type& to) {
    if (from.is_scalar() || to.is_scalar()) return true;
    if (from.is_matrix() != to.is_matrix()) return from.lanes() == to.lanes();
    return to.rows <= from.rows && to.columns <= from.columns;
}

} // namespace

const Type& natural_type(const Expression& value) {
    if (!value.is_exact()) return *value.type;
    const Exact number = exact_value(value);
    if (fits(number, Scalar::int32)) return vm::numeric_type(Scalar::int32);
    if (value.literal == Literal::hexadecimal && fits(number, Scalar::uint32))
        return vm::numeric_type(Scalar::uint32);
    return *value.type;
}

void Meeting::require_at_least(Scalar lowest) {
    scalar = std::max(scalar, lowest);
    if (type != nullptr) type = &with_scalar(*type, scalar);
}

void Meeting::require_floating() {
    if (is_floating(scalar)) return;
    require_at_least(Scalar::float64);
    literal = Literal::floating;
}

Meeting meet(Values operands) {
    const Type* type = operands[0]->type;
    Scalar typed{};
    for (const Value operand : operands) {
        const Type& shape = *operand->type;
        if (operand->literal == Literal::no) typed = std::max(typed, shape.scalar);
        if (type == nullptr || shape.is_scalar()) continue;
        const bool agrees = type->rows == shape.rows && type->columns == shape.columns;
        type = agrees || type->is_scalar() ? &shape : nullptr;
    }
    Scalar scalar = typed;
    Literal literal = Literal::no;
    for (const Value operand : operands) {
        if (operand->literal == Literal::no || literal_takes(*operand, typed)) continue;
        scalar = std::max(scalar, natural_type(*operand).scalar);
        if (operand->literal == Literal::floating) literal = Literal::floating;
    }
    return {type != nullptr ? &with_scalar(*type, scalar) : nullptr, scalar, literal};
}

std::optional<Cost> cost_of(const Expression& value, const Type& type) {
    const Type& from = natural_type(value);
    if (&from == &type) return Cost{};
    if (!from.is_numeric() || !type.is_numeric()) return std::nullopt;
    const bool spreads = from.rows != type.rows || from.columns != type.columns;
    if (spreads && !from.is_scalar()) return std::nullopt;

    const unsigned shape_cost = spreads ? spreading_cost : 0;
    const auto cost = cost_between(from.scalar, type.scalar);
    if (literal_takes(value, type.scalar)) return Cost{shape_cost, cost.value_or(downward_cost)};
    if (!cost) return std::nullopt;
    return Cost{shape_cost + *cost};
}

Value Conversions::unchecked(Value value, const Type& type) {
    if (value->literal == Literal::no && value->type == &type) return value;
    // The result stands where its operand did.
    const Range range = build_.range();
    build_.at(value->range);
    Value result = build_.convert(value, type);
    if (result->is_exact()) result = build_.constant(type.scalar, result->value);
    if (result->literal != Literal::no) result = build_.copy(result, Literal::no);
    build_.at(range);
    return result;
}

void Conversions::check_remainder(const Expression& value, Scalar scalar) const {
    if (!value.is_exact() || !is_floating(scalar)) return;
    if (const Value division = lossy_division_behind(value))
        report_.fail("dropped-remainder", division->range, division->range,
                     exact_text((*division)[0]) + ".0 / " + exact_text((*division)[1]));
}

void Conversions::refuse(const Expression& value, const Type& type) const {
    const Type& from = natural_type(value);
    if (from.kind == Type::Kind::nothing) report_.fail("no-value", value.range);
    if (value.is_exact() && type.is_numeric())
        report_.fail("literal-does-not-fit", value.range, exact_text(value), type.scalar);
    if (from.is_numeric() && type.is_numeric() && can_reshape(from, type))
        report_.fail("needs-cast", value.range, from, type);

    lexer::Diagnostic& error = report_.error("no-conversion", value.range, from, type);
    if (type.kind == Type::Kind::string) error.help("str(x) gives the text of any value");
    if (from.kind == Type::Kind::string && type.is_scalar() && type.scalar != Scalar::boolean)
        error.help("int(s) and double(s) read a number from a string");
    abandon(error);
}

Value Conversions::implicit(Value value, const Type& type) {
    if (value->type == &type && value->literal == Literal::no) return value;
    if (!cost_of(*value, type)) refuse(*value, type);
    check_remainder(*value, type.scalar);
    return unchecked(value, type);
}

Value Conversions::cast(Value value, const Type& type) {
    const Type& from = *value->type;
    if (from.is_numeric() && type.is_numeric() && can_reshape(from, type))
        return unchecked(value, type);
    if (type.is_aggregate() && value->kind == Kind::constant && value->value == 0)
        return build_.zero(type);
    if (from.kind == Type::Kind::string && type.is_scalar() && type.scalar != Scalar::boolean) {
        Variable* number = build_.make_variable("", type);
        const std::array steps{
            build_.define(number, build_.zero(type)),
            build_.call("parse"_routine, vm::void_type(), {build_.read(number), value})};
        return build_.after(steps, build_.read(number));
    }
    return implicit(value, type);
}

Value Conversions::component(Value value, Scalar scalar) {
    if (!value->type->is_numeric()) refuse(*value, vm::numeric_type(scalar));
    check_remainder(*value, scalar);
    return unchecked(value, with_scalar(*value->type, scalar));
}

Value Conversions::mark(Value result, const Meeting& meeting) {
    const bool is_literal = meeting.literal == Literal::floating && result->type->is_numeric()
                            && result->type->scalar == Scalar::float64;
    const Literal literal = is_literal ? Literal::floating : Literal::no;
    return result->literal == literal ? result : build_.copy(result, literal);
}

} // namespace sasl::semantic

#include "semantic/simplify/expressions.hpp"

#include "semantic/builtins.hpp"
#include "vm/operations.hpp"
#include "vm/routines.hpp"

#include <algorithm>

namespace sasl::semantic {
namespace {

using namespace vm::literals;

// Its length is known, and finding it can neither fail nor have effects.
bool is_fixed_array(Typed term) {
    if (term->type->kind != Type::Kind::array) return false;
    while (term->kind == Term::Kind::field) term = term->operands[0];
    return term->kind == Term::Kind::variable;
}

Value pick_lanes(Builder& build, const Term& term, Value vector) {
    Few<unsigned, vm::max_lanes> lanes;
    for (unsigned lane = 0; lane < term.type->lanes(); ++lane)
        lanes.push_back(vm::source_lane(term.value, lane));
    const Value picked = build.shuffle(vector, *term.type, {lanes.data(), lanes.size()});
    if (term.kind != Term::Kind::swizzle || lanes.size() == 1) return picked;
    Expression* swizzle = build.copy(picked);
    swizzle->is_swizzle = true;
    return swizzle;
}

Value parse_number(Builder& build, const Type& type, Value text) {
    Variable* number = build.make_variable("", type);
    const std::array steps{
        build.define(number, build.zero(type)),
        build.call("parse"_routine, vm::void_type(), {build.read(number), text})};
    return build.after(steps, build.read(number));
}

// As the numbers that they are, where C would take -1 for four billion.
Value compare_signs(Builder& build, vm::Operation comparison, Values operands, const Type& shape) {
    const auto compare_as = [&](Scalar scalar, Values pair) {
        const Value left = build.convert(pair[0], with_scalar(shape, scalar));
        return build.operate(comparison, left, build.convert(pair[1], *left->type));
    };
    const std::size_t signed_side = is_signed(operands[0]->type->scalar) ? 0 : 1;
    const Scalar signed_scalar = operands[signed_side]->type->scalar;
    const Expression& other = *operands[1 - signed_side];
    if (other.is_small_constant() && size_of(signed_scalar) == size_of(other.type->scalar))
        return compare_as(signed_scalar, operands);
    if (other.type->scalar != Scalar::uint64) return compare_as(Scalar::int64, operands);

    // No type holds both, so a negative value is found first: it is below every unsigned one.
    std::vector<Value> steps;
    const std::vector<Value> shared = build.share_all(operands, steps);
    const Value wide = build.convert(shared[signed_side], with_scalar(shape, Scalar::int64));
    const bool holds_if_negative =
        *evaluate(comparison, Scalar::int32, signed_side, 1 - signed_side) != 0;
    const Value sign_test = build.operate(holds_if_negative ? "less"_op : "greater_equal"_op, wide,
                                          build.zero(*wide->type));
    return build.after(steps, build.operate(holds_if_negative ? "or"_op : "and"_op, sign_test,
                                            compare_as(Scalar::uint64, shared)));
}

} // namespace

Value fold(Program& program, const Term& term) {
    const Value first = term[0].constant;
    if (first != nullptr && term.kind == Term::Kind::conditional)
        return term[first->value != 0 ? 1 : 2].constant;
    if (first != nullptr
        && term.kind == (first->value != 0 ? Term::Kind::either : Term::Kind::both))
        return first;
    const auto is_known = [](Typed operand) { return operand->constant != nullptr; };
    const bool is_length = term.kind == Term::Kind::expansion && is_fixed_array(term.operands[0]);
    if (term.has_effects || !(is_length || std::ranges::all_of(term.operands, is_known)))
        return nullptr;
    const Value value = Simplifier(program).simplify(&term);
    return value->is_constant() ? value : nullptr;
}

// The first operands of a long sum lead as deep as it is long, so they are followed in a loop.
Value Simplifier::simplify(Typed term) {
    Few<Typed, 8> chain;
    for (; term->constant == nullptr && !term->operands.empty(); term = term->operands[0])
        chain.push_back(term);

    Value value = term->constant;
    if (value == nullptr)
        value = combine(*term, {});
    else if (const Range range = call_.value_or(term->range); value->range != range)
        value = build_.at(range).copy(value);

    for (Few<Value> operands; !chain.empty(); chain.pop_back()) {
        operands.clear();
        operands.push_back(value);
        for (const Typed operand : chain.back()->operands.subspan(1))
            operands.push_back(simplify(operand));
        value = combine(*chain.back(), operands);
    }
    return value;
}

Value Simplifier::combine(const Term& term, Values operands) {
    const Type& type = *term.type;
    const auto operation = [&] { return static_cast<vm::Operation>(term.value); };
    build_.at(call_.value_or(term.range));
    switch (term.kind) {
    case Term::Kind::text: return build_.make(Kind::text, type, {}, term.value);
    case Term::Kind::variable:
        return term.symbol->value != nullptr ? term.symbol->value
                                             : build_.read(variable_of(*term.symbol));
    case Term::Kind::compose: return build_.compose(type, operands);
    case Term::Kind::convert:
    case Term::Kind::cast: return build_.convert(operands[0], type);
    case Term::Kind::parse: return parse_number(build_, type, operands[0]);
    case Term::Kind::field: return build_.member(operands[0], type, term.value);
    case Term::Kind::swizzle:
    case Term::Kind::pick: return pick_lanes(build_, term, operands[0]);
    case Term::Kind::index: return build_.make(Kind::index, type, operands);
    case Term::Kind::element: return build_.make(Kind::element, type, operands);
    case Term::Kind::byte: return build_.make(Kind::byte, type, operands);
    case Term::Kind::operate:
        return build_.operate(operation(), operands[0],
                              operands.size() > 1 ? operands[1] : nullptr);
    case Term::Kind::compare_signs: return compare_signs(build_, operation(), operands, type);
    case Term::Kind::compare_texts:
        return build_.operate(operation(),
                              build_.call("compare"_routine, vm::numeric_type(Scalar::int32),
                                          {operands[0], operands[1]}),
                              build_.constant(0));
    case Term::Kind::concatenate: return build_.join(Kind::concatenate, operands[0], operands[1]);
    case Term::Kind::both: return build_.join(Kind::all_of, operands[0], operands[1]);
    case Term::Kind::either: return build_.join(Kind::any_of, operands[0], operands[1]);
    case Term::Kind::sequence: return build_.join(Kind::sequence, operands[0], operands[1]);
    case Term::Kind::conditional: return build_.conditional(operands[0], operands[1], operands[2]);
    case Term::Kind::select: return build_.select(operands[0], operands[1], operands[2]);
    case Term::Kind::assign:
    case Term::Kind::update: return assign(term, operands[0], operands[1]);
    case Term::Kind::previous: return build_.make(Kind::previous, type);
    case Term::Kind::call: return call(term, operands);
    case Term::Kind::expansion: return term.expand({build_, type, operands});
    case Term::Kind::formula: return inline_formula(*term.instance, operands);
    case Term::Kind::constant:
    case Term::Kind::error: break;
    }
    throw std::logic_error("a term with an error cannot be simplified");
}

Variable* Simplifier::variable_of(Symbol& symbol) {
    if (symbol.variable == nullptr) {
        symbol.variable =
            Builder(program_).at(symbol.range).make_variable(symbol.name, *symbol.type);
        symbol.variable->symbol = &symbol;
    }
    return symbol.variable;
}

Value Simplifier::assign(const Term& term, Value target, Value value) {
    const bool appends = value->kind == Kind::concatenate && target->kind == Kind::variable
                         && (*value)[0].kind == Kind::variable
                         && (*value)[0].variable == target->variable;
    if (appends) {
        const Values pieces = value->operands.view().subspan(1);
        value = build_.make(Kind::previous, *target->type);
        for (const Value piece : pieces) value = build_.join(Kind::concatenate, value, piece);
    }
    Expression* assignment = build_.assign(target, value);
    assignment->uses_previous = appends || term.kind == Term::Kind::update;
    assignment->value = term.value;
    return assignment;
}

Value Simplifier::call(const Term& term, Values arguments) {
    Overload& function = *term.function;
    const vm::Signature& signature = *function.signature;
    const bool is_hosts = function.node == nullptr;
    if (is_hosts && !function.import) {
        function.import = program_.hosts.size();
        program_.hosts.push_back({signature, signature.convention(), function.number});
    }
    Expression* made = build_.make(is_hosts ? Kind::call_host : Kind::call, *term.type, arguments,
                                   function.import.value_or(function.number));
    made->has_effects = true;
    for (const Typed value :
         function.defaults.view().last(signature.parameters.size() - arguments.size()))
        build_.add(*made, simplify(value));
    return made;
}

// Each argument is evaluated once, and in its turn, however the formula uses it.
Value Simplifier::inline_formula(const Instance& formula, Values arguments) {
    std::vector<Value> steps;
    const std::vector<Value> shared = build_.share_all(arguments, steps);
    for (Symbol* parameter : formula.parameters)
        parameter->value = shared[static_cast<std::size_t>(parameter->id)];
    Simplifier inside(program_, build_.range());
    for (const auto& [local, term] : formula.locals)
        local->value = build_.share(inside.simplify(term), steps);
    return build_.after(steps, inside.simplify(formula.result));
}

} // namespace sasl::semantic

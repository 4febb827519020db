#include "semantic/mixed_signs.hpp"

#include "semantic/literals.hpp"
#include "semantic/syntax.hpp"
#include "vm/operations.hpp"

#include <fmt/format.h>

namespace sasl::semantic {
namespace {

using namespace vm::literals;

bool is_unsigned(Scalar scalar) {
    return is_integer(scalar) && !is_signed(scalar);
}

// Whether the highest bit is known to be clear in each lane.
bool is_small_constant(Value value) {
    if (!value->is_constant()) return false;
    Bits bits = 0;
    for (unsigned lane = 0; lane < value->type->lanes(); ++lane) bits |= value->lane(lane);
    return bits >> (8 * size_of(value->type->scalar) - 1) == 0;
}

bool may_be_negative(Value value) {
    return is_signed(value->type->scalar) && !is_small_constant(value);
}

} // namespace

bool loses_sign(Values operands, Scalar meeting) {
    return is_unsigned(meeting) && std::ranges::any_of(operands, may_be_negative);
}

Value compare_by_value(Builder& build, Conversions& convert, vm::Operation comparison,
                       Values operands, const Type& meeting) {
    const auto compare_as = [&](Scalar scalar, Values pair) {
        const Value left = convert.cast(pair[0], with_scalar(meeting, scalar));
        return build.operate(comparison, left, convert.cast(pair[1], *left->type));
    };
    const std::size_t signed_side = may_be_negative(operands[0]) ? 0 : 1;
    const bool is_wide = meeting.scalar == Scalar::uint64;
    if (is_small_constant(convert.cast(operands[1 - signed_side], meeting))
        && size_of(natural_type(*operands[signed_side]).scalar) == size_of(meeting.scalar))
        return compare_as(is_wide ? Scalar::int64 : Scalar::int32, operands);
    if (!is_wide) return compare_as(Scalar::int64, operands);

    // No type holds both, so a negative value is found first: it is below every unsigned one.
    std::vector<Value> steps;
    const std::vector<Value> shared = build.share_all(operands, steps);
    const Value wide = convert.cast(shared[signed_side], with_scalar(meeting, Scalar::int64));
    const bool holds_if_negative =
        *evaluate(comparison, Scalar::int32, signed_side, 1 - signed_side) != 0;
    const Value sign_test = build.operate(holds_if_negative ? "less"_op : "greater_equal"_op, wide,
                                          build.zero(*wide->type));
    return build.after(steps, build.operate(holds_if_negative ? "or"_op : "and"_op, sign_test,
                                            compare_as(Scalar::uint64, shared)));
}

void refuse_mixed_signs(const Reporter& report, const Node& call, Values arguments,
                        Scalar meeting) {
    // The call, with its unsigned arguments cast.
    const auto casting_to = [&](Scalar scalar) {
        std::vector<std::string> texts;
        for (const Value argument : arguments) {
            const Type& type = natural_type(*argument);
            const std::string text = report.text(call[texts.size() + 1].range);
            texts.push_back(is_unsigned(type.scalar)
                                ? fmt::format("{}({})", name_of(with_scalar(type, scalar)), text)
                                : text);
        }
        return source::Edit{call.range,
                            fmt::format("{}({})", text_of(call[0]), fmt::join(texts, ", "))};
    };
    const Value culprit = *std::ranges::find_if(arguments, may_be_negative);
    source::Diagnostic& error = report.error("mixed-signs", call.range, text_of(call[0]),
                                             natural_type(*culprit).scalar, meeting);
    if (call.is_built) abandon(error);
    if (meeting == Scalar::uint32) error.fix("for values below 2 ** 31", casting_to(Scalar::int32));
    abandon(error.fix("for values below 2 ** 63", casting_to(Scalar::int64)));
}

} // namespace sasl::semantic

// A signed integer beside an unsigned one, where C would take -1 for four billion.
#pragma once

#include "grammar/node.hpp"
#include "semantic/conversions.hpp"

namespace sasl::semantic {

// Whether meeting at this scalar could turn a negative operand into a large one.
bool loses_sign(Values operands, Scalar meeting);

// Compares two such operands as the numbers that they are.
Value compare_by_value(Builder& build, Conversions& convert, vm::Operation comparison,
                       Values operands, const Type& meeting);

// For `min`, `max` and `clamp`, whose result neither type could always hold.
[[noreturn]] void refuse_mixed_signs(const Reporter& report, const grammar::Node& call,
                                     Values arguments, Scalar meeting);

} // namespace sasl::semantic

// Reads what the C interface is told of types: any structs, and then perhaps one function or
// variable, as in "struct Tower { int id; }; void died(Tower t)". Each function throws.
#pragma once

#include "sasl/compiler.hpp"

namespace sasl::c {

// The text may use the `known` structs.
std::vector<Type> read_structs(std::span<const Type> known, std::string_view text);
Signature read_signature(std::span<const Type> known, std::string_view text);
Global read_variable(std::span<const Type> known, std::string_view text);

} // namespace sasl::c

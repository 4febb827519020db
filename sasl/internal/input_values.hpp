// Fits the values given for inputs to the script's types. Each function throws InputError.
#pragma once

#include "sasl/value.hpp"
#include "vm/context.hpp"

namespace sasl::internal {

// A number is always a double, so that a formula means the same whether or not its data are whole.
const vm::Type& type_of_undeclared(std::string_view name, const Value& value);

// `at` must be all zero bytes, or hold a value of the type.
void store_input(vm::Context& context, std::string_view name, const Value& value,
                 const vm::Type& type, std::byte* at);

// One TOML value, with no key. `name` stands for a file's in messages.
Value read_toml_value(std::string_view text, std::string_view name);

// Points at the value's key, if it came from a file.
[[noreturn]] void refuse_name(const Value& value, const std::string& message);

} // namespace sasl::internal

// The steps that the interpreter makes of a module's opcodes, as `sasl emit steps` shows them.
#pragma once

#include "vm/module.hpp"

namespace sasl::vm::interpreter {

// The module must have been verified.
std::string list_steps(const Module& module);

} // namespace sasl::vm::interpreter

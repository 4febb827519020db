// The simple tree to opcodes.
#pragma once

#include "semantic/simple_tree.hpp"
#include "vm/module.hpp"

namespace sasl::codegen {

// The module takes over the program's signatures, types and texts.
vm::Module generate(semantic::Program& program);

} // namespace sasl::codegen

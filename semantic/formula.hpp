// Turns a script into a function of some of its inputs.
#pragma once

#include "semantic/typed_tree.hpp"

namespace sasl::semantic {

// A parameter that names an input must have that input's type. The others are ignored.
void make_formula(Program& program, std::vector<vm::Parameter> parameters);

} // namespace sasl::semantic

// Turns a script into a function of some of its inputs.
#pragma once

#include "semantic/simple_tree.hpp"

namespace sasl::semantic {

// A parameter that names an input must have that input's type. The others are ignored.
void make_formula(Program& program, std::vector<vm::Parameter> parameters);

// The name of a `bool` parameter, before the one for `input`, that says whether that has a value.
// When it has none, the input takes its default. No script can spell this name.
std::string presence_flag(std::string_view input);

} // namespace sasl::semantic

// The listing that `sasl emit ops` shows.
#pragma once

#include "vm/module.hpp"

#include <functional>
#include <string>

namespace sasl::vm {

// Gives the comment for a source position. It is shown wherever it changes.
using Annotate = std::function<std::string(std::uint32_t position)>;

std::string disassemble(const Module& module, const Annotate& annotate);

// Its name, or `%3` for one that the compiler made up.
std::string variable_name(std::span<const Variable> variables, std::uint32_t index);

} // namespace sasl::vm

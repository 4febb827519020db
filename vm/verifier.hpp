// Checks opcodes before an engine takes them, so that a mistake in the compiler is an exception
// rather than a wrong result: types and depth of the stack, nesting, and every index and offset.
#pragma once

#include "vm/module.hpp"

#include <stdexcept>

namespace sasl::vm {

struct InvalidCode : std::logic_error {
    using std::logic_error::logic_error;
};

void verify(const Module& module);

} // namespace sasl::vm

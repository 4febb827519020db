// Checks opcodes before an engine takes them, so that a mistake in the compiler is an exception. It
// runs the code with types in the place of values, so no number can be used as an address or an
// object, no address as one of another type, and no offset can lead anywhere but to a part of the
// right type.
//
// Lifetimes are not its job. That an object is not null or freed when it is used, and that an
// anchor is the list that its address lies in, are promises of the code generator.
#pragma once

#include "vm/module.hpp"

#include <stdexcept>

namespace sasl::vm {

struct InvalidCode : std::logic_error {
    using std::logic_error::logic_error;
};

// Throws InvalidCode.
void verify(const Module& module);

} // namespace sasl::vm

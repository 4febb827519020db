// The C that `sasl build` generates for a library.
#pragma once

#include "sasl/native.hpp"
#include "vm/module.hpp"

namespace sasl::standalone {

// Sets the header, the C source and the exported names.
void write_c_interface(const vm::Module& module, std::string_view library_name, NativeParts& parts);

} // namespace sasl::standalone

// The C that `sasl build` generates for a library.
#pragma once

#include "vm/module.hpp"

#include <string>
#include <vector>

namespace sasl::standalone {

struct CInterface {
    std::string header;
    std::string wrappers; // the definitions, to follow the header
    std::vector<std::string> exported;
};

// Every name in it starts with the library's, made into a C name.
CInterface make_c_interface(const vm::Module& module, std::string_view library_name);

} // namespace sasl::standalone

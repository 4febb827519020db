// A function with all that it calls written into it, ready to run in lanes.
#pragma once

#include "vm/module.hpp"

#include <optional>
#include <set>
#include <vector>

namespace sasl::codegen::native {

// Its first variables hold the values of the parameters, and the next one takes the result. A
// `call` marks only the step that it takes, there is no `return`, and the only routine is `fail`.
struct Flattened {
    struct Variable {
        const vm::Type* type;
        bool is_address = false;
        // The opcodes between which it may hold a value that is needed.
        std::size_t first_use = 0;
        std::size_t last_use = 0;
    };

    std::set<std::uint32_t> functions; // that it is made of
    std::vector<Variable> variables;
    std::vector<vm::Instruction> code;
    std::vector<std::size_t> ends; // as vm::find_ends gives them
};

// Nothing if the function has an effect, allocates, recurses or is too large. The private globals
// become variables, so changing them is no effect.
std::optional<Flattened> flatten(const vm::Module& module, std::uint32_t function,
                                 const std::set<std::uint32_t>& private_globals);

} // namespace sasl::codegen::native

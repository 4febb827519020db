// A syntax tree to a typed one.
#pragma once

#include "grammar/node.hpp"
#include "semantic/typed_tree.hpp"
#include "source/diagnostics.hpp"

#include <functional>

namespace sasl::semantic {

// What the host adds to a script's world. Its types belong to the program's own table.
struct Environment {
    // For a name that the script does not declare: the type of the input that it is, or null.
    std::function<const Type*(std::string_view name)> type_of_input{};
    std::vector<std::string_view> input_names{}; // to suggest
    std::vector<vm::Signature> functions{};      // numbered in this order
    std::vector<const Type*> structs{};

    // Then no host will call `main`, so one that the script passes over is an error.
    bool is_command = false;
    // What the script's last expression must convert to, if anything.
    const Type* result = nullptr;
    // Makes the top level a function of these inputs: a formula. It is asked once they are known.
    std::function<std::vector<vm::Parameter>(std::span<const Input> inputs)> parameters{};
};

// Fills in `program`, which is of no use if errors are reported.
void check(const grammar::Node& script, const source::Source& source,
           const Environment& environment, Program& program, source::Diagnostics& diagnostics);

} // namespace sasl::semantic

// A script and the values for its inputs, once read. A command may have more inputs of its own to
// offer: a table's columns, or a picture's size.
#pragma once

#include "sasl/compiler.hpp"

namespace sasl::command {

struct Source {
    std::string name;
    std::string text;
};

struct OpenScript {
    // Types a name that is neither declared nor given, if it can.
    using TypeOfOther = decltype(CompileOptions::type_of_input);

    // Throws InputError too, for an assignment that the script would ignore.
    [[nodiscard]] Program compile(const TypeOfOther& type_of_other = {}) const;
    [[nodiscard]] bool is_given(std::string_view name) const;
    // Whether its given value would make an undeclared name a string.
    [[nodiscard]] bool is_text(std::string_view name) const;

    Inputs inputs;
    std::size_t assignments; // these are the last of the inputs
    Source source;
};

} // namespace sasl::command

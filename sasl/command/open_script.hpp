// A script that takes some of its inputs from the command itself: columns, or a picture's size.
#pragma once

#include "sasl/command/script.hpp"

#include <functional>

namespace sasl::command {

struct OpenScript {
    explicit OpenScript(const Script& script);

    // `type_of_other` types a name that is neither declared nor given, or gives null.
    [[nodiscard]] Program
    compile(const std::function<const vm::Type*(std::string_view)>& type_of_other) const;
    // The value that counts, or null.
    [[nodiscard]] const Value* given(std::string_view name) const;

    Inputs inputs;
    lexer::Source source;
    std::size_t assignments; // these are the last of the inputs
};

// The same error, where its note of a row among those of one `map` would mean nothing to the user.
RuntimeError with_place(const RuntimeError& error, const std::string& place);

} // namespace sasl::command

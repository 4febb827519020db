// Inputs from TOML 1.1. docs/inputs.md has the rules.
#pragma once

#include "sasl/errors.hpp"
#include "sasl/program.hpp"
#include "sasl/value.hpp"

namespace sasl {

// The top-level keys, in the order written. Throws InputError. `name` is for messages, and each
// value remembers where it stood, so an InputError about it later on has a line and column too.
[[nodiscard]] Inputs read_toml(std::string_view text, std::string_view name = "<toml>");

// Files get shared between scripts, so a key that this one does not use is no mistake. But it
// probably is if it is spelled much like an input that is left with its default, or is a table that
// holds the name of an input that was not given: this throws InputError.
void refuse_near_misses(const Inputs& inputs, const Program& program);

} // namespace sasl

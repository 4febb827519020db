// Why a script stopped. Hosts see this too, as `RuntimeError::Cause`.
#pragma once

#include <cstdint>

namespace sasl::vm {

enum class Cause : std::uint8_t {
    division_by_zero,
    out_of_range,
    stack_overflow,
    step_limit,
    memory_limit,
    interrupted,
    assertion,
    bad_text, // a string that is no number, or a bad format
    host,     // a host function failed
};

} // namespace sasl::vm

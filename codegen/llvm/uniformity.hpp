// Finds what can differ between the rows that run side by side in lanes.
//
// A variable *varies* if rows can hold different values in it. A construct *diverges* if rows can
// take different ways through it. Each depends on the other. With a column `x`:
//
//     int n = 0;
//     for (int i = 0; i < 8; ++i) if (x > i) ++n;
//
// the `if` diverges as `x` varies, and `n` varies as it is written under that `if`. But `i` stays
// uniform, and the loop is a real one. So this starts by assuming that only the columns vary, and
// goes through the code until it finds nothing more that does.
#pragma once

#include "codegen/llvm/flattening.hpp"

namespace sasl::codegen::native {

struct Uniformity {
    std::vector<bool> varies;   // for each variable
    std::vector<bool> diverges; // for the opcode that opens each construct
    // For each opcode: a store that must spare the lanes that wait, or a jump that only moves
    // lanes.
    std::vector<bool> is_masked;

    bool operator==(const Uniformity&) const = default;
};

// `is_uniform` is for each parameter.
Uniformity find_uniformity(const Flattened& flat, const std::vector<bool>& is_uniform);

} // namespace sasl::codegen::native

// Makes a count of steps a bound on time.
//
// Calls and turns of loops take steps, but any amount of code can stand between two of those. So
// each opcode has a cost, in about nanoseconds, and a `step` opcode goes wherever some path would
// otherwise run for a few microseconds without one. Ordinary functions get none.
#pragma once

#include "vm/opcodes.hpp"

#include <span>
#include <vector>

namespace sasl::codegen {

// The code with those steps in it, or nothing if it needs none. `owned_bytes` is the size of the
// locals that hold references, which every call clears and releases.
std::vector<vm::Instruction> with_steps(std::span<const vm::Instruction> code,
                                        std::uint64_t owned_bytes);

} // namespace sasl::codegen

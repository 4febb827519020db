// Makes allocation fail on demand. It replaces operator new, and the linker sends it SASL's own
// calls of malloc, its kin and mmap. For one thread.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sasl::test {

// Whether one allocation fails, or all from that one on.
enum class Shortage : std::uint8_t { brief, lasting };

void fail_after(std::size_t allocations, Shortage shortage);
// Says whether any allocation was refused.
bool stop_failing();

std::ptrdiff_t live_blocks();

} // namespace sasl::test

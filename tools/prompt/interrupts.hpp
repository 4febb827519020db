// Ctrl-C stops the entry that is running, rather than the whole program.
#pragma once

#include <atomic>

namespace sasl::command::prompt {

// From now on SIGINT is only noted. Also forgets any that has been.
void catch_interrupts();

// While one lives, SIGINT sets the flag. So does one that came earlier, during compilation.
class InterruptTarget {
public:
    explicit InterruptTarget(std::atomic<bool>& flag);
    InterruptTarget(const InterruptTarget&) = delete;
    InterruptTarget& operator=(const InterruptTarget&) = delete;
    ~InterruptTarget();
};

} // namespace sasl::command::prompt

// Ctrl-C stops the entry that is running, rather than the whole program.
#pragma once

#include "sasl/session.hpp"

namespace sasl::command::prompt {

// While one lives, SIGINT interrupts the session.
class InterruptTarget {
public:
    explicit InterruptTarget(const Session& session);
    InterruptTarget(const InterruptTarget&) = delete;
    InterruptTarget& operator=(const InterruptTarget&) = delete;
    ~InterruptTarget();
};

} // namespace sasl::command::prompt

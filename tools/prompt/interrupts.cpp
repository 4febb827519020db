#include "tools/prompt/interrupts.hpp"

#include <atomic>
#include <csignal>

namespace sasl::command::prompt {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<const Session*> target = nullptr;

void on_interrupt(int /*signal*/) {
    if (const Session* session = target) session->interrupt();
}

} // namespace

InterruptTarget::InterruptTarget(const Session& session) {
    target = &session;
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART; // or a `print` that is under way would fail
    sigaction(SIGINT, &action, nullptr);
}

InterruptTarget::~InterruptTarget() {
    target = nullptr;
}

} // namespace sasl::command::prompt

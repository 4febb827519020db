#include "tools/prompt/interrupts.hpp"

#include <csignal>

namespace sasl::command::prompt {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> was_interrupted = false;
std::atomic<std::atomic<bool>*> target = nullptr;

void on_interrupt(int /*signal*/) {
    was_interrupted = true;
    if (std::atomic<bool>* flag = target) *flag = true;
}

} // namespace

void catch_interrupts() {
    was_interrupted = false;
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART; // or a `print` that is under way would fail
    sigaction(SIGINT, &action, nullptr);
}

InterruptTarget::InterruptTarget(std::atomic<bool>& flag) {
    target = &flag;
    if (was_interrupted) flag = true;
}

InterruptTarget::~InterruptTarget() {
    target = nullptr;
}

} // namespace sasl::command::prompt

// Removes a folder if a signal such as Ctrl-C ends the process.
#pragma once

#include <csignal>
#include <filesystem>
#include <thread>

namespace sasl::command {

// It blocks those signals, so make it before any other thread, and unblock them for a child.
class SignalSweeper {
public:
    explicit SignalSweeper(const std::filesystem::path& folder);
    SignalSweeper(const SignalSweeper&) = delete;
    SignalSweeper& operator=(const SignalSweeper&) = delete;
    ~SignalSweeper();

private:
    sigset_t blocked_before_{};
    std::thread waiter_;
};

} // namespace sasl::command

// Removes a folder of files if a signal, such as Ctrl-C's or a closed pipe's, ends the process.
#pragma once

#include <csignal>
#include <filesystem>

namespace sasl::command {

// They must end in the reverse of the order they began.
class SignalSweeper {
public:
    explicit SignalSweeper(std::filesystem::path folder);
    SignalSweeper(const SignalSweeper&) = delete;
    SignalSweeper& operator=(const SignalSweeper&) = delete;
    ~SignalSweeper();

private:
    static void sweep_and_end(int signal);

    std::filesystem::path folder_;
    const SignalSweeper* outer_;
};

// While one lives, signals to this thread wait.
class SignalsHeld {
public:
    SignalsHeld();
    SignalsHeld(const SignalsHeld&) = delete;
    SignalsHeld& operator=(const SignalsHeld&) = delete;
    ~SignalsHeld();

private:
    sigset_t held_before_{};
};

} // namespace sasl::command

#include "sasl/command/signal_sweeper.hpp"

namespace sasl::command {
namespace {

constexpr int dismissal = SIGURG; // which would otherwise be ignored

} // namespace

SignalSweeper::SignalSweeper(const std::filesystem::path& folder) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, dismissal);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&awaited, signal);
    }
    pthread_sigmask(SIG_BLOCK, &awaited, &blocked_before_);
    waiter_ = std::thread([awaited, folder] {
        int signal = dismissal;
        sigwait(&awaited, &signal);
        if (signal == dismissal) return;
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
        pthread_sigmask(SIG_UNBLOCK, &awaited, nullptr);
        static_cast<void>(std::raise(signal));
    });
}

SignalSweeper::~SignalSweeper() {
    pthread_kill(waiter_.native_handle(), dismissal);
    waiter_.join();
    pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
}

} // namespace sasl::command

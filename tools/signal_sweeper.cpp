#include "tools/signal_sweeper.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>

namespace sasl::command {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<const SignalSweeper*> innermost = nullptr;

// By system calls alone, as a signal handler must not allocate.
void remove_folder(const char* path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY);
    alignas(dirent64) std::array<char, 4096> entries{};
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
        for (ssize_t offset = 0; offset < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(&entries[offset]);
            unlinkat(folder, entry->d_name, 0);
            offset += entry->d_reclen;
        }
    }
    close(folder);
    rmdir(path);
}

} // namespace

// The handler stays afterwards, as with nothing to sweep it does just what the signal would.
SignalSweeper::SignalSweeper(std::filesystem::path folder)
    : folder_(std::move(folder)), outer_(innermost) {
    innermost = this;
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1,
                             SIGUSR2, SIGXCPU, SIGXFSZ}) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_DFL) continue;
        action.sa_handler = sweep_and_end;
        sigfillset(&action.sa_mask);
        sigaction(signal, &action, nullptr);
    }
}

SignalSweeper::~SignalSweeper() {
    innermost = outer_;
}

void SignalSweeper::sweep_and_end(int signal) {
    for (const SignalSweeper* sweeper = innermost; sweeper != nullptr; sweeper = sweeper->outer_)
        remove_folder(sweeper->folder_.c_str());
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

SignalsHeld::SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &held_before_);
}

SignalsHeld::~SignalsHeld() {
    pthread_sigmask(SIG_SETMASK, &held_before_, nullptr);
}

} // namespace sasl::command

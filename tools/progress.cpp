#include "tools/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace sasl::command {
namespace {

using namespace std::chrono_literals;

constexpr auto first_delay = 500ms;
constexpr auto interval = 100ms;

// The work matters more than news of it, so a failure is ignored.
void tell(std::string_view text) {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

} // namespace

void Pace::took(Clock::duration time) {
    if (time < interval / 2)
        rows_ = std::min(rows_ * 2, most_rows_);
    else if (time > interval * 4)
        rows_ = (rows_ + 1) / 2;
}

Progress::Progress(std::string unit, bool is_wanted)
    : unit_(std::move(unit)), is_wanted_(is_wanted && isatty(STDERR_FILENO) != 0),
      next_(start_ + first_delay) {}

void Progress::show(std::uint64_t count, std::optional<double> fraction) {
    const Clock::time_point now = Clock::now();
    if (!is_wanted_ || now < next_) return;
    next_ = now + interval;
    std::string line = fmt::format("{} {}", count, unit_);
    if (fraction && *fraction > 0) {
        const double done = std::min(*fraction, 1.0);
        const double seconds = std::chrono::duration<double>(now - start_).count();
        line = fmt::format("{:3.0f}%  {}, about {:.0f} s left", 100 * done, line,
                           std::max(seconds / done - seconds, 1.0));
    }
    tell("\r" + line + "\033[K");
    is_showing_ = true;
}

void Progress::print(std::string_view line) {
    erase();
    tell(line);
}

void Progress::erase() {
    if (is_showing_) tell("\r\033[K");
    is_showing_ = false;
}

} // namespace sasl::command

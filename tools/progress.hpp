// Long work, in pieces: how large to make them, and a line on the terminal that tells how far it
// is.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace sasl::command {

using Clock = std::chrono::steady_clock;

// A row may take a nanosecond or a minute, so pieces start small and grow while they are quick.
class Pace {
public:
    explicit Pace(std::size_t most_rows) : most_rows_(most_rows) {}

    [[nodiscard]] std::size_t rows() const { return rows_; }
    void took(Clock::duration time);

private:
    std::size_t most_rows_;
    std::size_t rows_ = 1;
};

// Shows nothing for short work, nor unless standard error is a terminal. It leaves no trace.
class Progress {
public:
    // `unit` is a plural, such as "rows".
    Progress(std::string unit, bool is_wanted);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    // The fraction is unknown for a pipe.
    void show(std::uint64_t count, std::optional<double> fraction);
    // Takes a line that a script prints, as standard output may be in use for the result.
    void print(std::string_view line);

private:
    void erase();

    std::string unit_;
    bool is_wanted_;
    bool is_showing_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_;
};

} // namespace sasl::command

// Runs a formula over rows, on whichever engine will finish first.
//
// Unless the user names one, it starts on the VM and moves to native code once the VM has taken
// about as long as LLVM will. No result may show when that was. The engines give the same bits,
// except that lanes have their own `sin` and `pow`; so a formula with those stays out of lanes.
#pragma once

#include "tools/map/formula.hpp"
#include "tools/progress.hpp"

namespace sasl::command {

// One parameter's values, end to end. A string is a `std::string_view`.
using Values = std::vector<std::byte>;

class Evaluator {
public:
    using Receiver = std::function<void(std::size_t row, const std::byte* result)>;

    Evaluator(const Formula& formula, const Options& options, bool picks_engine,
              Progress& progress);

    [[nodiscard]] std::size_t rows_wanted() const { return pace_.rows(); }
    // Hands over the results in order. A RuntimeError has its row.
    void run(std::span<const Values> arguments, std::size_t rows, const Receiver& receive);

private:
    [[nodiscard]] Instance make_instance() const;
    void go_native();
    void run_together(std::span<const Values> arguments, std::size_t rows);
    void run_singly(std::span<const Values> arguments, std::size_t rows, const Receiver& receive);

    const Formula& formula_;
    Options options_;
    Progress& progress_;
    Instance instance_;
    std::shared_ptr<const detail::Binding> binding_;
    bool may_go_native_;
    bool runs_singly_;
    Clock::duration time_taken_{};
    Pace pace_;
    Values results_;
};

} // namespace sasl::command

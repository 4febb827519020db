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
    Evaluator(const Formula& formula, const Options& options, bool picks_engine,
              Progress& progress);

    [[nodiscard]] std::size_t rows_wanted() const { return pace_.rows(); }
    // Hands over the results in order. A RuntimeError has its row.
    void run(std::span<const Values> arguments, std::size_t rows,
             const AnyFunction::ReceiveRow& receive);

private:
    void go_native();

    AnyFunction function_;
    RowOptions row_options_;
    bool may_go_native_;
    Clock::duration time_taken_{};
    Pace pace_;
};

} // namespace sasl::command

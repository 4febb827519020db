#include "tools/map/evaluator.hpp"

#include <algorithm>

namespace sasl::command {
namespace {

constexpr std::chrono::milliseconds time_to_compile{100};
constexpr int rows_in_sample = 64;
constexpr std::size_t most_rows = 8192;
constexpr std::size_t most_result_bytes = std::size_t{4} << 20U;

AnyFunction start(const Formula& formula, const Options& options, Progress& progress) {
    Instance instance(formula.program, options);
    instance.on_print([&progress](std::string_view line) { progress.print(line); });
    return instance.formula();
}

} // namespace

Evaluator::Evaluator(const Formula& formula, const Options& options, bool picks_engine,
                     Progress& progress)
    : function_(start(formula, options, progress)), row_options_{.is_exact = picks_engine},
      may_go_native_(picks_engine && has_native_engine),
      pace_(std::clamp<std::size_t>(most_result_bytes / formula.signature.result.size(), 1,
                                    most_rows)) {}

void Evaluator::go_native() try {
    may_go_native_ = false;
    function_ = function_.on(Engine::native);
} catch (const Error&) { // NOLINT(*-empty-catch): the back end is not installed; the VM carries on
}

void Evaluator::run(std::span<const Values> arguments, std::size_t rows,
                    const AnyFunction::ReceiveRow& receive) {
    if (may_go_native_ && time_taken_ > time_to_compile) go_native();
    std::vector<RawColumn> columns;
    for (const Values& values : arguments) columns.push_back({values.data(), rows});

    // Native code would not write results any faster, so that time is left out. Reading the clock
    // costs as much as a row, so one row stands for many.
    Clock::duration writing{};
    const auto receive_timed = [&](std::size_t row, View result) {
        if ((row + 1) % rows_in_sample != 0) return receive(row, result);
        const Clock::time_point before = Clock::now();
        receive(row, result);
        writing += rows_in_sample * (Clock::now() - before);
    };
    const Clock::time_point start = Clock::now();
    function_.map(rows, columns, receive_timed, row_options_);
    const Clock::duration time = Clock::now() - start;
    time_taken_ += time - std::min(writing, time);
    pace_.took(time);
}

} // namespace sasl::command

#include "tools/map/evaluator.hpp"

#include "sasl/internal/instance_state.hpp"
#include "vm/operations.hpp"

#include <algorithm>

namespace sasl::command {
namespace {

using namespace vm::literals;

constexpr std::chrono::milliseconds time_to_compile{100};
constexpr std::size_t most_rows = 8192;
constexpr std::size_t most_result_bytes = std::size_t{4} << 20U;

bool calls_library(const vm::Module& module) {
    for (const vm::Function& function : module.functions)
        for (const vm::Instruction& instruction : function.code)
            if (instruction.opcode == "operate"_opcode
                && info_of(instruction.operation).trait == vm::Trait::library)
                return true;
    return false;
}

// Inputs and statics last from row to row. Only plain bytes can move to another instance's heap.
bool can_move(const vm::Module& module) {
    const auto is_bound = [&](const vm::Input& input) {
        return module.globals[input.global].type->holds_references;
    };
    const auto is_bound_static = [](const vm::Variable& variable) {
        return variable.is_static && variable.type->holds_references;
    };
    return std::ranges::none_of(module.inputs, is_bound)
           && std::ranges::none_of(module.globals, is_bound_static);
}

bool has_strings(const Signature& signature) {
    return signature.result.layout().holds_references
           || std::ranges::any_of(signature.parameters, [](const Parameter& parameter) {
                  return parameter.type.kind() == Type::Kind::string;
              });
}

} // namespace

Evaluator::Evaluator(const Formula& formula, const Options& options, bool picks_engine,
                     Progress& progress)
    : formula_(formula), options_(options), progress_(progress), instance_(make_instance()),
      binding_(instance_.bind_top_level(formula.signature)),
      may_go_native_(picks_engine && has_native_engine && can_move(instance_.state()->module())),
      runs_singly_(has_strings(formula.signature)),
      pace_(std::clamp<std::size_t>(most_result_bytes / formula.signature.result.layout().size, 1,
                                    most_rows)) {}

Instance Evaluator::make_instance() const {
    Instance instance(formula_.program, options_);
    instance.on_print([this](std::string_view line) { progress_.print(line); });
    return instance;
}

void Evaluator::go_native() try {
    may_go_native_ = false;
    options_.engine = Engine::native;
    const Instance native = make_instance();
    const vm::Module& module = native.state()->module();
    for (std::uint32_t index = 0; index < module.globals.size(); ++index)
        if (const vm::Type& type = *module.globals[index].type; !type.holds_references)
            std::memcpy(native.state()->context.global(index),
                        instance_.state()->context.global(index), type.size);
    binding_ = native.bind_top_level(formula_.signature);
    instance_ = native;
    runs_singly_ = runs_singly_ || calls_library(module);
} catch (const Error&) { // NOLINT(*-empty-catch): the back end is not installed; the VM carries on
}

void Evaluator::run(std::span<const Values> arguments, std::size_t rows, const Receiver& receive) {
    if (may_go_native_ && time_taken_ > time_to_compile) go_native();
    const Clock::time_point start = Clock::now();
    if (runs_singly_)
        run_singly(arguments, rows, receive);
    else
        run_together(arguments, rows);
    const Clock::duration time = Clock::now() - start;
    time_taken_ += time;
    pace_.took(time);

    const std::size_t size = formula_.signature.result.layout().size;
    if (!runs_singly_)
        for (std::size_t row = 0; row < rows; ++row) receive(row, &results_[row * size]);
}

void Evaluator::run_together(std::span<const Values> arguments, std::size_t rows) {
    std::vector<detail::RawColumn> columns;
    for (const Values& values : arguments) columns.push_back({values.data(), rows, false});
    results_.resize(rows * formula_.signature.result.layout().size);
    detail::map_in_place(*binding_, results_.data(), rows, columns);
}

void Evaluator::run_singly(std::span<const Values> arguments, std::size_t rows,
                           const Receiver& receive) {
    std::size_t row = 0;
    const detail::Transfer write = [&](const detail::Slots& slots) {
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            const vm::Type& type = formula_.signature.parameters[index].type.layout();
            const std::byte* values = arguments[index].data();
            if (type.is_scalar())
                std::memcpy(slots[index], values + row * type.size, type.size);
            else
                detail::write_string(
                    slots.context, slots[index],
                    vm::load<std::string_view>(values + row * sizeof(std::string_view)));
        }
    };
    const detail::Transfer read = [&](const detail::Slots& slots) {
        receive(row, slots[arguments.size()]);
    };
    detail::for_each_row(*binding_, 0, rows, [&](std::size_t next) {
        row = next;
        detail::call(*binding_, write, read);
    });
}

} // namespace sasl::command

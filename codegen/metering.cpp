#include "codegen/metering.hpp"

#include "vm/operations.hpp"

namespace sasl::codegen {
namespace {

using namespace vm::literals;

constexpr std::uint64_t cost_of_a_step = 2048;
constexpr std::uint64_t cost_of_a_call = 48;

// At its slowest: `fmod` may take a turn for each bit between the exponents of its operands.
std::uint64_t cost_of_operation(const vm::Instruction& instruction) {
    if (instruction.operation == "remainder"_op && is_floating(instruction.scalar))
        return cost_of_a_step / 3;
    return info_of(instruction.operation).trait == vm::Trait::library ? cost_of_a_call : 1;
}

// Routines count their own work on long values.
std::uint64_t cost_of(const vm::Instruction& instruction) {
    constexpr std::uint64_t bytes_in_a_nanosecond = 32;
    switch (instruction.opcode) {
    case "operate"_opcode: return cost_of_operation(instruction) * instruction.lanes;
    case "copy"_opcode:
    case "zero"_opcode: return 1 + instruction.type->size / bytes_in_a_nanosecond;
    case "call_host"_opcode:
    case "call_routine"_opcode: return cost_of_a_call;
    default: return 1;
    }
}

// Follows the most that any path can have cost since its last step.
class Meter {
public:
    explicit Meter(std::uint64_t at_entry) : cost_(at_entry) {}

    // Whether a step must come first.
    bool take_step_if_due() {
        if (cost_ < cost_of_a_step) return false;
        cost_ -= cost_of_a_step;
        return true;
    }

    void pass(const vm::Instruction& instruction) {
        cost_ += cost_of(instruction);
        const vm::Opcode opcode = instruction.opcode;
        const vm::Role role = role_of(opcode);
        if (role == vm::Role::opens) {
            const bool may_skip_all = opcode == "if"_opcode || opcode == "switch"_opcode;
            open_.push_back({cost_, may_skip_all ? cost_ : 0});
        } else if (opcode == "else"_opcode) {
            open_.back().at_end = std::max(open_.back().at_end, cost_);
            cost_ = open_.back().at_start;
        } else if (role == vm::Role::divides) {
            cost_ = std::max(cost_, open_.back().at_start);
        } else if (role == vm::Role::breaks) {
            Construct& target = open_[open_.size() - 1 - instruction.index];
            target.at_end = std::max(target.at_end, cost_);
        } else if (role == vm::Role::closes) {
            cost_ = std::max(cost_, open_.back().at_end);
            open_.pop_back();
        }
        if (opcode == "break"_opcode || opcode == "return"_opcode) cost_ = 0;
    }

private:
    struct Construct {
        std::uint64_t at_start;
        std::uint64_t at_end;
    };

    std::uint64_t cost_;
    std::vector<Construct> open_;
};

} // namespace

std::vector<vm::Instruction> with_steps(std::span<const vm::Instruction> code,
                                        std::uint64_t owned_bytes) {
    const std::uint64_t at_entry = owned_bytes / 4;
    std::uint64_t total = at_entry;
    for (const vm::Instruction& instruction : code) total += cost_of(instruction);
    std::vector<vm::Instruction> metered;
    if (total <= cost_of_a_step) return metered;

    Meter meter(at_entry);
    for (const vm::Instruction& instruction : code) {
        while (meter.take_step_if_due())
            metered.push_back({.opcode = "step"_opcode, .position = instruction.position});
        meter.pass(instruction);
        metered.push_back(instruction);
    }
    return metered;
}

} // namespace sasl::codegen

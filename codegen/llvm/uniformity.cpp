#include "codegen/llvm/uniformity.hpp"

#include "vm/operations.hpp"

#include <algorithm>

namespace sasl::codegen::native {
namespace {

using namespace vm::literals;

// Goes through the code once, with a stack that holds only whether each value varies.
class Round {
public:
    Round(const Flattened& flat, Uniformity& found)
        : flat_(flat), found_(found), addresses_(flat.variables.size()) {}

    void run() {
        for (at_ = 0; at_ < flat_.code.size(); ++at_) {
            const vm::Instruction& instruction = flat_.code[at_];
            switch (role_of(instruction.opcode)) {
            case vm::Role::computes: compute(instruction); break;
            case vm::Role::accesses: access(instruction); break;
            default: control(instruction);
            }
        }
    }

private:
    struct Item {
        bool varies = false;
        std::optional<std::uint32_t> variable{}; // that an address points into
    };
    struct Construct {
        std::size_t start;
        std::size_t arm_end;
        bool has_repeated = false; // some lanes wait for its next turn
    };

    Item pop() {
        const Item top = stack_.back();
        stack_.pop_back();
        return top;
    }

    void compute(const vm::Instruction& instruction) {
        const std::size_t lanes = instruction.lanes;
        std::size_t count = 0;
        if (instruction.opcode == "operate"_opcode)
            count = info_of(instruction.operation).arity * lanes;
        if (instruction.opcode == "select"_opcode) count = 3 * lanes;
        if (instruction.opcode == "shuffle"_opcode) count = instruction.index;
        const std::vector operands(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
        stack_.resize(stack_.size() - count);
        for (unsigned lane = 0; lane < lanes; ++lane) {
            Item& result = stack_.emplace_back();
            if (instruction.opcode == "shuffle"_opcode)
                result = operands[vm::source_lane(instruction.value, lane)];
            else
                for (std::size_t operand = lane; operand < count; operand += lanes)
                    result.varies = result.varies || operands[operand].varies;
        }
    }

    void access(const vm::Instruction& instruction) {
        const vm::OpcodeInfo& info = info_of(instruction.opcode);
        const bool is_local = info.immediate == vm::Immediate::local;
        if (is_local && flat_.variables[instruction.index].is_address) {
            if (instruction.opcode == "load"_opcode)
                return stack_.push_back(addresses_[instruction.index]);
            addresses_[instruction.index] = pop();
            return;
        }
        const bool index_varies = info.pops.ends_with('S') && pop().varies;
        Item place;
        if (is_local) place.variable = instruction.index;
        if (info.pops.find_first_of("AO") != std::string_view::npos) place = pop();
        place.varies = place.varies || index_varies;

        if (info.pushes == "A") return stack_.push_back(place);
        if (!info.pushes.empty()) {
            stack_.insert(stack_.end(), instruction.lanes, {gives_varying(place)});
            return;
        }
        bool value_varies = instruction.opcode == "copy"_opcode && gives_varying(pop());
        for (unsigned lane = 0; info.pops.starts_with('T') && lane < instruction.lanes; ++lane)
            value_varies = pop().varies || value_varies;
        if (!place.variable) return; // the translator refuses that
        found_.is_masked[at_] = matters_to_waiting_lanes(flat_.variables[*place.variable]);
        if (value_varies || place.varies || found_.is_masked[at_])
            found_.varies[*place.variable] = true;
    }

    [[nodiscard]] bool gives_varying(const Item& address) const {
        return address.varies || (address.variable && found_.varies[*address.variable]);
    }

    // Whether a lane that is waiting now could later see the variable as it is now. If not, a store
    // can ignore the mask, and the variable can stay uniform: the counter of a loop, say.
    [[nodiscard]] bool matters_to_waiting_lanes(const Flattened::Variable& life) const {
        bool outlives_a_turn = false;
        for (const Construct& construct : open_) {
            const vm::Opcode opcode = flat_.code[construct.start].opcode;
            const bool is_older = life.first_use <= construct.start;
            if (diverges(construct)
                && (outlives_a_turn || life.last_use > construct.arm_end
                    || (construct.has_repeated && is_older)))
                return true;
            outlives_a_turn = outlives_a_turn || (opcode == "loop"_opcode && is_older);
            // A later case of a switch is still within it.
            if (opcode == "switch"_opcode) return true;
        }
        return false;
    }

    [[nodiscard]] bool diverges(const Construct& construct) const {
        return found_.diverges[construct.start];
    }

    void control(const vm::Instruction& instruction) {
        const vm::Opcode opcode = instruction.opcode;
        const vm::Role role = role_of(opcode);
        // A `call` has been written out, and the one routine takes one value.
        const bool pops = !info_of(opcode).pops.empty() && opcode != "call"_opcode;
        const bool varies = pops && pop().varies;
        if (role == vm::Role::opens) {
            if (varies || opcode == "switch"_opcode) found_.diverges[at_] = true;
            open_.push_back({at_, flat_.ends[at_]});
        }
        if (opcode == "else"_opcode) open_.back().arm_end = flat_.ends[at_];
        if (role == vm::Role::closes) open_.pop_back();
        if (role == vm::Role::breaks || role == vm::Role::repeats)
            jump(instruction.index, role == vm::Role::repeats, varies);
    }

    // A real jump would strand the lanes that wait on its way.
    void jump(std::size_t passed, bool repeats, bool condition_varies) {
        Construct& target = open_[open_.size() - 1 - passed];
        const bool passes_waiting_lanes = std::ranges::any_of(
            std::span(open_).last(passed), [&](const Construct& inner) { return diverges(inner); });
        if (!condition_varies && !passes_waiting_lanes && !(repeats && diverges(target))
            && flat_.code[target.start].opcode != "switch"_opcode)
            return;
        found_.is_masked[at_] = true;
        found_.diverges[target.start] = true;
        target.has_repeated = target.has_repeated || repeats;
    }

    const Flattened& flat_;
    Uniformity& found_;
    std::size_t at_ = 0;
    std::vector<Item> stack_;
    std::vector<Item> addresses_; // what each parameter that is an address points to
    std::vector<Construct> open_;
};

} // namespace

Uniformity find_uniformity(const Flattened& flat, const std::vector<bool>& is_uniform) {
    Uniformity found{std::vector<bool>(flat.variables.size()), std::vector<bool>(flat.code.size()),
                     std::vector<bool>(flat.code.size())};
    for (std::size_t index = 0; index < is_uniform.size(); ++index)
        found.varies[index] = !is_uniform[index];

    // A round may find just one more variable, so a script could ask for thousands.
    constexpr int rounds_before_assuming_the_worst = 32;
    for (int round = 1;; ++round) {
        const Uniformity before = found;
        Round(flat, found).run();
        if (found == before) return found;
        if (round != rounds_before_assuming_the_worst) continue;
        found.diverges.assign(found.diverges.size(), true);
        for (std::size_t index = 0; index < found.varies.size(); ++index)
            found.varies[index] = !flat.variables[index].type->holds_references;
    }
}

} // namespace sasl::codegen::native

// Translates the opcodes for variables, addresses and objects.
#include "vm/interpreter/translator.hpp"

#include <algorithm>

namespace sasl::vm::interpreter {
namespace {

// How many of the first lanes one step can move.
std::size_t movable_together(Scalar scalar, std::size_t lanes) {
    return size_of(scalar) < 4 ? 1 : std::min<std::size_t>(lanes, max_fused_lanes);
}

std::size_t movable_together(std::span<const Item> lanes) {
    std::size_t count = movable_together(lanes[0].scalar, lanes.size());
    while (count > 1 && !is_contiguous(lanes.first(count))) --count;
    return count;
}

// Whether a write to these bytes may be moved to before the step.
bool is_independent(const Step& step, std::int64_t offset, std::int64_t size, bool is_exposed) {
    // An error must not find an exposed variable half assigned, nor a load see it so.
    const bool only_reads = purpose_of(step.form) == Purpose::computes || step.form == Form::load
                            || step.form == Form::address;
    if (!step.is_plain() && (is_exposed || !only_reads)) return false;
    return !step.touches(offset, size);
}

} // namespace

void Translator::translate_memory(const Instruction& instruction) {
    const auto finish = [&](const Step& step, std::size_t consumed) {
        stack_.pop(consumed);
        stack_.push(stack_.produce(step));
    };
    switch (instruction.opcode) {
    case "load"_opcode:
    case "load_global"_opcode: return load_variable(instruction);
    case "store"_opcode:
    case "store_global"_opcode: return store_variable(instruction);
    case "address"_opcode:
    case "address_global"_opcode: return stack_.push(address_of(variable(instruction)));
    case "read"_opcode: return load(access(Form::load, instruction), 1);
    case "write"_opcode: {
        stack_.settle_exposed(can_store_at_once(instruction) ? instruction.lanes + 1 : 1);
        write(access(Form::store, instruction),
              stack_.top(instruction.lanes + 1).first(instruction.lanes));
        return stack_.pop(instruction.lanes + 1);
    }
    case "field"_opcode: return finish(access(Form::address, instruction), 1);
    case "copy"_opcode: return copy(instruction.type->size);
    case "zero"_opcode:
        stack_.settle_exposed(1);
        zero(instruction.type->size);
        return stack_.pop();
    case "index"_opcode:
    case "element"_opcode: return finish(index(instruction), 2);
    case "byte"_opcode: {
        Step step = index(instruction);
        step.form = Form::byte;
        return finish(step, 2);
    }
    case "relative"_opcode:
    case "absolute"_opcode: {
        Step step =
            make_step(instruction.opcode == "relative"_opcode ? Form::relative : Form::absolute,
                      Scalar::address);
        step.a = stack_.slot(stack_.top(2)[0]);
        step.b = stack_.slot(stack_.top());
        return finish(step, 2);
    }
    case "length"_opcode: {
        Step step = make_step(Form::length, Scalar::object);
        step.location = stack_.owner(stack_.top());
        return finish(step, 1);
    }
    case "append"_opcode: {
        const Type& element = *instruction.type->element;
        Step step = make_step(Form::append, Scalar::object);
        step.location = stack_.owner(stack_.top());
        step.c = Operand::constant(element.size);
        finish(step, 1);
        if (element.holds_references) zero(element.size);
        return;
    }
    default: unhandled(instruction);
    }
}

Item Translator::variable(const Instruction& instruction) const {
    Item item{.kind = Item::Kind::variable, .scalar = instruction.scalar, .is_exposed = true};
    if (info_of(instruction.opcode).immediate == Immediate::local) {
        item.is_exposed = addressed_[instruction.index];
        item.value = Context::frame_header + function_->locals[instruction.index].offset;
    } else if (function_ == &module_.functions[Module::top_level]) {
        // Its frame lies just after the globals, so they are slots as well.
        item.value = std::int64_t{module_.globals[instruction.index].offset} - module_.globals_size;
    } else {
        item.kind = Item::Kind::global;
        item.value = module_.globals[instruction.index].offset;
    }
    item.value += instruction.offset;
    return item;
}

Item Translator::address_of(const Item& variable) {
    const bool is_global = variable.kind == Item::Kind::global;
    return {.kind = is_global ? Item::Kind::global_address : Item::Kind::frame_address,
            .scalar = Scalar::address,
            .value = variable.value};
}

void Translator::load_variable(const Instruction& instruction) {
    Item first = variable(instruction);
    if (first.kind == Item::Kind::global && first.scalar != Scalar::object) {
        Step step = make_step(Form::load, instruction.scalar);
        step.lanes = instruction.lanes;
        step.location = stack_.owner(first);
        return load(step, 0);
    }
    for (unsigned lane = 0; lane < instruction.lanes; ++lane)
        stack_.push(OperandStack::lane_of(first, lane));
}

void Translator::store_variable(const Instruction& instruction) {
    Item target = variable(instruction);
    const std::span lanes = stack_.top(instruction.lanes);
    const std::int64_t size = size_of(instruction.scalar);
    // A vector's own lanes are at risk too, as in `p = p.yx`, unless they move in one step.
    const bool moves_at_once = movable_together(lanes) == lanes.size();
    stack_.settle(moves_at_once ? lanes.size() : 0, [&](const Item& note) {
        return note.kind == target.kind
               && overlap(target.value, size * instruction.lanes, note.value, size_of(note.scalar));
    });
    if (target.kind == Item::Kind::global || target.scalar == Scalar::object) {
        Step step = make_step(Form::store, instruction.scalar);
        step.location = stack_.owner(target);
        write(step, lanes);
    } else {
        move_to_slots(lanes, target.value, target.is_exposed);
    }
    stack_.pop(lanes.size());
}

void Translator::move_to_slots(std::span<Item> lanes, std::int64_t offset, bool is_exposed) {
    while (!lanes.empty()) {
        const std::span group = lanes.first(movable_together(lanes));
        Step step = make_step(group.size() > 1 ? Form::load : Form::move, group[0].scalar);
        const Operand source = stack_.operand(group[0]);
        if (!retarget(group, offset, is_exposed)) {
            step.lanes = static_cast<std::uint8_t>(group.size());
            step.result = Operand::slot(offset);
            if (group.size() > 1)
                step.location.at = source.value;
            else
                step.a = source;
            steps_.push_back(step);
        }
        offset += static_cast<std::int64_t>(size_of(step.scalar) * group.size());
        lanes = lanes.subspan(group.size());
    }
}

// Has the step that computed these lanes write them straight to where they are going.
bool Translator::retarget(std::span<const Item> lanes, std::int64_t offset, bool is_exposed) {
    constexpr std::size_t furthest = 16;
    Step* producer = stack_.sole_producer(lanes);
    if (producer == nullptr || steps_.size() - lanes[0].producer > furthest) return false;
    const auto size = static_cast<std::int64_t>(size_of(lanes[0].scalar) * lanes.size());
    const std::int64_t from = lanes[0].value;
    if (!std::ranges::all_of(std::span(steps_).subspan(lanes[0].producer), [&](const Step& later) {
            return is_independent(later, offset, size, is_exposed)
                   && is_independent(later, from, size, false);
        }))
        return false;
    producer->result = Operand::slot(offset);
    return true;
}

// A step on what the top of the stack points to.
Step Translator::access(Form form, const Instruction& instruction) {
    Step step = make_step(form, instruction.scalar);
    step.lanes = instruction.lanes;
    locate(step, movable_together(instruction.scalar, instruction.lanes) == instruction.lanes
                     && (form != Form::store || can_store_at_once(instruction)));
    step.location.offset += instruction.offset;
    return step;
}

// If the last step only computed the address, and this is its only use, this takes its place.
void Translator::locate(Step& step, bool is_only_use) {
    const Step* last = stack_.last_step_if_sole_producer(stack_.top(1));
    if (is_only_use && last != nullptr && last->form == Form::address) {
        step.location = last->location;
        step.instruction = last->instruction;
        steps_.pop_back();
    } else {
        step.location = stack_.pointee(stack_.top());
    }
}

bool Translator::can_store_at_once(const Instruction& write) {
    const std::span lanes = stack_.top(write.lanes + 1).first(write.lanes);
    return write.scalar != Scalar::object && movable_together(lanes) == lanes.size();
}

void Translator::load(Step step, std::size_t consumed) {
    const std::size_t count = step.lanes;
    Lanes results;
    while (results.size() < count) {
        step.lanes =
            static_cast<std::uint8_t>(movable_together(step.scalar, count - results.size()));
        append_lanes(results, step);
        step.location.offset += std::int64_t{size_of(step.scalar)} * step.lanes;
    }
    stack_.replace(consumed, results);
}

void Translator::write(Step step, std::span<Item> lanes) {
    if (step.scalar == Scalar::object) step.form = Form::assign;
    for (; !lanes.empty(); lanes = lanes.subspan(step.lanes)) {
        step.lanes = static_cast<std::uint8_t>(movable_together(lanes));
        step.a = stack_.operand(lanes[0]);
        steps_.push_back(step);
        step.location.offset += std::int64_t{size_of(step.scalar)} * step.lanes;
    }
}

Step Translator::index(const Instruction& instruction) {
    const std::span operands = stack_.top(2);
    Step step = make_step(Form::address, Scalar::address);
    Location& location = step.location;
    if (instruction.opcode == "index"_opcode) {
        location = stack_.pointee(operands[0]);
        location.indexing = Location::Indexing::array;
        location.index = stack_.slot(operands[1]);
        location.count = item_count(*instruction.type);
    } else {
        location = stack_.owner(operands[0]);
        location.indexing = Location::Indexing::list;
        location.index = stack_.operand(operands[1]);
    }
    location.has_wide_index = size_of(instruction.scalar) == 8;
    location.stride = instruction.opcode == "byte"_opcode
                          ? 1
                          : static_cast<std::uint32_t>(item_of(*instruction.type).size);
    return step;
}

void Translator::copy(std::uint64_t size) {
    stack_.settle_exposed(2);
    const Item from = stack_.top(2)[0];
    const Item to = stack_.top();
    const bool loads = to.kind == Item::Kind::frame_address;
    const std::optional<Scalar> lane = lane_for_copying(size);
    if (!lane || (!loads && from.kind != Item::Kind::frame_address)) {
        Step step = make_step(Form::copy, Scalar::address);
        step.a = stack_.slot(stack_.top(2)[0]);
        step.b = stack_.slot(stack_.top());
        step.c = Operand::constant(size);
        steps_.push_back(step);
        return stack_.pop(2);
    }
    // A small struct goes into or out of the frame as a vector does.
    Step step = make_step(loads ? Form::load : Form::store, *lane);
    step.lanes = static_cast<std::uint8_t>(size / size_of(*lane));
    if (loads) {
        step.result = Operand::slot(to.value);
        stack_.pop();
    } else {
        step.a = Operand::slot(from.value);
    }
    locate(step, true);
    steps_.push_back(step);
    stack_.pop(loads ? 1 : 2);
}

// What the top of the stack points to, which stays there.
void Translator::zero(std::uint64_t size) {
    constexpr std::uint64_t most_worth_stores = 4 * sizeof(Bits);
    if (size > most_worth_stores || size % sizeof(std::uint32_t) != 0) {
        Step step = make_step(Form::zero, Scalar::address);
        step.a = stack_.slot(stack_.top());
        step.c = Operand::constant(size);
        return steps_.push_back(step);
    }
    const Location first = stack_.pointee(stack_.top());
    for (std::uint64_t done = 0; done < size; done += sizeof(Bits)) {
        Step step =
            make_step(Form::store, size - done < sizeof(Bits) ? Scalar::uint32 : Scalar::uint64);
        step.a = Operand::constant(0);
        step.location = first;
        step.location.offset += static_cast<std::int64_t>(done);
        if (first.base == Location::Base::frame) {
            step.form = Form::move;
            step.result = Operand::slot(first.at + step.location.offset);
        }
        steps_.push_back(step);
    }
}

} // namespace sasl::vm::interpreter

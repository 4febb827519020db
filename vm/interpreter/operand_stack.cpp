#include "vm/interpreter/operand_stack.hpp"

#include "vm/interpreter/handlers.hpp"

#include <algorithm>

namespace sasl::vm::interpreter {

void OperandStack::start(std::int64_t first_free) {
    frame_size_ = first_free;
    cells_.clear();
    for (auto& cells : free_cells_) cells.clear();
}

void OperandStack::hold(const Item& entry) {
    if (entry.kind == Item::Kind::temporary) ++cells_[entry.cell].users;
}

void OperandStack::drop(const Item& entry) {
    if (entry.kind == Item::Kind::temporary && --cells_[entry.cell].users == 0)
        free_cells_[cells_[entry.cell].is_vector ? 1 : 0].push_back(entry.cell);
}

void OperandStack::push(const Item& entry) {
    hold(entry);
    entries_.push_back(entry);
    // Each store looks through the notes, so there must never be many.
    constexpr std::size_t most_notes = 64;
    if (entries_.size() - settled_ <= most_notes) return;
    Item& oldest = entries_[settled_++];
    if (is_note(oldest)) materialise(oldest);
}

void OperandStack::pop(std::size_t count) {
    for (; count > 0; --count) {
        drop(entries_.back());
        entries_.pop_back();
    }
    settled_ = std::min(settled_, entries_.size());
}

void OperandStack::replace(std::size_t count, std::span<const Item> entries) {
    for (const Item& entry : entries) hold(entry);
    pop(count);
    for (const Item& entry : entries) {
        push(entry);
        drop(entry);
    }
}

Item OperandStack::produce(Step step) {
    const bool is_vector = step.lanes > 1;
    auto& free_cells = free_cells_[is_vector ? 1 : 0];
    if (free_cells.empty()) {
        free_cells.push_back(static_cast<std::uint32_t>(cells_.size()));
        cells_.push_back({frame_size_, is_vector});
        frame_size_ += static_cast<std::int64_t>(sizeof(Bits)) * (is_vector ? max_fused_lanes : 1);
    }
    const std::uint32_t cell = free_cells.back();
    free_cells.pop_back();
    step.result = Operand::slot(cells_[cell].offset);
    steps_.push_back(step);
    return {Item::Kind::temporary, step.result_scalar(), false, cell,
            step.result.value,     steps_.size()};
}

Item OperandStack::lane_of(Item first, unsigned lane) {
    first.value += std::int64_t{size_of(first.scalar)} * lane;
    return first;
}

void OperandStack::materialise(Item& entry) {
    Step step{.form = Form::move, .scalar = entry.scalar};
    if (entry.kind == Item::Kind::global) {
        step.form = Form::load;
        step.location = owner(entry);
    } else if (entry.kind == Item::Kind::frame_address
               || entry.kind == Item::Kind::global_address) {
        step.form = Form::address;
        step.location = pointee(entry);
    } else {
        step.a = operand(entry);
    }
    const Item temporary = produce(step);
    hold(temporary);
    drop(entry);
    entry = temporary;
}

Operand OperandStack::operand(Item& entry) {
    if (entry.kind == Item::Kind::constant)
        return Operand::constant(static_cast<Bits>(entry.value));
    return slot(entry);
}

Operand OperandStack::slot(Item& entry) {
    if (!entry.is_in_frame()) materialise(entry);
    return Operand::slot(entry.value);
}

Location OperandStack::pointee(Item& address) {
    if (address.kind == Item::Kind::frame_address) return {.at = address.value};
    if (address.kind == Item::Kind::global_address)
        return {.base = Location::Base::globals, .at = address.value};
    return {.base = Location::Base::pointer, .at = slot(address).value};
}

Location OperandStack::owner(Item& object) {
    if (object.kind == Item::Kind::global)
        return {.base = Location::Base::globals, .at = object.value};
    return {.at = slot(object).value};
}

Step* OperandStack::sole_producer(std::span<const Item> lanes) {
    const Item& first = lanes.front();
    if (first.kind != Item::Kind::temporary || cells_[first.cell].users != lanes.size())
        return nullptr;
    Step& step = steps_[first.producer - 1];
    return step.lanes == lanes.size() && is_contiguous(lanes) ? &step : nullptr;
}

Step* OperandStack::last_step_if_sole_producer(std::span<const Item> lanes) {
    return lanes.front().producer == steps_.size() ? sole_producer(lanes) : nullptr;
}

bool is_contiguous(std::span<const Item> lanes) {
    for (unsigned lane = 0; lane < lanes.size(); ++lane)
        if (!lanes[lane].is_in_frame()
            || lanes[lane].value != OperandStack::lane_of(lanes[0], lane).value
            || lanes[lane].producer != lanes[0].producer)
            return false;
    return true;
}

bool is_repeated(std::span<const Item> lanes) {
    return std::ranges::all_of(lanes, [&](const Item& lane) {
        return lane.kind == lanes[0].kind && lane.value == lanes[0].value;
    });
}

} // namespace sasl::vm::interpreter

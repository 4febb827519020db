#include "codegen/effects.hpp"

#include "vm/routines.hpp"

#include <numeric>

namespace sasl::codegen {
namespace {

struct Bits {
    std::size_t first;
    std::size_t count;
};

// Numbers are cheap to copy, so they never share a bit with what is not.
constexpr std::array<Bits, 4> variable_bits{{{1, 63}, {64, 64}, {128, 64}, {192, 192}}};
constexpr Bits list_bits{384, 128};

Storage from(std::size_t first_bit) {
    return ~Storage() << first_bit;
}

// What a callee can reach.
Storage globals_and_lists() {
    return from(variable_bits[2].first);
}

bool is_part(Value value) {
    return value->kind == Kind::member || value->kind == Kind::index
           || value->kind == Kind::shuffle;
}

bool is_element(Value value) {
    return value->kind == Kind::element || value->kind == Kind::appended;
}

} // namespace

std::size_t Effects::bit_of(const semantic::Variable& variable) {
    if (variable.number >= bits_.size()) bits_.resize(program_.variable_count);
    std::uint16_t& bit = bits_[variable.number];
    if (bit == 0) {
        const std::size_t group =
            (variable.is_global ? 2 : 0) + (variable.type->is_numeric() ? 0 : 1);
        const auto [first, count] = variable_bits[group];
        bit = static_cast<std::uint16_t>(first + bits_given_[group]++ % count);
    }
    return bit;
}

std::size_t Effects::bit_of_list(const vm::Type& list) {
    return list_bits.first + list.id % list_bits.count;
}

Storage Effects::footprint(Value place) {
    Storage storage;
    for (; is_part(place) || is_element(place); place = place->operands[0])
        if (is_element(place)) storage.set(bit_of_list(*(*place)[0].type));
    // No one can change a constant, or a variable that the compiler made up.
    if (place->kind == Kind::variable && !place->variable->is_const
        && !place->variable->name.empty())
        storage.set(bit_of(*place->variable));
    return storage;
}

Storage Effects::written_by_assigning(Value place) {
    while (is_part(place)) place = place->operands[0];
    return Storage().set(is_element(place) ? bit_of_list(*(*place)[0].type)
                                           : bit_of(*place->variable));
}

void Effects::add_own_writes(Value node, Storage& writes) {
    if (node->kind == Kind::assign) writes |= written_by_assigning(node->operands[0]);
    if (node->kind == Kind::define && node->variable->is_global)
        writes.set(bit_of(*node->variable));
    if (node->kind == Kind::call_routine
        && info_of(static_cast<vm::Routine>(node->value)).effect == vm::Effect::changes_list)
        writes.set(bit_of_list(*(*node)[0].type));
    if (node->kind != Kind::call && node->kind != Kind::call_host) return;

    const auto& parameters = program_.signature_of(*node).parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index)
        if (parameters[index].direction != vm::Direction::in)
            writes |= written_by_assigning(node->operands[index]);
    // The host may call any function, or set any global.
    if (node->kind == Kind::call_host) writes |= globals_and_lists();
}

void Effects::add_own_reads(Value node, Storage& reads) {
    if (node->kind == Kind::variable && node->variable->is_global)
        reads.set(bit_of(*node->variable));
    if (is_element(node)) reads.set(bit_of_list(*(*node)[0].type));
    if (node->kind != Kind::call_routine) return;
    for (const Value operand : node->operands)
        if (operand->type->holds_references && operand->type->kind != vm::Type::Kind::string)
            reads |= from(list_bits.first);
}

Storage Effects::changes(Value expression) {
    Storage writes;
    if (!expression->has_effects) return writes;
    semantic::Few<Value, 16> pending{expression};
    while (!pending.empty()) {
        const Value node = pending.back();
        pending.pop_back();
        add_own_writes(node, writes);
        if (node->kind == Kind::call) writes |= of_callee(node).writes;
        for (const Value operand : node->operands)
            if (operand->has_effects) pending.push_back(operand);
    }
    return writes;
}

Effects::Summary Effects::of_callee(Value call) {
    if (call->kind == Kind::call_host) return {globals_and_lists(), globals_and_lists()};
    if (summaries_.empty()) summarise_functions();
    return summaries_[call->value];
}

void Effects::summarise(std::uint32_t function, std::vector<std::vector<std::uint32_t>>& callers) {
    Summary& summary = summaries_[function];
    std::vector<const semantic::Statement*> statements{&program_.functions[function].body};
    while (!statements.empty()) {
        const semantic::Statement& statement = *statements.back();
        statements.pop_back();
        statements.insert(statements.end(), statement.body.begin(), statement.body.end());
        pending_.insert(pending_.end(), statement.expressions.begin(), statement.expressions.end());
    }
    while (!pending_.empty()) {
        const Value node = pending_.back();
        pending_.pop_back();
        add_own_writes(node, summary.writes);
        add_own_reads(node, summary.touches);
        if (node->kind == Kind::call) callers[node->value].push_back(function);
        pending_.insert(pending_.end(), node->operands.begin(), node->operands.end());
    }
    summary.writes &= globals_and_lists();
    summary.touches |= summary.writes;
}

// Each function's own effects, then passed up to its callers until nothing changes.
void Effects::summarise_functions() {
    const auto count = static_cast<std::uint32_t>(program_.functions.size());
    summaries_.resize(count);
    std::vector<std::vector<std::uint32_t>> callers(count);
    // Nothing calls the top level.
    for (std::uint32_t function = 1; function < count; ++function) summarise(function, callers);

    std::vector<std::uint32_t> changed(count);
    std::iota(changed.begin(), changed.end(), 0);
    while (!changed.empty()) {
        const std::uint32_t callee = changed.back();
        changed.pop_back();
        for (const std::uint32_t caller : callers[callee]) {
            Summary& summary = summaries_[caller];
            const Summary merged{summary.writes | summaries_[callee].writes,
                                 summary.touches | summaries_[callee].touches};
            if (merged.writes != summary.writes || merged.touches != summary.touches)
                changed.push_back(caller);
            summary = merged;
        }
    }
}

} // namespace sasl::codegen

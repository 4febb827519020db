// Lowers calls. The language copies arguments in and out; this passes the original whenever no one
// could tell the difference.
#include "codegen/lowering.hpp"

#include <algorithm>

namespace sasl::codegen {
namespace {

using Takes = vm::RoutineInfo::Takes;

const vm::RoutineInfo& routine_of(Value call) {
    return info_of(static_cast<vm::Routine>(call->value));
}

bool is_copied_out(const vm::Parameter& parameter) {
    return parameter.direction != vm::Direction::in;
}

} // namespace

bool Lowering::returns_in_memory(Value call) const {
    if (call->kind != Kind::call_routine) return program_.signature_of(*call).returns_in_memory();
    return call->type->kind != Type::Kind::nothing && !routine_of(call).result;
}

// `result` is the place for a result that does not come back on the stack.
void Lowering::call(Value call, Value result) {
    if (call->kind == Kind::call_routine) return call_routine(call, result);

    const vm::Signature& signature = program_.signature_of(*call);
    // A vector may be returned straight into a variable, which the callee must then not point into.
    const bool may_overlap =
        result != nullptr && call->type->is_numeric()
        && std::ranges::any_of(signature.parameters, &vm::Parameter::is_passed_by_address);
    const Value returned = may_overlap ? temporary(*call->type) : result;
    if (returned != nullptr) push_address(returned);
    const std::vector<CopyOut> copies = push_arguments(call, signature);

    at(call);
    code_.emit({.opcode = call->kind == Kind::call ? "call"_opcode : "call_host"_opcode,
                .index = static_cast<std::uint32_t>(call->value)});
    for (const auto& [from, to] : copies) copy(from, to);
    if (returned != result) copy(returned, result);
}

// For each argument, what those after it may change.
Few<Storage> Lowering::changes_after(Values arguments) {
    Few<Storage> later(arguments.size());
    for (std::size_t index = arguments.size(); index-- > 1;)
        later[index - 1] = later[index] | effects_.changes(arguments[index]);
    return later;
}

std::vector<Lowering::CopyOut> Lowering::push_arguments(Value call,
                                                        const vm::Signature& signature) {
    const Values arguments = call->operands.view();
    if (std::ranges::all_of(signature.parameters, [](const vm::Parameter& parameter) {
            return parameter.type->is_numeric() && !is_copied_out(parameter);
        })) {
        for (const Value argument : arguments) push(argument);
        return {};
    }

    const Effects::Summary callee = effects_.of_callee(call);
    const Few<Storage> later = changes_after(arguments);
    const auto outputs_besides = [&](std::size_t own) {
        Storage written;
        for (std::size_t index = 0; index < arguments.size(); ++index)
            if (index != own && is_copied_out(signature.parameters[index]))
                written |= effects_.written_by_assigning(arguments[index]);
        return written;
    };

    std::vector<CopyOut> copies;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const vm::Parameter& parameter = signature.parameters[index];
        const Value argument = arguments[index];
        const Storage changed = later[index] | callee.writes | outputs_besides(index);
        if (!is_copied_out(parameter)) {
            const Value safe = parameter.type->is_numeric() ? argument : protect(argument, changed);
            parameter.is_passed_by_address() ? push_address(safe) : push(safe);
        } else if (is_place(argument) && !overlap(effects_.footprint(argument), changed)
                   && !overlap(effects_.written_by_assigning(argument), callee.touches)) {
            push_address(argument);
        } else {
            const Value target =
                stabilise(argument, changed | effects_.written_by_assigning(argument));
            const bool copies_in = parameter.direction == vm::Direction::inout;
            copies.push_back(
                {copies_in ? to_temporary(target) : temporary(*parameter.type), target});
            push_address(copies.back().from);
        }
    }
    return copies;
}

void Lowering::call_routine(Value call, Value result) {
    const Values arguments = call->operands.view();
    const Few<Storage> later = changes_after(arguments);
    std::size_t next = 0;
    for (const auto [takes, scalar] : routine_of(call).parameters) {
        if (takes == Takes::target) {
            push_address(result);
            continue;
        }
        const Value argument = arguments[next];
        const bool is_borrowed = takes == Takes::value || scalar == Scalar::object;
        const Value safe = is_borrowed ? protect(argument, later[next]) : argument;
        takes == Takes::value ? push_with_type(safe) : push(safe);
        ++next;
    }
    at(call);
    emit_routine(static_cast<vm::Routine>(call->value));
}

void Lowering::emit_routine(vm::Routine routine) {
    code_.emit({.opcode = "call_routine"_opcode, .index = static_cast<std::uint32_t>(routine)});
}

void Lowering::push_with_type(Value place) {
    push_address(place);
    code_.emit({.opcode = "type"_opcode, .index = place->type->id});
}

} // namespace sasl::codegen

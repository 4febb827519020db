// Lowers definitions and assignments.
#include "codegen/lowering.hpp"

#include <utility>

namespace sasl::codegen {

void Lowering::define(Value definition) {
    semantic::Variable* variable = definition->variable;
    const Value value = definition->operands[0];
    if (!variable->is_global) return initialise(allocate(variable), value);
    // A function that the value calls may be looking at the global.
    const Value place = build_.read(variable);
    value->has_effects ? write(place, value) : initialise(place, value);
}

// Gives where the result is, or null if that is the old value, which is then on the stack.
Value Lowering::assign(Value assignment, bool is_used) {
    Value target = assignment->operands[0];
    const Value value = assignment->operands[1];
    // An element's address is taken last, so a value that resizes its list does no harm.
    const bool is_located_once =
        !is_used && !assignment->uses_previous && target->kind != Kind::shuffle;
    if (!target->is_fixed_place()
        && (!is_located_once || target->has_effects || value->has_effects))
        target = stabilise(target, effects_.changes(value) | effects_.written_by_assigning(target));

    const bool gives_old = is_used && assignment->value != 0;
    if (gives_old) push(target);
    const Value outer = std::exchange(assigned_, target);
    if (value->kind == Kind::concatenate && (*value)[0].kind == Kind::previous)
        append_text(target, value);
    else
        write(target, value);
    assigned_ = outer;
    return gives_old ? nullptr : target;
}

// The value may depend on the target, which must have no effects.
void Lowering::write(Value target, Value value) {
    if (target->is_fixed_place() && value->type->is_numeric()) return initialise(target, value);
    // Growing a list moves its elements, of which the value may be one.
    if (target->kind == Kind::appended && value->type->is_aggregate())
        value = protect(value, effects_.written_by_assigning(target));
    copy(value, target);
}

// `s += ...`, which takes time only for what it adds while `s` has one owner.
void Lowering::append_text(Value target, Value concatenation) {
    const Values pieces = concatenation->operands.view().subspan(1);
    Value rest =
        pieces.size() == 1
            ? pieces[0]
            : build_.at(concatenation->range).make(Kind::concatenate, *target->type, pieces);
    if (overlap(effects_.changes(rest), effects_.footprint(target))) {
        // What counts is the string from before, should the rest replace it.
        const Value before = to_temporary(target);
        rest = to_temporary(rest);
        copy(before, target);
        release(before->variable);
    }
    concatenate(rest, target, concatenation);
}

void Lowering::concatenate(Value piece, Value string, Value concatenation) {
    const std::size_t earlier_temporaries = temporaries_.size();
    push(piece);
    push_address(string);
    at(concatenation);
    emit_routine("concatenate"_routine);
    release_temporaries(earlier_temporaries);
}

} // namespace sasl::codegen

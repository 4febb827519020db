// Lowers conditions to jumps, so that `&&` and `||` need never make a bool.
#include "codegen/lowering.hpp"
#include "vm/operations.hpp"

namespace sasl::codegen {
namespace {

// The condition under any `!`, each of which flips `when`.
Value without_nots(Value condition, bool& when) {
    for (; condition->kind == Kind::operate
           && static_cast<vm::Operation>(condition->value) == "not"_op;
         condition = condition->operands[0])
        when = !when;
    return condition;
}

} // namespace

bool Lowering::needs_jumps(Value condition) {
    bool when = true;
    const Kind kind = without_nots(condition, when)->kind;
    return kind == Kind::all_of || kind == Kind::any_of;
}

void Lowering::jump_if(Value condition, bool when, Jump jump) {
    condition = without_nots(condition, when);
    if (needs_jumps(condition)) {
        // One true operand decides an `any_of`, and one false one an `all_of`.
        const bool decisive = condition->kind == Kind::any_of;
        const Jump early = decisive == when ? jump : Jump{code_.open("block"_opcode)};
        for (const Value operand : condition->operands.view().first(condition->operands.size() - 1))
            jump_if(operand, decisive, early);
        jump_if(condition->operands.back(), when, jump);
        if (decisive != when) code_.close();
        return;
    }

    const bool is_known = condition->is_constant();
    if (is_known && (condition->value != 0) != when) return;
    if (!is_known) push(condition);
    if (!is_known && !when) code_.emit({"operate"_opcode, Scalar::boolean, 1, "not"_op});
    if (jump.repeats) {
        code_.at(jump.position);
        code_.jump(is_known ? "repeat"_opcode : "repeat_if"_opcode, jump.label);
    } else {
        code_.jump(is_known ? "break"_opcode : "break_if"_opcode, jump.label);
    }
}

} // namespace sasl::codegen

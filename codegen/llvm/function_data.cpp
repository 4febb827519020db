// Translates a long run of constants, as braces give a list or an array, into a table. One by one,
// each would cost LLVM as much as a line of code.
#include "codegen/llvm/function_translator.hpp"

namespace sasl::codegen::native {
namespace {

using Code = std::span<const vm::Instruction>;

constexpr std::size_t shortest_run = 32;

bool is_scalar(const vm::Instruction& instruction, std::initializer_list<vm::Opcode> opcodes) {
    return llvm::is_contained(opcodes, instruction.opcode) && instruction.lanes == 1;
}

// How many times the first `period` instructions come again with just another constant at their
// start, and with any variable's offset `stride` further on.
std::size_t count_repeats(Code code, std::size_t period, std::uint32_t stride) {
    const auto repeats = [&](std::size_t at) {
        const vm::Instruction& now = code[at];
        const vm::Instruction& before = code[at - period];
        const bool is_constant = at % period == 0;
        return now.opcode == before.opcode && now.scalar == before.scalar
               && now.lanes == before.lanes && now.index == before.index
               && (is_constant
                   || (now.value == before.value && now.offset == before.offset + stride));
    };
    std::size_t end = period;
    while (end < code.size() && repeats(end)) ++end;
    return end / period;
}

} // namespace

std::size_t FunctionTranslator::translate_data(Code code) {
    if (code.size() < 2 * shortest_run || !is_scalar(code[0], {"constant"_opcode})
        || code[0].scalar >= Scalar::object)
        return 0;
    const bool fills = is_scalar(code[1], {"store"_opcode, "store_global"_opcode});
    const bool appends = is_scalar(code[1], {"load"_opcode, "load_global"_opcode})
                         && code[2].opcode == "append"_opcode
                         && is_scalar(code[3], {"write"_opcode});
    if (!fills && !appends) return 0;
    const std::size_t period = fills ? 2 : 4;
    const std::uint32_t size = size_of(code[0].scalar);
    const std::size_t count = count_repeats(code, period, fills ? size : 0);
    if (count < shortest_run) return 0;

    std::string bytes(count * size, '\0');
    for (std::size_t index = 0; index < count; ++index)
        std::memcpy(&bytes[index * size], &code[index * period].value, size);
    llvm::GlobalVariable* table = module_.make_constant(
        llvm::ConstantDataArray::getString(ir_.getContext(), bytes, false), "data");
    table->setAlignment(llvm::Align(size));
    if (fills)
        ir_.CreateMemCpy(ir_.offset(address_of_variable(code[1]).value, code[1].offset), {}, table,
                         {}, bytes.size());
    else
        append_each(code.first(count * period), period, table);
    return count * period;
}

// A loop, which takes no steps, over the first period of the code.
void FunctionTranslator::append_each(Code code, std::size_t period, Value* table) {
    std::vector<std::uint32_t> positions;
    for (std::size_t at = 0; at < code.size(); at += period)
        positions.push_back(code[at + 2].position);
    Value* position_table = module_.make_constant(
        llvm::ConstantDataArray::get(ir_.getContext(), positions), "positions");

    Value* counter = ir_.variable(ir_.getInt64Ty(), "item");
    ir_.CreateStore(ir_.getInt64(0), counter);
    BasicBlock* loop = ir_.block("data");
    ir_.flow_into(loop);
    Value* index = ir_.CreateLoad(ir_.getInt64Ty(), counter);
    position_ =
        ir_.CreateLoad(ir_.getInt32Ty(), ir_.CreateGEP(ir_.getInt32Ty(), position_table, index));
    read({ir_.CreateGEP(ir_.stored_type_of(code[0].scalar), table, index)}, code[0]);
    for (const vm::Instruction& instruction : code.subspan(1, period - 1)) translate(instruction);

    Value* next = ir_.CreateAdd(index, ir_.getInt64(1));
    ir_.CreateStore(next, counter);
    BasicBlock* end = ir_.block("data.end");
    ir_.CreateCondBr(ir_.CreateICmpEQ(next, ir_.getInt64(positions.size())), end, loop);
    ir_.flow_into(end);
}

} // namespace sasl::codegen::native

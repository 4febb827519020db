// Collects one function's opcodes and locals.
#pragma once

#include "vm/module.hpp"

namespace sasl::codegen {

// A construct that is open, by how many others enclose it.
enum class Label : std::uint32_t {};

class Emitter {
public:
    void start(vm::Function& function);
    // Gives the locals their offsets.
    void finish();

    // Where in the source the next opcodes come from.
    void at(std::uint32_t position) { position_ = position; }
    void emit(vm::Instruction instruction);

    Label open(vm::Opcode construct, vm::Scalar scalar = {});
    void close();
    void jump(vm::Opcode opcode, Label label);

    std::uint32_t add_local(vm::Variable local);
    [[nodiscard]] std::uint64_t frame_bytes() const { return frame_bytes_; }

private:
    vm::Function* function_ = nullptr;
    std::vector<vm::Instruction> code_;
    std::uint32_t position_ = 0;
    std::uint32_t depth_ = 0;
    std::uint64_t frame_bytes_ = 0;
};

} // namespace sasl::codegen

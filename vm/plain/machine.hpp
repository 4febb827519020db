// The plain VM: one `switch` over the opcodes, and a stack of values. It is the definition of what
// the opcodes mean, and the tests hold the fast interpreter and native code to it. Read it first.
#pragma once

#include "vm/engine.hpp"

namespace sasl::vm::plain {

class PlainEngine final : public Engine {
public:
    // The module must have been verified, and must outlive this.
    PlainEngine(const Module& module, std::span<const FrameSize> frames);

    [[nodiscard]] Entry entry(std::uint32_t function) const override;

    // A function, and what was found out about it beforehand.
    struct Code {
        const PlainEngine* engine;
        std::uint32_t index;
        const Function* function;
        std::vector<std::size_t> targets; // where each opcode that jumps goes
        FrameSize frame;
    };

    [[nodiscard]] const Code& code_of(std::uint32_t function) const { return code_[function]; }

private:
    std::vector<Code> code_;
};

} // namespace sasl::vm::plain

// Runs native code, whether it was compiled just now or ahead of time.
#pragma once

#include "vm/native/abi.hpp"

#include <vector>

namespace sasl::vm::native {

class NativeEngine final : public Engine {
public:
    // `instructions` is how many opcodes the code was made from.
    NativeEngine(const Code& code, std::span<const FrameSize> frames, std::size_t instructions);

    [[nodiscard]] Entry entry(std::uint32_t function) const override;

    // Runs `work`, which must not throw, on a stack of the context's own. False, with a fault, if
    // there is no memory for one.
    bool run_on_own_stack(Context& context, Code::Work work, void* argument) const;

private:
    struct Start {
        const NativeEngine* engine;
        Code::Function function;
        FrameSize frame;
    };

    static bool run(const void* start, Context& context, std::byte* frame);

    const Code& code_;
    std::vector<Start> starts_;
    std::size_t reserve_ = 0; // for whatever runs after the last check of the stack
};

} // namespace sasl::vm::native

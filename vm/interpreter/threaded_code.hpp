// A module, made ready for the interpreter. Any number of threads may run it at once.
#pragma once

#include "vm/engine.hpp"
#include "vm/interpreter/machine.hpp"

#include <vector>

namespace sasl::vm::interpreter {

// The code of one function.
struct Body {
    // From this word on, an error belongs to this instruction.
    struct Site {
        std::uint32_t word;
        std::uint32_t instruction;
    };
    // A call's words, to be completed once every function has been encoded.
    struct Call {
        std::uint32_t word;
        std::uint32_t function;
    };

    std::vector<Word> words;
    std::vector<Site> sites;
    std::vector<Call> calls;
    FrameSize frame;
};

class ThreadedCode final : public Engine {
public:
    // Throws InvalidCode unless the module verifies. It must outlive this.
    explicit ThreadedCode(const Module& module);

    [[nodiscard]] Entry entry(std::uint32_t function) const override;
    [[nodiscard]] std::span<const FrameSize> frame_sizes() const { return frames_; }
    // The most stack that any call can need, or the largest size_t if calls can recur.
    [[nodiscard]] std::size_t stack_needed() const { return stack_needed_; }

private:
    struct Start {
        const ThreadedCode* code;
        const Word* first;
    };

    static bool run(const void* start, Context& context, std::byte* frame);
    bool resume(Stop stop, Saved& saved, const std::byte* first_frame) const;
    void unwind(Stop stop, const Saved& saved, const std::byte* first_frame) const;
    [[nodiscard]] std::pair<std::uint32_t, const Instruction*> blame(const Word* word) const;
    [[nodiscard]] std::size_t measure_stack() const;

    const Module& module_;
    std::vector<Body> bodies_;
    std::vector<Start> starts_;
    std::vector<FrameSize> frames_;
    std::vector<std::uint32_t> by_address_; // the functions, in the order of their code
    std::array<Word, 2> way_out_;           // where the first frame returns to
    std::size_t stack_needed_ = 0;
};

} // namespace sasl::vm::interpreter

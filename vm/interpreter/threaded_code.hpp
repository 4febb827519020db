// A module, made ready for the interpreter. Any number of threads may run it at once.
//
// A function is translated when the host first asks for it, or for one that can call it.
#pragma once

#include "vm/engine.hpp"
#include "vm/interpreter/machine.hpp"

#include <map>
#include <mutex>
#include <vector>

namespace sasl::vm::interpreter {

// The code of one function.
struct Body {
    // From this word on, an error belongs to this instruction.
    struct Site {
        std::uint32_t word;
        std::uint32_t instruction;
    };
    // A call's words, to be completed once its callee has been encoded.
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
    [[nodiscard]] std::span<const FrameSize> frame_sizes() const;
    // The most stack that any call can need, or the largest size_t if that is not known.
    [[nodiscard]] std::size_t stack_needed() const;

private:
    struct Start {
        const ThreadedCode* code = nullptr;
        const Word* first = nullptr; // null until the function is translated
    };
    // All that grows as functions are translated. Running code reads none of it but the words.
    struct Translations {
        std::vector<Body> bodies;
        std::vector<Start> starts;
        std::vector<std::uint32_t> unlinked; // functions whose calls are yet to be completed
        std::map<const Word*, std::uint32_t> by_address;
        std::vector<FrameSize> frames;
        std::optional<std::size_t> stack_needed;
    };

    void make_runnable(std::uint32_t first, std::size_t count) const;
    [[nodiscard]] std::size_t measure_stack() const;
    static bool run(const void* start, Context& context, std::byte* frame);
    bool resume(Stop stop, Saved& saved, const std::byte* first_frame) const;
    void unwind(Stop stop, const Saved& saved, const std::byte* first_frame) const;
    [[nodiscard]] std::pair<std::uint32_t, const Instruction*> blame(const Word* word) const;

    const Module& module_;
    std::array<Word, 2> way_out_; // where the first frame returns to
    mutable std::mutex mutex_;
    mutable Translations made_;
};

} // namespace sasl::vm::interpreter

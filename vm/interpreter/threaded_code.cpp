#include "vm/interpreter/threaded_code.hpp"

#include "vm/interpreter/handlers.hpp"
#include "vm/interpreter/translator.hpp"
#include "vm/verifier.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace sasl::vm::interpreter {

ThreadedCode::ThreadedCode(const Module& module)
    : module_(module), way_out_{Context::frame_header,
                                std::bit_cast<Word>(finish_handler(std::nullopt, Mode::slot))} {
    verify(module);
    Translator translator(module);
    bodies_.reserve(module.functions.size());
    for (const Function& function : module.functions)
        bodies_.push_back(translator.translate(function));

    for (Body& body : bodies_) {
        frames_.push_back(body.frame);
        starts_.push_back({this, body.words.data()});
        for (const auto [word, function] : body.calls) {
            body.words[word] = bodies_[function].frame.extent;
            body.words[word + 1] = std::bit_cast<Word>(bodies_[function].words.data());
        }
    }
    by_address_.resize(bodies_.size());
    std::iota(by_address_.begin(), by_address_.end(), 0);
    std::ranges::sort(by_address_, {}, [&](std::uint32_t index) { return starts_[index].first; });
    stack_needed_ = measure_stack();
}

Entry ThreadedCode::entry(std::uint32_t function) const {
    return {&run, &starts_[function], bodies_[function].frame};
}

// Without recursion, no function is on the stack twice.
std::size_t ThreadedCode::measure_stack() const {
    std::vector<std::size_t> callers(bodies_.size());
    for (const Body& body : bodies_)
        for (const Body::Call& call : body.calls) ++callers[call.function];

    std::vector<std::size_t> ordered;
    for (std::size_t function = 0; function < callers.size(); ++function)
        if (callers[function] == 0) ordered.push_back(function);
    std::size_t total = 0;
    for (std::size_t next = 0; next < ordered.size(); ++next) {
        total += bodies_[ordered[next]].frame.extent;
        for (const Body::Call& call : bodies_[ordered[next]].calls)
            if (--callers[call.function] == 0) ordered.push_back(call.function);
    }
    const bool may_recur = ordered.size() < bodies_.size() || !module_.hosts.empty();
    return may_recur ? std::numeric_limits<std::size_t>::max() : total;
}

bool ThreadedCode::run(const void* start, Context& context, std::byte* frame) {
    const auto& [code, first] = *static_cast<const Start*>(start);
    store(frame + offsetof(FrameHeader, return_to), code->way_out_.data());
    store(frame + offsetof(FrameHeader, caller), frame);

    // What is needed afterwards is kept in memory, so that no register has to be saved.
    struct {
        Saved saved;
        const ThreadedCode* code;
        const std::byte* frame;
    } call; // a stop fills in the rest
    call.saved.context = &context;
    call.saved.globals = context.globals;
    call.saved.stack_end = context.stack_end;
    call.code = code;
    call.frame = frame;
    const Stop stop =
        std::bit_cast<Handler>(*first)(first, frame, &call.saved, 0, context.fuel, 0, 0);
    call.saved.context->fuel = call.saved.fuel;
    if (stop == Stop::finished) [[likely]]
        return true;
    return call.code->resume(stop, call.saved, call.frame);
}

bool ThreadedCode::resume(Stop stop, Saved& saved, const std::byte* first_frame) const {
    Context& context = *saved.context;
    while (stop != Stop::finished) {
        if (stop == Stop::out_of_fuel || stop == Stop::out_of_fuel_in_call) {
            // A call has yet to take its step, and will when it is tried again.
            const int untaken = stop == Stop::out_of_fuel_in_call ? 1 : 0;
            context.fuel -= untaken;
            if (!context.guard([&] { context.refuel(); })) break;
            saved = {&context,
                     saved.globals,
                     saved.stack_end,
                     saved.resume,
                     saved.frame,
                     context.fuel + untaken,
                     0,
                     0,
                     0,
                     nullptr,
                     0,
                     0};
        } else if (stop != Stop::paused) {
            break;
        }
        stop = std::bit_cast<Handler>(*saved.ip)(saved.ip, saved.frame, &saved, saved.integer,
                                                 saved.fuel, saved.single, saved.real);
        context.fuel = saved.fuel;
    }
    if (stop != Stop::finished) unwind(stop, saved, first_frame);
    return stop == Stop::finished;
}

std::pair<std::uint32_t, const Instruction*> ThreadedCode::blame(const Word* word) const {
    const std::uint32_t function = *std::prev(std::ranges::upper_bound(
        by_address_, word, {}, [&](std::uint32_t index) { return starts_[index].first; }));
    const Body& body = bodies_[function];
    const auto site = std::prev(
        std::ranges::upper_bound(body.sites, word - body.words.data(), {}, &Body::Site::word));
    return {function, &module_.functions[function].code[site->instruction]};
}

void ThreadedCode::unwind(Stop stop, const Saved& saved, const std::byte* first_frame) const {
    Context& context = *saved.context;
    FrameHeader active{saved.ip - 1, saved.frame};
    if (stop == Stop::out_of_range)
        context.raise(Cause::out_of_range, blame(active.return_to).second->scalar, saved.index,
                      saved.size);
    if (stop == Stop::division_by_zero) context.raise(Cause::division_by_zero);
    if (stop == Stop::stack_overflow) context.raise(Cause::stack_overflow);

    while (true) {
        const auto [function, instruction] = blame(active.return_to);
        context.trace({function, instruction->position});
        context.release_locals(module_.functions[function], active.caller + Context::frame_header);
        if (active.caller == first_frame) return;
        active = load<FrameHeader>(active.caller);
    }
}

} // namespace sasl::vm::interpreter

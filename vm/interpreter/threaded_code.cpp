#include "vm/interpreter/threaded_code.hpp"

#include "vm/interpreter/handlers.hpp"
#include "vm/interpreter/translator.hpp"
#include "vm/verifier.hpp"

#include <algorithm>
#include <limits>

namespace sasl::vm::interpreter {

ThreadedCode::ThreadedCode(const Module& module)
    : module_(module), way_out_{Context::frame_header,
                                std::bit_cast<Word>(finish_handler(std::nullopt, Mode::slot))} {
    verify(module);
}

// Translates these functions and all that they can call. If memory runs out, the next attempt goes
// on from there.
void ThreadedCode::make_runnable(std::uint32_t first, std::size_t count) const {
    made_.bodies.resize(module_.functions.size());
    made_.starts.resize(module_.functions.size());
    Translator translator(module_);
    const auto translated = [&](std::uint32_t function) -> const Body& {
        Body& body = made_.bodies[function];
        if (made_.starts[function].first != nullptr) return body;
        if (body.words.empty()) body = translator.translate(module_.functions[function]);
        made_.by_address.emplace(body.words.data(), function);
        if (!body.calls.empty()) made_.unlinked.push_back(function);
        made_.starts[function] = {this, body.words.data()};
        return body;
    };
    for (std::uint32_t function = first; function < first + count; ++function) translated(function);
    std::size_t linked = 0;
    while (linked < made_.unlinked.size()) { // which grows meanwhile
        Body& body = made_.bodies[made_.unlinked[linked++]];
        for (const auto [word, function] : body.calls) {
            const Body& callee = translated(function);
            body.words[word] = callee.frame.extent;
            body.words[word + 1] = std::bit_cast<Word>(callee.words.data());
        }
    }
    made_.unlinked.clear();
}

Entry ThreadedCode::entry(std::uint32_t function) const {
    const std::scoped_lock lock(mutex_);
    make_runnable(function, 1);
    return {&run, &made_.starts[function], made_.bodies[function].frame};
}

std::span<const FrameSize> ThreadedCode::frame_sizes() const {
    const std::scoped_lock lock(mutex_);
    if (made_.frames.empty()) {
        make_runnable(0, module_.functions.size());
        made_.frames.resize(module_.functions.size());
        std::ranges::transform(made_.bodies, made_.frames.begin(), &Body::frame);
    }
    return made_.frames;
}

std::size_t ThreadedCode::stack_needed() const {
    const std::scoped_lock lock(mutex_);
    if (!made_.stack_needed) made_.stack_needed = measure_stack();
    return *made_.stack_needed;
}

// Without recursion, no function is on the stack twice.
std::size_t ThreadedCode::measure_stack() const {
    constexpr std::size_t unknown = std::numeric_limits<std::size_t>::max();
    // Measuring translates everything, only to save addresses that take no memory until used.
    constexpr std::size_t most_functions_to_measure = 64;
    if (!module_.hosts.empty() || module_.functions.size() > most_functions_to_measure)
        return unknown;
    make_runnable(0, module_.functions.size());
    const std::vector<Body>& bodies = made_.bodies;

    std::vector<std::size_t> callers(bodies.size());
    for (const Body& body : bodies)
        for (const Body::Call& call : body.calls) ++callers[call.function];

    std::vector<std::size_t> ordered;
    for (std::size_t function = 0; function < callers.size(); ++function)
        if (callers[function] == 0) ordered.push_back(function);
    std::size_t total = 0;
    for (std::size_t next = 0; next < ordered.size(); ++next) {
        total += bodies[ordered[next]].frame.extent;
        for (const Body::Call& call : bodies[ordered[next]].calls)
            if (--callers[call.function] == 0) ordered.push_back(call.function);
    }
    return ordered.size() < bodies.size() ? unknown : total;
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
    // Only a pause keeps the accumulators. No step after any other stop expects them.
    if (stop != Stop::paused) {
        saved.integer = 0;
        saved.single = 0;
        saved.real = 0;
    }
    while (stop != Stop::finished) {
        if (stop == Stop::out_of_fuel || stop == Stop::out_of_fuel_in_call) {
            // A call has yet to take its step, and will when it is tried again.
            const int untaken = stop == Stop::out_of_fuel_in_call ? 1 : 0;
            context.fuel -= untaken;
            if (!context.guard([&] { context.refuel(); })) break;
            saved.ip = saved.resume;
            saved.fuel = context.fuel + untaken;
        } else if (stop == Stop::list_is_full) {
            if (!context.grow(saved.full_list)) break;
            saved.ip = saved.resume;
            saved.integer = to_bits(saved.full_list); // in case it came from there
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
    const std::scoped_lock lock(mutex_);
    const std::uint32_t function = std::prev(made_.by_address.upper_bound(word))->second;
    const Body& body = made_.bodies[function];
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

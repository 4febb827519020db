#include "vm/context.hpp"

#include <algorithm>
#include <new>

namespace sasl::vm {

Context::Context(const Module& module, const Limits& limits, std::size_t stack_needed)
    : heap(limits.max_memory), module_(module), limits_(limits) {
    const std::uint64_t steps = limits.max_steps.value_or(~std::uint64_t{0});
    first_fuel_ = static_cast<std::int64_t>(std::min(steps, steps_per_refuel));
    first_reserve_ = steps - static_cast<std::uint64_t>(first_fuel_);

    try {
        heap.charge(module.globals_size);
        // The stack follows the globals, so that top-level code can reach them as it does its own
        // locals. calloc leaves a large block untouched, so only the part in use takes memory.
        const std::size_t stack_size = std::min(limits.max_stack, stack_needed);
        if (stack_size > std::numeric_limits<std::size_t>::max() / 2) throw std::bad_alloc();
        memory_.reset(std::calloc(module.globals_size + stack_size + 1, 1));
        if (!memory_) throw std::bad_alloc();
        globals = static_cast<std::byte*>(memory_.get());
        for (const auto& [offset, scalar, value] : module.presets)
            std::memcpy(globals + offset, &value, size_of(scalar));
        stack_top = stack_base();
        stack_end = stack_top + stack_size;

        // A function may well run before the declaration of a global that it uses.
        for (const Variable& variable : module.globals)
            if (variable.type->holds_references)
                heap.reset_value(*variable.type, globals + variable.offset);
    } catch (...) {
        release_globals();
        catch_fault();
        const auto largest = std::ranges::max_element(module.globals, {}, &Variable::size);
        trace({Module::top_level, largest == module.globals.end() ? 0 : largest->position});
        throw Fault(fault);
    }
}

Context::~Context() {
    release_globals();
}

void Context::release_globals() noexcept {
    if (globals == nullptr) return;
    for (const Variable& variable : module_.globals)
        heap.release_values(*variable.type, globals + variable.offset);
}

void Context::refuel() {
    if (interrupt_requested.load(std::memory_order_relaxed))
        throw Fault{Cause::interrupted, "interrupted"};
    const auto debt = static_cast<std::uint64_t>(-fuel);
    if (debt > reserve)
        throw Fault{Cause::step_limit, "step limit: the script needs more than "
                                           + std::to_string(limits_.max_steps.value_or(0))
                                           + " steps"};
    reserve -= debt;
    fuel = static_cast<std::int64_t>(std::min(reserve, steps_per_refuel));
    reserve -= static_cast<std::uint64_t>(fuel);
}

void Context::catch_fault() noexcept {
    try {
        throw;
    } catch (Fault& thrown) {
        fault = std::move(thrown);
    } catch (const std::bad_alloc&) {
        fault = {Cause::memory_limit, "out of memory"}; // short enough to need no allocation
    } catch (...) {
        fault = {.cause = Cause::host, .exception = std::current_exception()};
    }
}

void Context::raise(Cause cause, Scalar index_type, Bits index, std::uint32_t size) noexcept {
    guard([&] {
        if (cause == Cause::out_of_range)
            fault = Fault::out_of_range(index_type, index, size);
        else if (cause == Cause::stack_overflow)
            fault = Fault::stack_overflow(limits_.max_stack);
        else
            fault = Fault::division_by_zero();
    });
}

bool Context::grow(Object* list) noexcept {
    return guard([&] { heap.reserve(*list, std::size_t{list->size} + 1); });
}

void Context::release_locals(const Function& function, std::byte* locals) noexcept {
    for (const std::uint32_t owner : function.owners)
        heap.release_values(*function.locals[owner].type, locals + function.locals[owner].offset);
}

void Context::trace(CallSite site) noexcept {
    guard([&] { fault.trace.add(site); });
}

} // namespace sasl::vm

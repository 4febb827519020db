// Handlers that jump, call and return. A script's calls use its own stack, never that of C++.
#include "vm/interpreter/handlers.hpp"
#include "vm/tabulate.hpp"

#include <algorithm>

namespace sasl::vm::interpreter {
namespace {

constexpr std::size_t comparisons = 6;

constexpr Operation comparison_at(std::size_t index) {
    return static_cast<Operation>(static_cast<std::size_t>("equal"_op) + index);
}

std::size_t index_of_comparison(Operation comparison) {
    return static_cast<std::size_t>(comparison) - static_cast<std::size_t>("equal"_op);
}

template <bool is_backward>
Flow jump(Machine& m) {
    return m.jump<is_backward>(m.next<const Word*>());
}

template <bool is_backward>
Flow jump_if(Machine& m, bool condition) {
    if (condition) return jump<is_backward>(m);
    ++m.ip;
    return Flow::next;
}

// A backward branch is always taken when its comparison holds.
enum class Sense : std::uint8_t { unless, when, backward };

struct Branches {
    template <class T, Operation comparison, Sense sense, Mode a, Mode b>
    static Flow branch(Machine& m) {
        const T left = take<T, a>(m);
        const bool holds = meaning_of<comparison>(left, take<T, b>(m));
        return jump_if < sense == Sense::backward > (m, holds == (sense != Sense::unless));
    }

    template <std::size_t scalar, std::size_t comparison, std::size_t sense, std::size_t a,
              std::size_t b>
    static constexpr Handler at() {
        if constexpr (info_of(comparison_at(comparison)).domain.has(Scalar{scalar}))
            return &handler<branch<Native<Scalar{scalar}>, comparison_at(comparison), Sense{sense},
                                   Mode{a}, Mode{b}>>;
        else
            return nullptr;
    }
};

struct Counts {
    template <class T, Operation comparison, Mode limit, Mode increment>
    static Flow count(Machine& m) {
        std::byte* counter = m.next_slot();
        const T value = meaning_of<"add"_op>(load<T>(counter), take<T, increment>(m));
        store(counter, value);
        return jump_if<true>(m, meaning_of<comparison>(value, take<T, limit>(m)));
    }

    template <std::size_t scalar, std::size_t comparison, std::size_t constant_limit,
              std::size_t constant_increment>
    static constexpr Handler at() {
        return &handler<count<Native<counter_scalars[scalar]>, comparison_at(comparison),
                              constant_limit != 0 ? Mode::constant : Mode::slot,
                              constant_increment != 0 ? Mode::constant : Mode::slot>>;
    }
};

template <class T>
Flow dense_switch(Machine& m) {
    const Bits value = take<T, Mode::slot>(m);
    const Bits index = value - m.next<Bits>();
    const auto count = m.next<Bits>();
    return m.jump(load<const Word*>(m.ip + (index < count ? index + 1 : 0)));
}

template <class T>
Flow sparse_switch(Machine& m) {
    const Bits value = take<T, Mode::slot>(m);
    const auto count = m.next<Bits>();
    const auto* otherwise = m.next<const Word*>();
    const Word* found = std::lower_bound(m.ip, m.ip + count, value);
    const bool matches = found != m.ip + count && *found == value;
    return m.jump(matches ? load<const Word*>(found + count) : otherwise);
}

Flow call(Machine& m) {
    const Word* start = m.ip - 1;
    std::byte* frame = m.next_slot();
    if (m.fuel <= 0) [[unlikely]] {
        m.saved->resume = start; // to try again
        return m.stop(Stop::out_of_fuel_in_call);
    }
    --m.fuel;
    if (m.saved->stack_end - frame < m.next()) [[unlikely]]
        return m.stop(Stop::stack_overflow);
    const auto* target = m.next<const Word*>();
    store(frame + offsetof(FrameHeader, return_to), m.ip);
    store(frame + offsetof(FrameHeader, caller), m.frame);
    m.frame = frame;
    return m.jump(target);
}

// A result is one of the language's scalars, or this one past them.
constexpr std::size_t no_result = language_scalars;

std::size_t index_of_result(std::optional<Scalar> result) {
    return result ? static_cast<std::size_t>(*result) : no_result;
}

struct Leaves {
    static void return_to_caller(Machine& m) {
        m.ip = load<const Word*>(m.frame + offsetof(FrameHeader, return_to));
        m.frame = load<std::byte*>(m.frame + offsetof(FrameHeader, caller));
    }

    template <std::size_t result, Mode a>
    static Flow leave(Machine& m) {
        if constexpr (result == no_result) {
            return_to_caller(m);
            ++m.ip;
            return Flow::next;
        } else {
            const auto value = take<Native<Scalar{result}>, a>(m);
            return_to_caller(m);
            return m.give(value);
        }
    }

    template <std::size_t result, std::size_t a>
    static constexpr Handler at() {
        return &handler<leave<result, Mode{a}>>;
    }
};

// Calls out of the interpreter, to code that may use fuel and that leaves its result in the place
// of its first argument.
struct CallsOut {
    template <bool is_host, std::size_t result>
    static Flow call_out(Machine& m) {
        Context& context = *m.saved->context;
        std::byte* arguments = m.next_slot();
        context.fuel = m.fuel;
        bool succeeded = false;
        if constexpr (is_host) {
            std::byte* top = arguments + m.next();
            succeeded = context.call_host(m.next<std::uint32_t>(), arguments, top);
        } else {
            succeeded = m.next<bool (*)(Context&, std::byte*)>()(context, arguments);
        }
        // No accumulator outlives a call, so the C++ compiler need not save them.
        m = {m.ip, m.frame, m.saved, 0, context.fuel, 0, 0};
        if (!succeeded) [[unlikely]]
            return m.stop(Stop::faulted);
        if constexpr (result != no_result) return m.give(load<Native<Scalar{result}>>(arguments));
        ++m.ip;
        return Flow::next;
    }

    template <std::size_t is_host, std::size_t result>
    static constexpr Handler at() {
        return &handler<call_out<is_host != 0, result>>;
    }
};

// Returns to the host, with the result in the place of the first argument.
struct Finishes {
    template <std::size_t result, Mode a>
    static Flow finish(Machine& m) {
        if constexpr (result != no_result)
            store(m.frame + Context::frame_header, take<Native<Scalar{result}>, a>(m));
        return m.stop(Stop::finished);
    }

    template <std::size_t result, std::size_t a>
    static constexpr Handler at() {
        return &handler<finish<result, Mode{a}>>;
    }
};

} // namespace

Handler jump_handler(bool is_backward) {
    return is_backward ? &handler<jump<true>> : &handler<jump<false>>;
}

Handler branch_handler(const Step& step, Mode a, Mode b) {
    const Sense forward = step.flag ? Sense::when : Sense::unless;
    return Tabulated<Branches, language_scalars, comparisons, 3, variable_modes, modes>::at(
        step.scalar, index_of_comparison(step.operation),
        step.is_backward ? Sense::backward : forward, a, b);
}

Handler count_handler(const Step& step, Mode b, Mode c) {
    return Tabulated<Counts, counter_scalars.size(), comparisons, 2, 2>::at(
        index_in(counter_scalars, step.scalar), index_of_comparison(step.operation),
        b == Mode::constant, c == Mode::constant);
}

Handler dense_switch_handler(Scalar scalar) {
    return size_of(scalar) == 8 ? &handler<dense_switch<std::uint64_t>>
                                : &handler<dense_switch<std::uint32_t>>;
}

Handler sparse_switch_handler(Scalar scalar) {
    return size_of(scalar) == 8 ? &handler<sparse_switch<std::uint64_t>>
                                : &handler<sparse_switch<std::uint32_t>>;
}

Handler call_handler() {
    return &handler<call>;
}

Handler call_host_handler(std::optional<Scalar> result) {
    return Tabulated<CallsOut, 2, no_result + 1>::at(true, index_of_result(result));
}

Handler call_routine_handler(std::optional<Scalar> result) {
    return Tabulated<CallsOut, 2, no_result + 1>::at(false, index_of_result(result));
}

Handler leave_handler(std::optional<Scalar> result, Mode a) {
    return Tabulated<Leaves, no_result + 1, modes>::at(index_of_result(result), a);
}

Handler finish_handler(std::optional<Scalar> result, Mode a) {
    return Tabulated<Finishes, no_result + 1, modes>::at(index_of_result(result), a);
}

} // namespace sasl::vm::interpreter

// Handlers that move values between the frame, the globals, arrays and lists.
#include "vm/interpreter/handlers.hpp"
#include "vm/tabulate.hpp"

namespace sasl::vm::interpreter {
namespace {

constexpr std::size_t base_modes = 4;
constexpr std::size_t index_modes = 8;

// A move cares only for a value's size and its accumulator.
constexpr std::size_t carriers = 5;
template <std::size_t index>
using Carrier =
    std::tuple_element_t<index,
                         std::tuple<std::uint8_t, std::uint32_t, std::uint64_t, float, double>>;

std::size_t carrier_of(Scalar scalar) {
    return is_floating(scalar) ? 2 + size_of(scalar) / 4 : size_of(scalar) / 4;
}

template <BaseMode base>
std::byte* take_base(Machine& m) {
    if constexpr (base == BaseMode::frame)
        return m.next_slot();
    else if constexpr (base == BaseMode::globals)
        return m.saved->globals + m.next();
    else if constexpr (base == BaseMode::pointer)
        return take<std::byte*, Mode::slot>(m);
    else
        return m.accumulator<std::byte*>();
}

template <IndexMode mode>
Bits take_index(Machine& m) {
    using enum IndexMode;
    // As unsigned, a negative index is past every size.
    if constexpr (mode == array_slot || mode == list_slot)
        return take<std::uint32_t, Mode::slot>(m);
    else if constexpr (mode == array_accumulator || mode == list_accumulator)
        return m.accumulator<std::uint32_t>();
    else
        return take < Bits, mode == list_constant ? Mode::constant : Mode::slot > (m);
}

// Gives the location's address to `use`, unless its index is out of range.
template <BaseMode base, IndexMode mode>
Flow at_location(Machine& m, auto use) {
    std::byte* address = take_base<base>(m);
    if constexpr (mode != IndexMode::none) {
        const Bits index = take_index<mode>(m);
        std::uint32_t size = 0;
        if constexpr (mode >= IndexMode::list_slot) {
            const auto* list = load<const Object*>(address);
            size = list->size;
            address = list->data;
        } else {
            size = m.next<std::uint32_t>();
        }
        if (index >= size) [[unlikely]] {
            m.saved->index = index;
            m.saved->size = size;
            return m.stop(Stop::out_of_range);
        }
        address += index * m.next<Bits>();
    }
    if constexpr (mode != IndexMode::none || base >= BaseMode::pointer) address += m.next();
    return use(address);
}

// Lane by lane, as a wide read would have to wait for the narrow writes before it.
template <class T, std::size_t lanes>
Flow move_lanes(const std::byte* from, std::byte* to) {
    std::array<T, lanes> values{};
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < lanes; ++lane)
        values[lane] = load<T>(from + lane * sizeof(T));
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < lanes; ++lane) store(to + lane * sizeof(T), values[lane]);
    return Flow::next;
}

template <BaseMode base, IndexMode index>
struct Access {
    template <class T>
    static Flow load_one(Machine& m) {
        return at_location<base, index>(m, [&](std::byte* at) { return m.give(load<T>(at)); });
    }

    template <class T, Mode a>
    static Flow store_one(Machine& m) {
        return at_location<base, index>(m, [value = take<T, a>(m)](std::byte* at) {
            store(at, value);
            return Flow::next;
        });
    }

    template <class T, std::size_t lanes>
    static Flow load_lanes(Machine& m) {
        return at_location<base, index>(
            m, [&](std::byte* at) { return move_lanes<T, lanes>(at, m.next_slot()); });
    }

    template <class T, std::size_t lanes>
    static Flow store_lanes(Machine& m) {
        return at_location<base, index>(
            m, [from = m.next_slot()](std::byte* at) { return move_lanes<T, lanes>(from, at); });
    }

    static Flow byte(Machine& m) {
        return at_location<base, index>(
            m, [&](std::byte* at) { return m.give(std::to_integer<std::int32_t>(*at)); });
    }

    static Flow address(Machine& m) {
        return at_location<base, index>(m, [&](std::byte* at) { return m.give(at); });
    }
};

template <std::size_t base, std::size_t index>
using AccessAt = Access<BaseMode{base}, IndexMode{index}>;

struct Loads {
    template <std::size_t carrier, std::size_t base, std::size_t index>
    static constexpr Handler at() {
        return &handler<AccessAt<base, index>::template load_one<Carrier<carrier>>>;
    }
};

struct Stores {
    template <std::size_t carrier, std::size_t a, std::size_t base, std::size_t index>
    static constexpr Handler at() {
        // Only a value in an accumulator needs its own type; bits are bits.
        using T = Carrier<(Mode{a} != Mode::accumulator && carrier > 2) ? carrier - 2 : carrier>;
        return &handler<AccessAt<base, index>::template store_one<T, Mode{a}>>;
    }
};

struct VectorMoves {
    template <std::size_t stores, std::size_t is_wide, std::size_t lanes, std::size_t base,
              std::size_t index>
    static constexpr Handler at() {
        using T = std::conditional_t<is_wide != 0, double, float>;
        if constexpr (stores != 0)
            return &handler<AccessAt<base, index>::template store_lanes<T, lanes + 2>>;
        else
            return &handler<AccessAt<base, index>::template load_lanes<T, lanes + 2>>;
    }

    static Handler find(const Step& step, Addressing location) {
        return Tabulated<VectorMoves, 2, 2, max_fused_lanes - 1, base_modes, index_modes>::at(
            step.form == Form::store, size_of(step.scalar) == 8, step.lanes - 2, location.base,
            location.index);
    }
};

struct Addresses {
    template <std::size_t base, std::size_t index>
    static constexpr Handler at() {
        return &handler<AccessAt<base, index>::address>;
    }
};

struct Bytes {
    template <std::size_t base, std::size_t index>
    static constexpr Handler at() {
        return &handler<AccessAt<base, index>::byte>;
    }
};

struct Moves {
    template <class T, Mode a>
    static Flow move(Machine& m) {
        return m.give(take<T, a>(m));
    }

    template <std::size_t carrier, std::size_t a>
    static constexpr Handler at() {
        return &handler<move<Carrier<carrier>, Mode{a}>>;
    }
};

struct Selects {
    template <class T>
    static Flow select(Machine& m) {
        const std::size_t choice = take<bool, Mode::slot>(m) ? 0 : 1;
        const T value = load<T>(m.frame + load<std::int64_t>(m.ip + choice));
        m.ip += 2;
        return m.give(value);
    }

    template <std::size_t carrier>
    static constexpr Handler at() {
        return &handler<select<Carrier<carrier>>>;
    }
};

Flow copy(Machine& m) {
    const auto* from = take<std::byte*, Mode::slot>(m);
    auto* to = take<std::byte*, Mode::slot>(m);
    std::memmove(to, from, m.next<std::size_t>());
    return Flow::next;
}

Flow zero(Machine& m) {
    auto* at = take<std::byte*, Mode::slot>(m);
    std::memset(at, 0, m.next<std::size_t>());
    return Flow::next;
}

template <BaseMode base>
struct ObjectAccess {
    template <Mode a>
    static Flow assign(Machine& m) {
        auto* object = take<Object*, a>(m);
        return at_location<base, IndexMode::none>(m, [&](std::byte* owner) {
            m.saved->context->heap.assign(owner, object);
            return Flow::next;
        });
    }

    static Flow length(Machine& m) {
        return at_location<base, IndexMode::none>(
            m, [&](std::byte* owner) { return m.give(load<Object*>(owner)->size); });
    }

    static Flow append(Machine& m) {
        return at_location<base, IndexMode::none>(m, [&](std::byte* owner) {
            auto* list = load<Object*>(owner);
            if (list->size == list->capacity) [[unlikely]]
                if (!m.saved->context->grow(list)) return m.stop(Stop::faulted);
            const auto stride = m.next<std::size_t>();
            std::byte* element = list->data + list->size++ * stride;
            if (list->element->holds_references) std::memset(element, 0, stride);
            return m.give(element);
        });
    }
};

struct Objects {
    static constexpr std::size_t length = modes;
    static constexpr std::size_t append = modes + 1;

    template <std::size_t base, std::size_t job>
    static constexpr Handler at() {
        using At = ObjectAccess<BaseMode{base}>;
        if constexpr (job == length)
            return &handler<At::length>;
        else if constexpr (job == append)
            return &handler<At::append>;
        else
            return &handler<At::template assign<Mode{job}>>;
    }

    static Handler find(BaseMode base, auto job) {
        return Tabulated<Objects, base_modes, modes + 2>::at(base, job);
    }
};

Flow release(Machine& m) {
    m.saved->context->release_locals(*m.next<const Function*>(), m.frame + Context::frame_header);
    return Flow::next;
}

} // namespace

Handler load_handler(const Step& step, Addressing location) {
    if (step.lanes > 1) return VectorMoves::find(step, location);
    return Tabulated<Loads, carriers, base_modes, index_modes>::at(carrier_of(step.scalar),
                                                                   location.base, location.index);
}

Handler store_handler(const Step& step, Mode a, Addressing location) {
    if (step.lanes > 1) return VectorMoves::find(step, location);
    return Tabulated<Stores, carriers, modes, base_modes, index_modes>::at(
        carrier_of(step.scalar), a, location.base, location.index);
}

Handler address_handler(Addressing location) {
    return Tabulated<Addresses, base_modes, index_modes>::at(location.base, location.index);
}

Handler move_handler(Scalar scalar, Mode a) {
    return Tabulated<Moves, carriers, modes>::at(carrier_of(scalar), a);
}

Handler select_handler(Scalar scalar) {
    return Tabulated<Selects, carriers>::at(carrier_of(scalar));
}

Handler copy_handler() {
    return &handler<copy>;
}

Handler zero_handler() {
    return &handler<zero>;
}

Handler assign_handler(Mode a, BaseMode base) {
    return Objects::find(base, a);
}

Handler byte_handler(Addressing location) {
    return Tabulated<Bytes, base_modes, index_modes>::at(location.base, location.index);
}

Handler length_handler(BaseMode base) {
    return Objects::find(base, Objects::length);
}

Handler append_handler(BaseMode base) {
    return Objects::find(base, Objects::append);
}

Handler release_handler() {
    return &handler<release>;
}

} // namespace sasl::vm::interpreter

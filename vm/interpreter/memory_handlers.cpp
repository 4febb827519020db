// The handlers that move values between the frame, the globals, arrays and lists.
#include "vm/interpreter/memory_actions.hpp"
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

// A table of `Cell::at<where, i, ...>()`, for each way that the encoder can address a location.
template <class Cell, std::size_t... extents>
struct ByLocation {
    template <std::size_t base, std::size_t index, std::size_t is_dense, std::size_t... rest>
    static constexpr Handler at() {
        constexpr Addressing where{BaseMode{base}, IndexMode{index}, is_dense != 0};
        constexpr bool indexes_by_accumulator = where.index == IndexMode::array_accumulator
                                                || where.index == IndexMode::list_accumulator;
        if constexpr ((where.is_dense && !where.may_be_dense())
                      || (where.base == BaseMode::pointer && where.is_list())
                      || (where.base == BaseMode::accumulator && indexes_by_accumulator))
            return nullptr;
        else
            return Cell::template at<where, rest...>();
    }

    static Handler find(Addressing where, auto... rest) {
        return Tabulated < ByLocation, base_modes, index_modes, Cell::may_be_dense ? 2 : 1,
               extents... > ::at(where.base, where.index, where.is_dense, rest...);
    }
};

struct Loads {
    static constexpr bool may_be_dense = true;

    template <Addressing where, std::size_t carrier>
    static constexpr Handler at() {
        return &handler<actions::read<Carrier<carrier>, where>>;
    }
};

struct Stores {
    static constexpr bool may_be_dense = true;

    template <Addressing where, std::size_t carrier, std::size_t a>
    static constexpr Handler at() {
        using T = std::conditional_t<Mode{a} == Mode::accumulator, Carrier<carrier>,
                                     Plain<Carrier<carrier>>>;
        return &handler<actions::write<T, Mode{a}, where>>;
    }
};

struct VectorMoves {
    static constexpr bool may_be_dense = false;

    template <class T, std::size_t lanes, Addressing where>
    static Flow load_lanes(Machine& m) {
        return actions::at_location<T, where>(
            m, [&](std::byte* at) { return move_lanes<T, lanes>(at, m.next_slot()); });
    }

    template <class T, std::size_t lanes, Addressing where>
    static Flow store_lanes(Machine& m) {
        return actions::at_location<T, where>(
            m, [from = m.next_slot()](std::byte* at) { return move_lanes<T, lanes>(from, at); });
    }

    template <Addressing where, std::size_t stores, std::size_t is_wide, std::size_t lanes>
    static constexpr Handler at() {
        using T = std::conditional_t<is_wide != 0, double, float>;
        if constexpr (stores != 0)
            return &handler<store_lanes<T, lanes + 2, where>>;
        else
            return &handler<load_lanes<T, lanes + 2, where>>;
    }

    static Handler find(const Step& step, Addressing location) {
        return ByLocation<VectorMoves, 2, 2, max_fused_lanes - 1>::find(
            location, step.form == Form::store, size_of(step.scalar) == 8, step.lanes - 2);
    }
};

struct Addresses {
    static constexpr bool may_be_dense = false;

    template <Addressing where>
    static constexpr Handler at() {
        return &handler<actions::address<where>>;
    }
};

struct Bytes {
    static constexpr bool may_be_dense = true;

    template <Addressing where>
    static constexpr Handler at() {
        if constexpr (where.is_list())
            return &handler<actions::byte<where>>;
        else
            return nullptr;
    }
};

struct Moves {
    template <std::size_t carrier, std::size_t a>
    static constexpr Handler at() {
        return &handler<actions::move<Carrier<carrier>, Mode{a}>>;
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
    m.forget_accumulators();
    std::memmove(to, from, m.next<std::size_t>());
    return Flow::next;
}

Flow zero(Machine& m) {
    auto* at = take<std::byte*, Mode::slot>(m);
    m.forget_accumulators();
    std::memset(at, 0, m.next<std::size_t>());
    return Flow::next;
}

struct ShortCopies {
    template <class T, std::size_t lanes>
    static Flow copy(Machine& m) {
        const auto* from = take<std::byte*, Mode::slot>(m);
        auto* to = take<std::byte*, Mode::slot>(m);
        ++m.ip;
        return move_lanes<T, lanes>(from, to);
    }

    template <std::size_t is_wide, std::size_t lanes>
    static constexpr Handler at() {
        return &handler<copy<std::conditional_t<is_wide != 0, double, float>, lanes + 1>>;
    }
};

template <BaseMode base, Mode a>
Flow assign(Machine& m) {
    auto* object = take<Object*, a>(m);
    return actions::at_location<Object*, Addressing{base}>(m, [&](std::byte* owner) {
        m.forget_accumulators();
        m.saved->context->heap.assign(owner, object);
        return Flow::next;
    });
}

struct Objects {
    static constexpr std::size_t length = modes;
    static constexpr std::size_t append = modes + 1;

    template <std::size_t base, std::size_t job>
    static constexpr Handler at() {
        if constexpr (job == length)
            return &handler<actions::length<BaseMode{base}>>;
        else if constexpr (job == append)
            return &handler<actions::append<BaseMode{base}>>;
        else
            return &handler<assign<BaseMode{base}, Mode{job}>>;
    }

    static Handler find(BaseMode base, auto job) {
        return Tabulated<Objects, base_modes, modes + 2>::at(base, job);
    }
};

Flow relative(Machine& m) {
    const auto address = take<Bits, Mode::slot>(m);
    const auto* list = take<Object*, Mode::slot>(m);
    return m.give(list != nullptr ? address - to_bits(list->data) : address);
}

Flow absolute(Machine& m) {
    const auto distance = take<Bits, Mode::slot>(m);
    const auto* list = take<Object*, Mode::slot>(m);
    if (list == nullptr) return m.give(distance);
    if (distance >= list->size * list->element->size) [[unlikely]] {
        m.saved->index = distance / list->element->size;
        m.saved->size = list->size;
        return m.stop(Stop::out_of_range);
    }
    return m.give(list->data + distance);
}

Flow release(Machine& m) {
    m.forget_accumulators();
    m.saved->context->release_locals(*m.next<const Function*>(), m.frame + Context::frame_header);
    return Flow::next;
}

} // namespace

Handler load_handler(const Step& step, Addressing location) {
    if (step.lanes > 1) return VectorMoves::find(step, location);
    return ByLocation<Loads, carriers>::find(location, carrier_of(step.scalar));
}

Handler store_handler(const Step& step, Mode a, Addressing location) {
    if (step.lanes > 1) return VectorMoves::find(step, location);
    return ByLocation<Stores, carriers, modes>::find(location, carrier_of(step.scalar), a);
}

Handler address_handler(Addressing location) {
    return ByLocation<Addresses>::find(location);
}

Handler move_handler(Scalar scalar, Mode a) {
    return Tabulated<Moves, carriers, modes>::at(carrier_of(scalar), a);
}

Handler select_handler(Scalar scalar) {
    return Tabulated<Selects, carriers>::at(carrier_of(scalar));
}

Handler copy_handler(std::size_t size) {
    const std::optional<Scalar> lane = lane_for_copying(size);
    if (!lane) return &handler<copy>;
    return Tabulated<ShortCopies, 2, max_fused_lanes>::at(size_of(*lane) == 8,
                                                          size / size_of(*lane) - 1);
}

Handler zero_handler() {
    return &handler<zero>;
}

Handler assign_handler(Mode a, BaseMode base) {
    return Objects::find(base, a);
}

Handler byte_handler(Addressing location) {
    return ByLocation<Bytes>::find(location);
}

Handler length_handler(BaseMode base) {
    return Objects::find(base, Objects::length);
}

Handler append_handler(BaseMode base) {
    return Objects::find(base, Objects::append);
}

Handler relative_handler() {
    return &handler<relative>;
}

Handler absolute_handler() {
    return &handler<absolute>;
}

Handler release_handler() {
    return &handler<release>;
}

} // namespace sasl::vm::interpreter

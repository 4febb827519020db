// The actions that move values between the frame, the globals, arrays and lists.
#pragma once

#include "vm/interpreter/handlers.hpp"

namespace sasl::vm::interpreter::actions {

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

template <BaseMode base>
Object* take_object(Machine& m) {
    if constexpr (base == BaseMode::accumulator)
        return m.accumulator<Object*>();
    else
        return load<Object*>(take_base<base>(m));
}

template <IndexMode mode>
Bits take_index(Machine& m) {
    using enum IndexMode;
    // As unsigned, a negative index is past every size.
    if constexpr (mode == array_slot || mode == list_slot)
        return take<std::uint32_t, Mode::slot>(m);
    else if constexpr (mode == array_accumulator || mode == list_accumulator)
        return m.accumulator<std::uint32_t>();
    else if constexpr (mode == list_constant)
        return take<Bits, Mode::constant>(m);
    else
        return take<Bits, Mode::slot>(m);
}

// Gives the address of a T to `use`, unless its index is out of range.
template <class T, Addressing where>
Flow at_location(Machine& m, auto use) {
    if constexpr (where.index == IndexMode::none) {
        std::byte* address = take_base<where.base>(m);
        return use(where.base >= BaseMode::pointer ? address + m.next() : address);
    } else {
        const Object* list = where.is_list() ? take_object<where.base>(m) : nullptr;
        std::byte* first = where.is_list() ? list->data : take_base<where.base>(m);
        const Bits index = take_index<where.index>(m);
        const std::uint32_t size = where.is_list() ? list->size : m.next<std::uint32_t>();
        if (index >= size) [[unlikely]] {
            m.saved->index = index;
            m.saved->size = size;
            return m.stop(Stop::out_of_range);
        }
        if constexpr (where.is_dense) return use(first + index * sizeof(T));
        first += index * m.next<Bits>();
        return use(first + m.next());
    }
}

template <class T, Addressing where>
Flow read(Machine& m) {
    return at_location<T, where>(m, [&](std::byte* at) { return m.give(load<T>(at)); });
}

template <class T, Mode a, Addressing where>
Flow write(Machine& m) {
    return at_location<T, where>(m, [value = take<T, a>(m)](std::byte* at) {
        store(at, value);
        return Flow::next;
    });
}

template <Addressing where>
Flow byte(Machine& m) {
    return at_location<std::byte, where>(
        m, [&](std::byte* at) { return m.give(std::to_integer<std::int32_t>(*at)); });
}

template <Addressing where>
Flow address(Machine& m) {
    return at_location<std::byte, where>(m, [&](std::byte* at) { return m.give(at); });
}

template <class T, Mode a>
Flow move(Machine& m) {
    return m.give(take<T, a>(m));
}

template <BaseMode base>
Flow length(Machine& m) {
    return m.give(take_object<base>(m)->size);
}

template <BaseMode base>
Flow append(Machine& m) {
    const Word* start = m.ip - 1;
    Object* list = take_object<base>(m);
    // Growing it here would have every append save the registers.
    if (list->size == list->capacity) [[unlikely]] {
        m.saved->resume = start; // to try again
        m.saved->full_list = list;
        return m.stop(Stop::list_is_full);
    }
    const auto stride = m.next<std::size_t>();
    return m.give(list->data + list->size++ * stride);
}

} // namespace sasl::vm::interpreter::actions

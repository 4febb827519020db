// The actions that compute. Each takes its meaning from the operation table.
#pragma once

#include "vm/interpreter/handlers.hpp"

namespace sasl::vm::interpreter::actions {

// No accumulator outlives a call of the C library, so the C++ compiler need not save them.
template <Operation operation>
Flow give(Machine& m, auto result) {
    if constexpr (info_of(operation).trait == Trait::library) m.forget_accumulators();
    return m.give(result);
}

template <Operation operation, class T, Mode a>
Flow unary(Machine& m) {
    return give<operation>(m, meaning_of<operation>(take<T, a>(m)));
}

template <Operation operation, class T, Mode a, Mode b>
Flow binary(Machine& m) {
    const T left = take<T, a>(m);
    const T right = take<T, b>(m);
    if constexpr (info_of(operation).can_fail(scalar_of<T>()))
        if (right == 0) [[unlikely]]
            return m.stop(Stop::division_by_zero);
    return give<operation>(m, meaning_of<operation>(left, right));
}

template <class T, Operation inner, Operation outer, bool inner_is_right, Mode a, Mode b, Mode c>
Flow chain(Machine& m) {
    const T left = take<T, a>(m);
    const T partial = meaning_of<inner>(left, take<T, b>(m));
    const T other = take<T, c>(m);
    return m.give(inner_is_right ? meaning_of<outer>(other, partial)
                                 : meaning_of<outer>(partial, other));
}

} // namespace sasl::vm::interpreter::actions

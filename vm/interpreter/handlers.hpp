// Finds the handler for a step. The comments list the words that follow it, in order.
#pragma once

#include "vm/interpreter/machine.hpp"
#include "vm/interpreter/step.hpp"
#include "vm/operations.hpp"

namespace sasl::vm::interpreter {

// The scalars and operations that are common enough to earn fused handlers.
inline constexpr std::array chained_scalars{Scalar::int32, Scalar::uint32, Scalar::float32,
                                            Scalar::float64};
inline constexpr std::array chained_operations{"add"_op, "subtract"_op, "multiply"_op};
inline constexpr std::array lanewise_scalars{Scalar::float32, Scalar::float64};
inline constexpr std::array lanewise_operations{"add"_op, "subtract"_op, "multiply"_op,
                                                "divide"_op};
inline constexpr std::array counter_scalars{Scalar::int32, Scalar::uint32, Scalar::int64};
inline constexpr std::uint8_t max_fused_lanes = 4;

// The scalar in whose lanes one step can copy so many bytes, if there is one.
constexpr std::optional<Scalar> lane_for_copying(std::size_t size) {
    for (const Scalar scalar : {Scalar::uint32, Scalar::uint64})
        if (size != 0 && size % size_of(scalar) == 0 && size / size_of(scalar) <= max_fused_lanes)
            return scalar;
    return std::nullopt;
}

// One past the last if the value is not among them.
constexpr std::size_t index_in(const auto& values, auto value) {
    std::size_t index = 0;
    while (index < values.size() && values[index] != value) ++index;
    return index;
}

template <class T, std::size_t size>
constexpr bool is_in(const std::array<T, size>& values, T value) {
    return index_in(values, value) < size;
}

template <class T>
using UnsignedLike = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

// These give the same bits, signed or not, so one handler serves both.
inline constexpr std::array signless_operations{"add"_op,   "subtract"_op,  "multiply"_op,
                                                "equal"_op, "not_equal"_op, "and"_op,
                                                "or"_op,    "xor"_op,       "shift_left"_op};
template <Operation operation, class T>
using Signless =
    std::conditional_t<is_signed(scalar_of<T>()) && is_in(signless_operations, operation),
                       UnsignedLike<T>, T>;

// Only a value in an accumulator needs its own type; bits are bits.
template <class T>
using Plain = std::conditional_t<std::is_floating_point_v<T>, UnsignedLike<T>, T>;

// Where operands can change places, the accumulator goes first and a constant last.
constexpr bool is_in_order(Mode a, Mode b) {
    return a == Mode::accumulator || (a == Mode::slot && b != Mode::accumulator);
}

// For two steps in a row, or null. Its words are those of both, with the second's handler.
Handler pair_handler(Handler first, Handler second);

Handler compute_handler(const Step& step, Mode a, Mode b);       // a, b, result
Handler chain_handler(const Step& step, Mode a, Mode b, Mode c); // a, b, c, result
Handler lanewise_handler(const Step& step);                      // a, b, result

// How a handler finds a Location. Its words: at; index, count; stride, offset. A list is
// kept at its base, unless it is itself in the accumulator.
enum class BaseMode : std::uint8_t { frame, globals, pointer, accumulator };
enum class IndexMode : std::uint8_t {
    none,
    array_slot,
    array_accumulator,
    array_wide,
    list_slot,
    list_accumulator,
    list_wide,
    list_constant,
};
struct Addressing {
    BaseMode base;
    IndexMode index = IndexMode::none;
    bool is_dense = false; // the element is just the scalar, so there is no stride or offset

    [[nodiscard]] constexpr bool is_list() const { return index >= IndexMode::list_slot; }
    [[nodiscard]] constexpr bool may_be_dense() const {
        using enum IndexMode;
        return is_in(std::array{array_slot, array_accumulator, list_slot, list_accumulator}, index);
    }
};

Handler load_handler(const Step& step, Addressing location);          // location, result
Handler store_handler(const Step& step, Mode a, Addressing location); // a, location
Handler address_handler(Addressing location);                         // location, result
Handler move_handler(Scalar scalar, Mode a);                          // a, result
Handler select_handler(Scalar scalar);                                // a, b, c, result
Handler copy_handler(std::size_t size);                               // a, b, c
Handler zero_handler();                                               // a, c

Handler assign_handler(Mode a, BaseMode base); // a, location
Handler byte_handler(Addressing location);     // location, result
Handler length_handler(BaseMode base);         // location, result
Handler append_handler(BaseMode base);         // location, stride, result
Handler relative_handler();                    // a, b, result
Handler absolute_handler();                    // a, b, result
Handler release_handler();                     // function

Handler jump_handler(bool is_backward);                       // target
Handler branch_handler(const Step& step, Mode a, Mode b);     // a, b, target
Handler count_handler(const Step& step, Mode b, Mode c);      // a, c, b, target
Handler dense_switch_handler(Scalar scalar, Mode a);          // a, first, count, default, targets
Handler sparse_switch_handler(Scalar scalar);                 // a, count, default, values, targets
Handler call_handler();                                       // frame, extent, target, result
Handler call_host_handler(std::optional<Scalar> result);      // arguments, size, import, result
Handler call_routine_handler(std::optional<Scalar> result);   // arguments, function, result
Handler leave_handler(std::optional<Scalar> result, Mode a);  // a
Handler finish_handler(std::optional<Scalar> result, Mode a); // a

} // namespace sasl::vm::interpreter

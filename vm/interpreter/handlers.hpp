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

// The array's size if the value is not in it.
template <class T, std::size_t size>
constexpr std::size_t index_in(const std::array<T, size>& values, T value) {
    std::size_t index = 0;
    while (index < size && values[index] != value) ++index;
    return index;
}

template <class T, std::size_t size>
constexpr bool is_in(const std::array<T, size>& values, T value) {
    return index_in(values, value) < size;
}

Handler compute_handler(const Step& step, Mode a, Mode b);       // a, b, result
Handler chain_handler(const Step& step, Mode a, Mode b, Mode c); // a, b, c, result
Handler lanewise_handler(const Step& step);                      // a, b, result

// How a handler finds a Location. Its words: at; index, count, stride; offset.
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
    IndexMode index;
};

Handler load_handler(const Step& step, Addressing location);          // location, result
Handler store_handler(const Step& step, Mode a, Addressing location); // a, location
Handler address_handler(Addressing location);                         // location, result
Handler move_handler(Scalar scalar, Mode a);                          // a, result
Handler select_handler(Scalar scalar);                                // a, b, c, result
Handler copy_handler();                                               // a, b, c
Handler zero_handler();                                               // a, c

Handler assign_handler(Mode a, BaseMode base); // a, location
Handler byte_handler(Addressing location);     // location, result
Handler length_handler(BaseMode base);         // location, result
Handler append_handler(BaseMode base);         // location, stride, result
Handler release_handler();                     // function

Handler jump_handler(bool is_backward);                       // target
Handler branch_handler(const Step& step, Mode a, Mode b);     // a, b, target
Handler count_handler(const Step& step, Mode b, Mode c);      // a, c, b, target
Handler dense_switch_handler(Scalar scalar);                  // a, first, count, default, targets
Handler sparse_switch_handler(Scalar scalar);                 // a, count, default, values, targets
Handler call_handler();                                       // frame, extent, target, result
Handler call_host_handler(std::optional<Scalar> result);      // arguments, size, import, result
Handler call_routine_handler(std::optional<Scalar> result);   // arguments, function, result
Handler leave_handler(std::optional<Scalar> result, Mode a);  // a
Handler finish_handler(std::optional<Scalar> result, Mode a); // a

} // namespace sasl::vm::interpreter

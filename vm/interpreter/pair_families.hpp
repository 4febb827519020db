// Families of actions that are alike, so that what often follows one may well follow another. A
// profile chooses which families are paired: see pair_handlers.cpp.
#pragma once

#include "vm/interpreter/compute_actions.hpp"
#include "vm/interpreter/control_actions.hpp"
#include "vm/interpreter/memory_actions.hpp"
#include "vm/interpreter/pair_table.hpp"

namespace sasl::vm::interpreter::pairs {

using namespace actions;
using enum Mode;
using Bool = std::uint8_t;
using Int = std::int32_t;
using Uint = std::uint32_t;
using Wide = std::uint64_t;

// Computing: `a`, with a slot or a constant.

template <class T, Mode a, Mode b, Operation... operations>
constexpr Set<binary<operations, Signless<operations, T>, a, b>...> operating;

template <class T, Mode a, Operation... operations>
constexpr auto with_either =
    operating<T, a, slot, operations...> + operating<T, a, constant, operations...>;

template <class T, Mode a, Mode b>
constexpr Set<chain<T, "multiply"_op, "add"_op, false, a, b, slot>> multiply_add;

template <class T>
constexpr Set<chain<T, "multiply"_op, "add"_op, false, slot, slot, accumulator>,
              chain<T, "multiply"_op, "add"_op, false, slot, constant, accumulator>>
    adding_product;

template <Operation inner, Operation outer, Mode... c>
constexpr Set<chain<double, inner, outer, false, slot, slot, c>...,
              chain<double, inner, outer, false, slot, constant, c>...>
    chain_of;

template <Operation... inner>
constexpr auto chains = (...
                         + (chain_of<inner, "add"_op, slot, accumulator, constant>
                            + chain_of<inner, "multiply"_op, slot, accumulator, constant>));

template <Mode a>
constexpr auto int_sums = with_either<Int, a, "add"_op, "subtract"_op>;

template <Mode a>
constexpr auto int_bits = operating<Int, a, constant, "and"_op, "remainder"_op>;

template <Mode a>
constexpr auto hashing =
    operating<Uint, a, constant, "shift_left"_op, "shift_right"_op, "multiply"_op>
    + operating<Int, a, constant, "shift_right"_op>
    + operating<Uint, a, slot, "xor"_op, "multiply"_op>;

template <class T, Mode a>
constexpr auto real_arithmetic =
    with_either<T, a, "add"_op, "multiply"_op> + operating<T, a, slot, "subtract"_op, "divide"_op>
    + multiply_add<T, a, slot>;

// Branching

template <class T, Sense sense, Mode a, Operation... comparisons>
constexpr Set<branch<Signless<comparisons, T>, comparisons, sense, a, slot>...,
              branch<Signless<comparisons, T>, comparisons, sense, a, constant>...>
    comparing;

template <Mode a>
constexpr auto int_ifs = comparing<Int, Sense::when, a, "equal"_op, "not_equal"_op, "less"_op,
                                   "less_equal"_op, "greater"_op, "greater_equal"_op>;

inline constexpr Set<branch<bool, "equal"_op, Sense::when, accumulator, constant>,
                     branch<bool, "not_equal"_op, Sense::when, accumulator, constant>>
    bool_tests;

template <class T>
constexpr auto real_tests = comparing<T, Sense::unless, accumulator, "less"_op, "greater"_op>;

template <Mode limit, Mode increment = constant>
constexpr Set<count<Int, "less"_op, limit, increment>,
              count<Int, "less_equal"_op, limit, increment>>
    counting;

inline constexpr auto loop_ends = counting<slot> + Set<count<Int, "less"_op, constant, constant>>{};

template <class T>
constexpr Set<leave<T, accumulator>> returning;

inline constexpr Set<leave<Int, slot>, leave<Int, constant>, leave<bool, slot>, leave<void, slot>>
    other_returns;
inline constexpr Set<finish<double, accumulator>> finishing;

// Memory

template <Addressing... places>
struct Places {
    template <class T>
    static constexpr Set<read<T, places>...> reads{};
    template <class T, Mode a>
    static constexpr Set<write<T, a, places>...> writes{};
};

template <IndexMode array, IndexMode list, Addressing... more>
using ElementsAt =
    Places<Addressing{BaseMode::frame, list, true}, Addressing{BaseMode::globals, list, true},
           Addressing{BaseMode::frame, array, true}, Addressing{BaseMode::globals, array, true},
           Addressing{BaseMode::pointer, array, true}, more...>;

using Elements = ElementsAt<IndexMode::array_slot, IndexMode::list_slot>;
// Elements at an index that the step before computed.
using Computed = ElementsAt<IndexMode::array_accumulator, IndexMode::list_accumulator>;
// Elements of a row that the step before found.
using Inner = Places<Addressing{BaseMode::accumulator, IndexMode::list_slot, true},
                     Addressing{BaseMode::accumulator, IndexMode::array_slot, true}>;
// Globals, and the fields of a parameter.
using Named = Places<Addressing{BaseMode::globals}, Addressing{BaseMode::pointer}>;
using Appended = Places<Addressing{BaseMode::accumulator}>;

template <IndexMode index>
constexpr Set<byte<Addressing{BaseMode::frame, index, true}>> bytes;

inline constexpr Set<length<BaseMode::frame>, length<BaseMode::globals>,
                     length<BaseMode::accumulator>>
    lengths;

inline constexpr auto rows =
    Set<read<Wide, Addressing{BaseMode::frame, IndexMode::list_slot, true}>,
        read<Wide, Addressing{BaseMode::globals, IndexMode::list_slot, true}>,
        address<Addressing{BaseMode::frame, IndexMode::array_slot}>,
        address<Addressing{BaseMode::globals, IndexMode::array_slot}>>{};

inline constexpr Set<move<Uint, slot>, move<Uint, constant>, move<Wide, slot>, move<Wide, constant>,
                     move<double, slot>, address<Addressing{BaseMode::frame}>>
    moves;

// "On" a slot or on the last result is where the first operand is.
// clang-format off
inline constexpr std::tuple families{
    Family{"int sums on slots", int_sums<slot>},
    Family{"int sums on results", int_sums<accumulator>},
    Family{"int bits on slots", int_bits<slot>},
    Family{"int bits on results", int_bits<accumulator>},
    Family{"hashing on slots", hashing<slot>},
    Family{"hashing on results", hashing<accumulator>},
    Family{"int products", multiply_add<Uint, slot, slot> + multiply_add<Uint, slot, constant>},
    Family{"float arithmetic on slots", real_arithmetic<float, slot>},
    Family{"float arithmetic on results", real_arithmetic<float, accumulator>},
    Family{"float products added", adding_product<float>},
    Family{"double arithmetic on slots", real_arithmetic<double, slot>},
    Family{"double arithmetic on results", real_arithmetic<double, accumulator>},
    Family{"double products added", adding_product<double>},
    Family{"double quotients", operating<double, slot, accumulator, "divide"_op> + operating<double, accumulator, constant, "divide"_op> + operating<double, constant, accumulator, "divide"_op>},
    Family{"double chains", chains<"add"_op, "subtract"_op, "multiply"_op>},
    Family{"square roots", Set<unary<"sqrt"_op, float, accumulator>, unary<"sqrt"_op, double, accumulator>>{}},
    Family{"moves", moves},

    Family{"int tests on slots", int_ifs<slot>},
    Family{"int tests on results", int_ifs<accumulator>},
    Family{"int repeats", comparing<Int, Sense::backward, accumulator, "not_equal"_op, "less"_op, "greater"_op>},
    Family{"bool tests", bool_tests},
    Family{"float tests", real_tests<float>},
    Family{"double tests", real_tests<double>},
    Family{"counting", loop_ends},
    Family{"counting to results", counting<accumulator>},
    Family{"counting by slots", counting<slot, slot>},
    Family{"switches", Set<dense_switch<Uint, accumulator>>{}},
    Family{"jumps", Set<jump<false>>{}},
    Family{"calls", Set<call>{}},
    Family{"returns of results", returning<Int> + returning<float> + returning<double>},
    Family{"other returns", other_returns},
    Family{"ends of formulas", finishing},

    Family{"int reads", Elements::reads<Uint>},
    Family{"int fields", Named::reads<Uint>},
    Family{"int reads at results", Computed::reads<Uint> + Inner::reads<Uint>},
    Family{"int results written", Elements::writes<Uint, accumulator> + Named::writes<Uint, accumulator>},
    Family{"int writes", Elements::writes<Uint, slot> + Elements::writes<Uint, constant>},
    Family{"int writes at results", Computed::writes<Uint, slot>},
    Family{"float reads", Elements::reads<float> + Named::reads<float>},
    Family{"float reads at results", Computed::reads<float> + Inner::reads<float>},
    Family{"float results written", Elements::writes<float, accumulator> + Named::writes<float, accumulator>},
    Family{"double reads", Elements::reads<double> + Named::reads<double>},
    Family{"double reads at results", Computed::reads<double> + Inner::reads<double>},
    Family{"double results written", Elements::writes<double, accumulator> + Named::writes<double, accumulator>},
    Family{"bool reads", Elements::reads<Bool> + Named::reads<Bool> + Computed::reads<Bool> + Inner::reads<Bool>},
    Family{"bool writes", Elements::writes<Bool, slot> + Elements::writes<Bool, constant>},
    Family{"bytes", bytes<IndexMode::list_slot> + bytes<IndexMode::list_accumulator>},
    Family{"lengths", lengths},
    Family{"rows", rows},
    Family{"appends", Set<append<BaseMode::frame>, append<BaseMode::globals>>{}},
    Family{"appended writes", Appended::writes<Uint, slot> + Appended::writes<Wide, slot>},
};
// clang-format on

} // namespace sasl::vm::interpreter::pairs

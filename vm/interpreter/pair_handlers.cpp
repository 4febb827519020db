// Handlers for two steps in a row, which save the jump between them. There would be millions if
// every action met every other, so only the kinds that often follow each other do.
#include "vm/interpreter/compute_actions.hpp"
#include "vm/interpreter/control_actions.hpp"
#include "vm/interpreter/memory_actions.hpp"
#include "vm/interpreter/pair_table.hpp"

namespace sasl::vm::interpreter {
namespace pairs {
namespace {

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
constexpr auto int_arithmetic = int_sums<a> + int_bits<a>;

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

constexpr auto int_tests =
    int_ifs<accumulator>
    + comparing<Int, Sense::backward, accumulator, "not_equal"_op, "less"_op, "greater"_op>;

constexpr Set<branch<bool, "equal"_op, Sense::when, accumulator, constant>,
              branch<bool, "not_equal"_op, Sense::when, accumulator, constant>>
    bool_tests;

template <class T>
constexpr auto real_tests = comparing<T, Sense::unless, accumulator, "less"_op, "greater"_op>;

template <Mode limit, Mode increment = constant>
constexpr Set<count<Int, "less"_op, limit, increment>,
              count<Int, "less_equal"_op, limit, increment>>
    counting;

constexpr auto loop_ends = counting<slot> + Set<count<Int, "less"_op, constant, constant>>{};

template <class T>
constexpr Set<leave<T, accumulator>> returning;

// Memory

template <Addressing... places>
struct Places {
    template <class T>
    static constexpr Set<read<T, places>...> reads{};
    template <class T, Mode a>
    static constexpr Set<write<T, a, places>...> writes{};

    // Two uses of the same kind of place, as in a swap or in `a[i] + b[i]`.
    template <class T>
    static void add_twice(PairTable& table) {
        const auto add = [&](auto set) { table.add(set, set); };
        (add(Set<read<T, places>, write<T, accumulator, places>, write<Plain<T>, slot, places>>{}),
         ...);
    }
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

constexpr Set<length<BaseMode::frame>, length<BaseMode::globals>, length<BaseMode::accumulator>>
    lengths;

constexpr auto rows = Set<read<Wide, Addressing{BaseMode::frame, IndexMode::list_slot, true}>,
                          read<Wide, Addressing{BaseMode::globals, IndexMode::list_slot, true}>,
                          address<Addressing{BaseMode::frame, IndexMode::array_slot}>,
                          address<Addressing{BaseMode::globals, IndexMode::array_slot}>>{};

template <class T>
constexpr auto reads = Elements::reads<T> + Named::reads<T>;

template <class T>
constexpr auto result_writes = Elements::writes<T, accumulator> + Named::writes<T, accumulator>;

template <class T>
constexpr auto plain_writes = Elements::writes<T, slot> + Elements::writes<T, constant>;

constexpr Set<move<Uint, slot>, move<Uint, constant>, move<Wide, slot>, move<Wide, constant>,
              move<double, slot>, address<Addressing{BaseMode::frame}>>
    moves;

// The pairs

template <class T>
constexpr auto real_results = real_arithmetic<T, slot> + real_arithmetic<T, accumulator>;

template <class T>
void add_real_pairs(PairTable& table) {
    table.add(reads<T> + Computed::reads<T>, real_arithmetic<T, accumulator> + real_tests<T>);
    table.add(real_results<T>, result_writes<T> + real_tests<T> + loop_ends + returning<T>);
    table.add(operating<T, slot, slot, "multiply"_op>
                  + operating<T, accumulator, slot, "multiply"_op>,
              adding_product<T>);
    table.add(adding_product<T> + operating<T, accumulator, slot, "add"_op>,
              Set<unary<"sqrt"_op, T, accumulator>>{});
    table.add(Elements::writes<T, accumulator> + Inner::writes<T, accumulator>, loop_ends);
    Elements::add_twice<T>(table);
}

// A formula is doubles from end to end.
void add_formula_pairs(PairTable& table) {
    static constexpr auto quotients = operating<double, slot, accumulator, "divide"_op>
                                      + operating<double, accumulator, constant, "divide"_op>
                                      + operating<double, constant, accumulator, "divide"_op>;
    table.add(real_results<double>,
              real_arithmetic<double, slot>
                  + operating<double, accumulator, slot, "add"_op, "divide"_op> + quotients);
    table.add(real_results<double> + quotients + chains<"add"_op, "subtract"_op, "multiply"_op>,
              Set<finish<double, accumulator>>{});
}

void add_int_pairs(PairTable& table) {
    static constexpr auto any_read = reads<Uint> + Computed::reads<Uint>;
    static constexpr auto steps = operating<Int, slot, constant, "add"_op, "subtract"_op>;
    table.add(any_read + bytes<IndexMode::list_slot> + lengths, int_tests + int_sums<accumulator>);
    table.add(any_read, result_writes<Uint>);
    table.add(reads<Uint>, Computed::reads<Uint> + int_bits<accumulator>
                               + Set<dense_switch<Uint, accumulator>>{});
    table.add(Inner::reads<Uint>, int_sums<accumulator> + int_ifs<accumulator>);
    table.add(int_arithmetic<slot> + int_arithmetic<accumulator>,
              int_tests + result_writes<Uint> + returning<Int> + Set<call>{});
    table.add(hashing<slot> + hashing<accumulator>, operating<Uint, accumulator, slot, "xor"_op>
                                                        + int_bits<accumulator>
                                                        + result_writes<Uint>);
    table.add(int_sums<slot> + int_sums<accumulator> + moves,
              loop_ends + int_sums<slot> + Set<jump<false>>{});
    table.add(steps + moves, int_ifs<slot>);
    table.add(int_ifs<slot>, Set<leave<Int, slot>, leave<Int, constant>, leave<void, slot>>{});
    table.add(lengths + Named::reads<Uint> + int_sums<slot>, counting<accumulator>);
    table.add(plain_writes<Uint> + plain_writes<Bool> + Elements::writes<Uint, accumulator>,
              loop_ends + counting<slot, slot> + operating<Int, slot, constant, "add"_op>);
    Elements::add_twice<Uint>(table);
}

// Finding an element, and then using it.
void add_element_pairs(PairTable& table) {
    table.add(int_sums<slot> + multiply_add<Uint, slot, slot> + multiply_add<Uint, slot, constant>,
              Computed::reads<Uint> + Computed::reads<float> + Computed::reads<double>
                  + bytes<IndexMode::list_accumulator> + int_bits<accumulator>);
    table.add(int_sums<slot>, Computed::writes<Uint, slot>);
    table.add(rows, Inner::reads<Uint> + Inner::reads<float> + Inner::reads<double> + lengths);
    table.add(reads<Bool> + Computed::reads<Bool> + Inner::reads<Bool>, bool_tests);
    table.add(Set<append<BaseMode::frame>, append<BaseMode::globals>>{},
              Appended::writes<Uint, slot> + Appended::writes<Wide, slot>);
}

PairTable make_table() {
    PairTable table;
    add_int_pairs(table);
    add_real_pairs<float>(table);
    add_real_pairs<double>(table);
    add_formula_pairs(table);
    add_element_pairs(table);
    table.add(moves, moves + Set<call>{});
    table.add(Set<move<Bool, constant>>{}, Set<jump<false>, leave<bool, slot>>{});
    return table;
}

} // namespace
} // namespace pairs

Handler pair_handler(Handler first, Handler second) {
    // Never destroyed, as a host may run scripts while it exits.
    static const PairTable& table = *new PairTable(pairs::make_table());
    return table.find(first, second);
}

} // namespace sasl::vm::interpreter

// Handlers for two steps in a row, which save the jump between them. There would be millions if
// every action met every other, so only the kinds that often follow each other do.
#include "vm/interpreter/compute_actions.hpp"
#include "vm/interpreter/control_actions.hpp"
#include "vm/interpreter/memory_actions.hpp"

namespace sasl::vm::interpreter {
namespace pairs {
namespace {

using namespace actions;
using enum Mode;
using Bool = std::uint8_t;
using Int = std::int32_t;
using Uint = std::uint32_t;
using Wide = std::uint64_t;

// The second step keeps its own handler, for whatever jumps straight to it.
template <Action first, Action second>
Flow both(Machine& m) {
    const Flow flow = first(m);
    if (flow != Flow::next) return flow;
    ++m.ip;
    return second(m);
}

template <Action... members>
struct Set {
    static constexpr std::array<Handler, sizeof...(members)> alone{&handler<members>...};
    template <Action first>
    static constexpr std::array<Handler, sizeof...(members)> after{
        &handler<both<first, members>>...};

    template <Action... others>
    constexpr Set<members..., others...> operator+(Set<others...> /*others*/) const {
        return {};
    }

    // The handler for a member of this set and then one of the other, or null.
    template <class Seconds>
    static Handler then(Seconds /*seconds*/, Handler first, Handler second) {
        using Row = decltype(Seconds::alone);
        static constexpr std::array<std::remove_const_t<Row>, alone.size()> table{
            Seconds::template after<members>...};
        const std::size_t row = index_in(alone, first);
        if (row == alone.size()) return nullptr;
        const std::size_t column = index_in(Seconds::alone, second);
        return column < Seconds::alone.size() ? table[row][column] : nullptr;
    }
};

// Computing: `a`, with a slot or a constant.

template <class T, Mode a, Mode b, Operation... operations>
constexpr Set<binary<operations, Signless<operations, T>, a, b>...> operating;

template <class T, Mode a, Operation... operations>
constexpr auto with_either =
    operating<T, a, slot, operations...> + operating<T, a, constant, operations...>;

template <class T, Mode a, Mode b>
constexpr Set<chain<T, "multiply"_op, "add"_op, false, a, b, slot>> multiply_add;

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
    // As in a swap, or in `a[i] + b[i]`.
    template <class T>
    static Handler twice(Handler first, Handler second) {
        Handler found = nullptr;
        const auto within = [&](auto set) { return found = set.then(set, first, second); };
        (within(
             Set<read<T, places>, write<T, accumulator, places>, write<Plain<T>, slot, places>>{})
         || ...);
        return found;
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

using Finder = Handler (*)(Handler first, Handler second);

template <auto firsts, auto seconds>
Handler pair(Handler first, Handler second) {
    return firsts.then(seconds, first, second);
}

template <class T>
constexpr auto real_results = real_arithmetic<T, slot> + real_arithmetic<T, accumulator>;

constexpr auto int_results = int_arithmetic<slot> + int_arithmetic<accumulator>;

// clang-format off
template <class T>
constexpr auto real_pairs = std::to_array<Finder>({
    pair<reads<T> + Computed::reads<T>, real_arithmetic<T, accumulator> + real_tests<T>>,
    pair<real_results<T>, result_writes<T> + real_tests<T> + loop_ends + returning<T>>,
    pair<Elements::writes<T, accumulator> + Inner::writes<T, accumulator>, loop_ends>,
    Elements::twice<T>,
});

constexpr auto other_pairs = std::to_array<Finder>({
    pair<reads<Uint> + Computed::reads<Uint> + bytes<IndexMode::list_slot> + lengths,
         int_tests + int_sums<accumulator>>,
    pair<reads<Uint>, Computed::reads<Uint> + int_bits<accumulator> + Set<dense_switch<Uint, accumulator>>{}>,
    pair<int_results, int_tests + result_writes<Uint> + returning<Int> + Set<call>{}>,
    pair<int_sums<slot> + multiply_add<Uint, slot, slot> + multiply_add<Uint, slot, constant>,
         Computed::reads<Uint> + Computed::reads<double> + Computed::reads<float>
             + bytes<IndexMode::list_accumulator> + int_bits<accumulator>>,
    pair<int_sums<slot> + int_sums<accumulator> + moves,
         loop_ends + int_sums<slot> + Set<jump<false>>{}>,
    pair<operating<Int, slot, constant, "add"_op, "subtract"_op> + moves, int_ifs<slot>>,
    pair<int_ifs<slot>, Set<leave<Int, slot>, leave<Int, constant>, leave<void, slot>>{}>,
    pair<lengths + Named::reads<Uint> + int_sums<slot>, counting<accumulator>>,
    pair<plain_writes<Uint> + plain_writes<Bool> + Elements::writes<Uint, accumulator>,
         loop_ends + counting<slot, slot> + operating<Int, slot, constant, "add"_op>>,
    Elements::twice<Uint>,
    pair<reads<Bool> + Computed::reads<Bool> + Inner::reads<Bool>, bool_tests>,
    pair<rows, Inner::reads<Uint> + Inner::reads<float> + Inner::reads<double> + lengths>,
    pair<hashing<slot> + hashing<accumulator>,
         operating<Uint, accumulator, slot, "xor"_op> + int_bits<accumulator> + result_writes<Uint>>,
    pair<reads<Uint> + Computed::reads<Uint>, result_writes<Uint>>,
    pair<int_sums<slot>, Computed::writes<Uint, slot>>,
    pair<Set<move<Bool, constant>>{}, Set<jump<false>>{} + Set<leave<bool, slot>>{}>,
    pair<Inner::reads<Uint>, int_sums<accumulator> + int_ifs<accumulator>>,
    pair<moves, moves + Set<call>{}>,
    pair<Set<append<BaseMode::frame>, append<BaseMode::globals>>{},
         Appended::writes<Uint, slot> + Appended::writes<Wide, slot>>,
    // Formulas
    pair<real_results<double>,
         real_arithmetic<double, slot> + operating<double, accumulator, slot, "add"_op, "divide"_op>
             + operating<double, slot, accumulator, "divide"_op> + Set<finish<double, accumulator>>{}>,
});
// clang-format on

Handler find(Handler first, Handler second) {
    using Finders = std::span<const Finder>;
    for (const Finders finders :
         {Finders(other_pairs), Finders(real_pairs<double>), Finders(real_pairs<float>)})
        for (const Finder finder : finders)
            if (const Handler found = finder(first, second)) return found;
    return nullptr;
}

} // namespace
} // namespace pairs

Handler pair_handler(Handler first, Handler second) {
    return pairs::find(first, second);
}

} // namespace sasl::vm::interpreter

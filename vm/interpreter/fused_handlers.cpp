// Handlers that do several operations at once: two in a row, or one on each lane of a vector.
#include "vm/interpreter/compute_actions.hpp"
#include "vm/tabulate.hpp"

namespace sasl::vm::interpreter {
namespace {

struct Chains {
    // A subtraction with the inner result on its right is one more outer operation.
    static constexpr std::size_t reversed_subtraction = chained_operations.size();

    template <std::size_t scalar, std::size_t inner, std::size_t outer, std::size_t a,
              std::size_t b, std::size_t c>
    static constexpr Handler at() {
        constexpr Operation first = chained_operations[inner];
        constexpr bool reversed = outer == reversed_subtraction;
        constexpr Operation second = reversed ? "subtract"_op : chained_operations[outer];
        using T = Signless<first, Native<chained_scalars[scalar]>>;
        if constexpr (info_of(first).trait == Trait::commutes && !is_in_order(Mode{a}, Mode{b}))
            return nullptr;
        else
            return &handler<actions::chain<T, first, second, reversed, Mode{a}, Mode{b}, Mode{c}>>;
    }
};

enum class Spread : std::uint8_t { vector, repeated_slot, repeated_constant };

template <class T, std::size_t lanes, Spread spread>
std::array<T, lanes> take_lanes(Machine& m) {
    std::array<T, lanes> values{};
    if constexpr (spread == Spread::vector) {
        const std::byte* first = m.next_slot();
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < lanes; ++lane)
            values[lane] = load<T>(first + lane * sizeof(T));
    } else {
        const T value = take < T,
                spread == Spread::repeated_slot ? Mode::slot : Mode::constant > (m);
#pragma GCC unroll 4
        for (T& lane : values) lane = value;
    }
    return values;
}

template <class T, Operation operation, std::size_t lanes, Spread a, Spread b>
Flow lanewise(Machine& m) {
    const auto left = take_lanes<T, lanes, a>(m);
    const auto right = take_lanes<T, lanes, b>(m);
    std::byte* result = m.next_slot();
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < lanes; ++lane)
        store(result + lane * sizeof(T), meaning_of<operation>(left[lane], right[lane]));
    return Flow::next;
}

struct Lanewise {
    template <std::size_t scalar, std::size_t operation, std::size_t lanes, std::size_t a,
              std::size_t b>
    static constexpr Handler at() {
        if constexpr (Spread{a} != Spread::vector && Spread{b} != Spread::vector)
            return nullptr;
        else
            return &handler<
                lanewise<Native<lanewise_scalars[scalar]>, lanewise_operations[operation],
                         lanes + 2, Spread{a}, Spread{b}>>;
    }
};

Spread spread_of(Operand operand, bool repeats) {
    if (operand.is_constant()) return Spread::repeated_constant;
    return repeats ? Spread::repeated_slot : Spread::vector;
}

} // namespace

Handler chain_handler(const Step& step, Mode a, Mode b, Mode c) {
    constexpr std::size_t operations = chained_operations.size();
    using Table = Tabulated<Chains, chained_scalars.size(), operations, operations + 1,
                            variable_modes, modes, modes>;
    const std::size_t outer = step.flag && step.operation == "subtract"_op
                                  ? Chains::reversed_subtraction
                                  : index_in(chained_operations, step.operation);
    return Table::at(index_in(chained_scalars, step.scalar),
                     index_in(chained_operations, step.inner), outer, a, b, c);
}

Handler lanewise_handler(const Step& step) {
    using Table = Tabulated<Lanewise, lanewise_scalars.size(), lanewise_operations.size(),
                            max_fused_lanes - 1, 3, 3>;
    return Table::at(index_in(lanewise_scalars, step.scalar),
                     index_in(lanewise_operations, step.operation), step.lanes - 2,
                     spread_of(step.a, step.repeats_a), spread_of(step.b, step.repeats_b));
}

} // namespace sasl::vm::interpreter

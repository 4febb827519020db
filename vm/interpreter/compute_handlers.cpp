// A handler for each row of the operation table, on each of its types, for each place that its
// operands can be.
#include "vm/interpreter/handlers.hpp"
#include "vm/tabulate.hpp"

namespace sasl::vm::interpreter {
namespace {

// No accumulator outlives a call of the C library, so the C++ compiler need not save them.
template <Operation operation>
Flow give(Machine& m, auto result) {
    if constexpr (info_of(operation).trait == Trait::library)
        m = {m.ip, m.frame, m.saved, 0, m.fuel, 0, 0};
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

template <Operation operation, class T>
struct ByMode {
    template <std::size_t a, std::size_t b>
    static constexpr Handler at() {
        constexpr OperationInfo info = info_of(operation);
        // The translator moves a constant to the right where it can, and else into a slot.
        if constexpr (Mode{a} == Mode::constant
                      && (info.arity == 1 || info.trait == Trait::commutes || a == b))
            return nullptr;
        else if constexpr (info.arity == 1)
            return &handler<unary<operation, T, Mode{a}>>;
        else
            return &handler<binary<operation, T, Mode{a}, Mode{b}>>;
    }

    static Handler find(Mode a, Mode b) { return Tabulated<ByMode, modes, modes>::at(a, b); }
};

struct ByOperation {
    template <std::size_t row, std::size_t scalar>
    static constexpr auto at() -> Handler (*)(Mode, Mode) {
        if constexpr (info_of(Operation{row}).domain.has(Scalar{scalar}))
            return &ByMode<Operation{row}, Native<Scalar{scalar}>>::find;
        else
            return nullptr;
    }
};

} // namespace

Handler compute_handler(const Step& step, Mode a, Mode b) {
    using Table = Tabulated<ByOperation, operation_count, language_scalars>;
    return Table::at(step.operation, step.scalar)(a, b);
}

} // namespace sasl::vm::interpreter

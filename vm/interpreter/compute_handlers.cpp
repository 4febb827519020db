// A handler for each row of the operation table, on each of its types, for each place that its
// operands can be.
#include "vm/interpreter/compute_actions.hpp"
#include "vm/tabulate.hpp"

namespace sasl::vm::interpreter {
namespace {

template <Operation operation, class T>
struct ByMode {
    template <std::size_t a, std::size_t b>
    static constexpr Handler at() {
        constexpr OperationInfo info = info_of(operation);
        // The translator moves a constant to the right where it can, and else into a slot.
        if constexpr ((Mode{a} == Mode::constant && (info.arity == 1 || a == b))
                      || (info.trait == Trait::commutes && !is_in_order(Mode{a}, Mode{b})))
            return nullptr;
        else if constexpr (info.arity == 1)
            return &handler<actions::unary<operation, T, Mode{a}>>;
        else
            return &handler<actions::binary<operation, Signless<operation, T>, Mode{a}, Mode{b}>>;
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

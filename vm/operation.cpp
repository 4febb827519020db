#include "vm/operations.hpp"
#include "vm/tabulate.hpp"

namespace sasl::vm {
namespace {

template <Operation operation, class T>
Bits apply(Bits left, Bits right) {
    if constexpr (info_of(operation).arity == 1)
        return to_bits(meaning_of<operation>(from_bits<T>(left)));
    else
        return to_bits(meaning_of<operation>(from_bits<T>(left), from_bits<T>(right)));
}

struct Evaluators {
    using Evaluator = Bits (*)(Bits, Bits);

    template <std::size_t row, std::size_t scalar>
    static constexpr Evaluator at() {
        if constexpr (info_of(Operation{row}).domain.has(Scalar{scalar}))
            return &apply<Operation{row}, Native<Scalar{scalar}>>;
        else
            return nullptr;
    }
};

} // namespace

std::optional<Bits> evaluate(Operation operation, Scalar scalar, Bits left, Bits right) {
    if (info_of(operation).can_fail(scalar) && right == 0) return std::nullopt;
    using Table = Tabulated<Evaluators, operation_count, language_scalars>;
    return Table::at(operation, scalar)(left, right);
}

} // namespace sasl::vm

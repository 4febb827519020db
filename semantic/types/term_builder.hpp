// Makes terms, and notes the value of each that has one. It trusts its caller: types already match.
#pragma once

#include "semantic/term.hpp"

namespace sasl::semantic {

class TermBuilder {
public:
    explicit TermBuilder(Program& program) : program_(program) {}

    // Where in the source the next terms come from.
    TermBuilder& at(Range range) {
        values_.at(range);
        return *this;
    }
    [[nodiscard]] Range range() const { return values_.range(); }
    source::Arena& arena() { return program_.arena; }

    // `head` has the kind, the type and whatever else that kind needs.
    Term* make(const Term& head, Terms operands);
    Term* make(Term::Kind kind, const Type& type, std::initializer_list<Typed> operands = {},
               Bits value = 0) {
        return make({.kind = kind, .type = &type, .value = value}, operands);
    }
    // A copy that differs in where it comes from, and in being a literal.
    Term* copy(Typed original, Literal literal);

    Term* constant(Scalar scalar, Bits bits);
    template <class T>
    Term* constant(T value) {
        return constant(vm::scalar_of<T>(), vm::to_bits(value));
    }
    Typed text(std::string bytes);
    Typed zero(const Type& type);
    Typed compose(const Type& type, Terms parts);
    Typed read(Symbol& variable);
    Typed operate(vm::Operation operation, Typed left, Typed right = nullptr);
    Typed convert(Typed value, const Type& type);

private:
    Program& program_;
    Builder values_{program_};
};

} // namespace sasl::semantic

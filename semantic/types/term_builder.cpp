#include "semantic/types/term_builder.hpp"

#include "semantic/simplify/expressions.hpp"
#include "vm/operations.hpp"

namespace sasl::semantic {

Term* TermBuilder::make(const Term& head, Terms operands) {
    Term* term = arena().build<Term>([&] { return head; });
    term->range = range();
    if (operands.empty()) return term;

    auto* kept = arena().allocate<Typed>(operands.size());
    term->operands = {kept, operands.size()};
    for (const Typed operand : operands) {
        *kept++ = operand;
        term->has_effects = term->has_effects || operand->has_effects;
    }
    // Nothing is known unless the first operand is, but for the length of an array.
    const bool may_be_known =
        operands[0]->constant != nullptr || term->kind == Term::Kind::expansion;
    if (may_be_known && term->type->is_numeric()) term->constant = fold(program_, *term);
    if (term->constant != nullptr) term->has_effects = false;
    return term;
}

Term* TermBuilder::copy(Typed original, Literal literal) {
    Term* term = arena().make(*original);
    term->range = range();
    term->literal = literal;
    term->division = nullptr;
    return term;
}

Term* TermBuilder::constant(Scalar scalar, Bits bits) {
    Term* term = make(Term::Kind::constant, vm::numeric_type(scalar));
    term->constant = values_.constant(scalar, bits);
    return term;
}

Typed TermBuilder::text(std::string bytes) {
    return make(Term::Kind::text, vm::string_type(), {}, values_.text(std::move(bytes))->value);
}

Typed TermBuilder::zero(const Type& type) {
    if (type.kind == Type::Kind::string) return text("");
    Term* term = make(Term::Kind::compose, type);
    if (type.is_numeric()) term->constant = values_.zero(type);
    return term;
}

Typed TermBuilder::compose(const Type& type, Terms parts) {
    return type.is_scalar() ? parts[0]
                            : make({.kind = Term::Kind::compose, .type = &type, .value = 0}, parts);
}

Typed TermBuilder::read(Symbol& variable) {
    return make({.kind = Term::Kind::variable,
                 .type = variable.type,
                 .symbol = &variable,
                 .constant = variable.value},
                {});
}

Typed TermBuilder::operate(vm::Operation operation, Typed left, Typed right) {
    const Type& type = with_scalar(*left->type, info_of(operation).result_for(left->type->scalar));
    const std::array operands{left, right};
    return make({.kind = Term::Kind::operate, .type = &type, .value = static_cast<Bits>(operation)},
                Terms(operands).first(right != nullptr ? 2 : 1));
}

Typed TermBuilder::convert(Typed value, const Type& type) {
    return make(Term::Kind::convert, type, {value});
}

} // namespace sasl::semantic

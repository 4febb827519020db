// Makes nodes of the simple tree, folding constants as it goes. It trusts its caller: types already
// match.
#pragma once

#include "semantic/simple_tree.hpp"
#include "vm/operation.hpp"

#include <boost/container/small_vector.hpp>

#include <initializer_list>
#include <span>

namespace sasl::vm {
enum class Routine : std::uint8_t;
} // namespace sasl::vm

namespace sasl::semantic {

using Value = const Expression*;
using Values = std::span<const Value>;
using Kind = Expression::Kind;

// A vector that seldom needs to allocate.
template <class T, std::size_t usual = 4>
using Few = boost::container::small_vector<T, usual>;

class Builder {
public:
    explicit Builder(Program& program) : program_(program) {}

    // Where in the source the next nodes come from.
    Builder& at(Range range) {
        range_ = range;
        return *this;
    }
    [[nodiscard]] Range range() const { return range_; }
    source::Arena& arena() { return program_.arena; }
    vm::TypeTable& types() { return program_.types; }

    Expression* make(Kind kind, const Type& type, Values operands, Bits value = 0);
    Expression* make(Kind kind, const Type& type, std::initializer_list<Value> operands = {},
                     Bits value = 0) {
        return make(kind, type, Values(operands), value);
    }
    void add(Expression& parent, Value operand);
    // A copy that differs in where it comes from.
    Expression* copy(Value original);

    Expression* constant(Scalar scalar, Bits bits);
    template <class T>
    Expression* constant(T value) {
        return constant(vm::scalar_of<T>(), vm::to_bits(value));
    }
    Value text(std::string bytes);
    Value zero(const Type& type);
    Value nothing() { return make(Kind::sequence, vm::void_type()); }
    Value compose(const Type& type, Values parts);

    Variable* make_variable(std::string_view name, const Type& type);
    Value read(Variable* variable);
    Value define(Variable* variable, Value value);
    Expression* assign(Value target, Value value);
    // A value that may be used many times, and later than now. If that takes a variable, its
    // definition joins `steps`.
    Value share(Value value, std::vector<Value>& steps, bool effects_follow = false);
    std::vector<Value> share_all(Values values, std::vector<Value>& steps);
    Value after(Values steps, Value result);

    Value member(Value whole, const Type& type, std::uint64_t offset);
    Value shuffle(Value vector, const Type& type, std::span<const unsigned> lanes);
    Value lane(Value vector, unsigned index);
    Value row(Value matrix, unsigned index);

    Value operate(vm::Operation operation, Value left, Value right = nullptr);
    Value select(Value conditions, Value if_true, Value if_false);
    Value conditional(Value condition, Value if_true, Value if_false);
    // Extends `left` if it is of this kind already, so that a long chain is flat.
    Value join(Kind kind, Value left, Value right);
    Value call(vm::Routine routine, const Type& result, std::initializer_list<Value> arguments);

    // To any scalar, and from a scalar to any shape, or from a shape to a smaller one.
    Value convert(Value value, const Type& type);

private:
    Value fold(vm::Operation operation, const Type& type, Value left, Value right);
    Value reshape(Value value, const Type& type);

    Program& program_;
    Range range_;
};

} // namespace sasl::semantic

// Script types and function signatures, as a host sees them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace sasl {

namespace vm {
struct Type;
} // namespace vm

class Type {
public:
    enum class Kind : std::uint8_t { nothing, numeric, string, list, array, structure };
    enum class Scalar : std::uint8_t { boolean, int32, uint32, int64, uint64, float32, float64 };
    using Field = std::pair<std::string, Type>;

    Type(); // void
    explicit Type(std::shared_ptr<const vm::Type> layout) : layout_(std::move(layout)) {}

    static Type numeric(Scalar scalar, unsigned rows = 1, unsigned columns = 1);
    static Type string();
    static Type list_of(const Type& element);
    static Type array_of(const Type& element, std::uint32_t count);
    static Type structure(std::string name, const std::vector<Field>& fields);

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] std::string name() const; // as a script writes it

    // Of a scalar, vector or matrix
    [[nodiscard]] Scalar scalar() const;
    [[nodiscard]] unsigned rows() const;
    [[nodiscard]] unsigned columns() const;
    // Of a list or an array; else void, and 0
    [[nodiscard]] Type element() const;
    [[nodiscard]] std::uint32_t count() const;
    // Of a struct; else none
    [[nodiscard]] std::vector<Field> fields() const;

    // Two structs are equal if their names are, and their fields in name, type and order.
    bool operator==(const Type& other) const;

    [[nodiscard]] const vm::Type& layout() const { return *layout_; }

private:
    std::shared_ptr<const vm::Type> layout_;
};

struct Parameter {
    enum class Direction : std::uint8_t { in, out, inout };

    std::string name;
    Type type;
    Direction direction = Direction::in;
};

struct Signature {
    std::string name;
    Type result;
    std::vector<Parameter> parameters;

    // As a script would declare it: `float area(float w, float h)`.
    [[nodiscard]] std::string declaration() const;
};

} // namespace sasl

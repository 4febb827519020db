#include "sasl/type.hpp"

#include "sasl/errors.hpp"
#include "sasl/internal/types.hpp"
#include "vm/disassembler.hpp"

namespace sasl {
namespace {

// A type that the host made, and the types that it is made of.
struct Made {
    vm::TypeTable table;
    std::vector<Type> parts;
};

Type make(std::vector<Type> parts, const auto& build) {
    for (const Type& part : parts)
        if (part.kind() == Type::Kind::nothing) throw BindError("no type can hold 'void'");
    const auto made = std::make_shared<Made>(Made{{}, std::move(parts)});
    const vm::Type& type = build(made->table);
    if (type.size > vm::max_type_bytes) throw BindError("'" + name_of(type) + "' is too large");
    return Type({made, &type});
}

Type built_in(const vm::Type& type) {
    return Type({std::shared_ptr<void>(), &type});
}

} // namespace

Type::Type() : Type(built_in(vm::void_type())) {}

Type Type::numeric(Scalar scalar, unsigned rows, unsigned columns) {
    if (rows < 1 || rows > 4 || columns < (rows == 1 ? 1 : 2) || columns > 4)
        throw BindError("a vector or matrix has 2 to 4 rows and columns");
    return built_in(vm::numeric_type(static_cast<vm::Scalar>(scalar), rows, columns));
}

Type Type::string() {
    return built_in(vm::string_type());
}

Type Type::list_of(const Type& element) {
    return make({element},
                [&](vm::TypeTable& table) -> auto& { return table.list_of(element.layout()); });
}

Type Type::array_of(const Type& element, std::uint32_t count) {
    if (count == 0) throw BindError("an array's size must be at least 1");
    return make({element}, [&](vm::TypeTable& table) -> auto& {
        return table.array_of(element.layout(), count);
    });
}

Type Type::structure(std::string name, const std::vector<Field>& fields) {
    std::vector<Type> parts;
    std::vector<vm::Field> layouts;
    for (const auto& [field_name, type] : fields) {
        parts.push_back(type);
        layouts.push_back({field_name, &type.layout()});
    }
    return make(parts, [&](vm::TypeTable& table) -> auto& {
        return table.make_struct(std::move(name), layouts);
    });
}

Type::Kind Type::kind() const {
    return static_cast<Kind>(layout_->kind);
}

std::string Type::name() const {
    return name_of(*layout_);
}

Type::Scalar Type::scalar() const {
    return layout_->is_numeric() ? static_cast<Scalar>(layout_->scalar) : Scalar::boolean;
}

unsigned Type::rows() const {
    return layout_->rows;
}

unsigned Type::columns() const {
    return layout_->columns;
}

Type Type::element() const {
    return layout_->element != nullptr ? Type({layout_, layout_->element}) : Type();
}

std::uint32_t Type::count() const {
    return layout_->count;
}

std::vector<Type::Field> Type::fields() const {
    std::vector<Field> fields;
    for (const vm::Field& field : layout_->fields)
        fields.emplace_back(field.name, Type({layout_, field.type}));
    return fields;
}

bool Type::operator==(const Type& other) const {
    return internal::are_alike(*layout_, *other.layout_);
}

std::string Signature::declaration() const {
    return declaration_of(internal::to_vm(*this, [](const Type& type) { return &type.layout(); }));
}

} // namespace sasl

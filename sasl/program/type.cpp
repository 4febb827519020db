#include "sasl/type.hpp"

#include "sasl/errors.hpp"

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

} // namespace

Type Type::numeric(Scalar scalar, unsigned rows, unsigned columns) {
    if (rows < 1 || rows > 4 || columns < (rows == 1 ? 1 : 2) || columns > 4)
        throw BindError("a vector or matrix has 2 to 4 rows and columns");
    if (static_cast<std::size_t>(scalar) >= vm::language_scalars)
        throw BindError("no script has numbers of that type");
    return Type(&vm::numeric_type(scalar, rows, columns));
}

Type Type::list_of(const Type& element) {
    return make({element}, [&](vm::TypeTable& table) -> auto& { return table.list_of(*element); });
}

Type Type::array_of(const Type& element, std::uint32_t count) {
    if (count == 0) throw BindError("an array's size must be at least 1");
    return make({element},
                [&](vm::TypeTable& table) -> auto& { return table.array_of(*element, count); });
}

Type Type::structure(std::string name, const std::vector<Field>& fields) {
    std::vector<Type> parts;
    std::vector<vm::Field> layouts;
    for (const auto& [field_name, type] : fields) {
        parts.push_back(type);
        layouts.push_back({field_name, &*type});
    }
    return make(parts, [&](vm::TypeTable& table) -> auto& {
        return table.make_struct(std::move(name), layouts);
    });
}

Type Type::element() const {
    return layout_->element != nullptr ? Type({layout_, layout_->element}) : Type();
}

std::vector<Type::Field> Type::fields() const {
    std::vector<Field> fields;
    for (const vm::Field& field : layout_->fields)
        fields.emplace_back(field.name, Type({layout_, field.type}));
    return fields;
}

} // namespace sasl

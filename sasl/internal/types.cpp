#include "sasl/internal/types.hpp"

#include "sasl/errors.hpp"

#include <algorithm>
#include <array>

namespace sasl::internal {
namespace {

// A host sees none of the VM's headers, so it has enumerations of its own, which casts convert.
template <auto... enumerators>
constexpr std::array numbers_of{static_cast<int>(enumerators)...};

template <class Kind, class Scalar, class Direction>
constexpr std::array numbering =
    numbers_of<Kind::nothing, Kind::numeric, Kind::string, Kind::list, Kind::array, Kind::structure,
               Scalar::boolean, Scalar::int32, Scalar::uint32, Scalar::int64, Scalar::uint64,
               Scalar::float32, Scalar::float64, Direction::in, Direction::out, Direction::inout>;

static_assert(numbering<Type::Kind, Type::Scalar, Parameter::Direction>
              == numbering<vm::Type::Kind, vm::Scalar, vm::Direction>);

} // namespace

const vm::Type& TypeImporter::import(const vm::Type& type) {
    if (type.kind == vm::Type::Kind::list) return table_.list_of(import(*type.element));
    if (type.kind == vm::Type::Kind::array)
        return table_.array_of(import(*type.element), type.count);
    if (type.kind != vm::Type::Kind::structure) return type;

    if (const auto known = structs_.find(type.name); known != structs_.end()) {
        if (are_alike(*known->second, type)) return *known->second;
        throw BindError("two different structs are named '" + name_of(type) + "'");
    }
    std::vector<vm::Field> fields;
    for (const vm::Field& field : type.fields) fields.push_back({field.name, &import(*field.type)});
    const vm::Type& imported = table_.make_struct(std::string(type.name), std::move(fields));
    return *(structs_[imported.name] = &imported);
}

std::vector<const vm::Type*> TypeImporter::structs() const {
    std::vector<const vm::Type*> all;
    all.reserve(structs_.size());
    for (const auto& [name, type] : structs_) all.push_back(type);
    return all;
}

Signature from_vm(const vm::Signature& signature, const std::shared_ptr<const void>& owner) {
    Signature result{signature.name, Type({owner, signature.result}), {}};
    for (const vm::Parameter& each : signature.parameters)
        result.parameters.push_back({each.name, Type({owner, each.type}),
                                     static_cast<Parameter::Direction>(each.direction)});
    return result;
}

bool can_call(const Signature& wanted, const vm::Signature& function) {
    return wanted.name == function.name && are_alike(wanted.result.layout(), *function.result)
           && std::ranges::equal(wanted.parameters, function.parameters,
                                 [](const Parameter& given, const vm::Parameter& taken) {
                                     return are_alike(given.type.layout(), *taken.type)
                                            && (given.direction == Parameter::Direction::in)
                                                   == (taken.direction == vm::Direction::in);
                                 });
}

} // namespace sasl::internal

// Between the host's types and a program's own.
#pragma once

#include "sasl/type.hpp"
#include "vm/module.hpp"

#include <map>

namespace sasl::internal {

// Copies the host's types into a program's table, where each type exists once.
class TypeImporter {
public:
    explicit TypeImporter(vm::TypeTable& table) : table_(table) {}

    // Throws BindError if two different structs have one name.
    const vm::Type& import(const vm::Type& type);
    const vm::Type* operator()(const Type& type) { return &import(*type); }

    [[nodiscard]] std::vector<const vm::Type*> structs() const;

private:
    vm::TypeTable& table_;
    std::map<std::string_view, const vm::Type*> structs_;
};

// `owner` keeps the types alive.
Signature for_host(const vm::Signature& signature, const std::shared_ptr<const void>& owner);

// Whether a call that the host describes so can go to this function.
bool can_call(const Signature& wanted, const vm::Signature& function);

} // namespace sasl::internal

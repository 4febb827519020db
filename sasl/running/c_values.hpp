// Script values as C sees them. Numbers, arrays and structs are laid out alike in both. In C a
// string or a list is a pointer and a size.
#pragma once

#include "sasl/running/binding.hpp"

#include <map>
#include <memory_resource>

namespace sasl::internal {

class CValues {
public:
    void to_script(const void* from, const vm::Place& to);
    // Strings and lists are copied to memory that lasts until `forget`.
    void from_script(vm::Context& context, const vm::View& from, void* to);
    void forget();

    // Zeroed room for C's form of the type, which lasts as long.
    void* allocate(vm::Context& context, const vm::Type& type, std::size_t count = 1);

    // As `detail::call`, with a pointer to each argument. `result` may be null.
    void call(const detail::Binding& binding, void* const* arguments, void* result);

private:
    const vm::Type& layout_of(const vm::Type& type);
    std::size_t offset_of_part(const vm::Type& whole, std::size_t index);
    std::byte* allocate_bytes(vm::Context& context, std::size_t size);

    vm::TypeTable layouts_;
    std::map<const vm::Type*, const vm::Type*> known_layouts_;
    std::pmr::monotonic_buffer_resource memory_;
    std::size_t allocated_ = 0;
};

} // namespace sasl::internal

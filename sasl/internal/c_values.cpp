#include "sasl/internal/c_values.hpp"

namespace sasl::internal {
namespace {

struct View {
    const void* data;
    std::size_t size;
};

// Calls `visit(part, offset, c_offset)` for each field or element.
void for_each_part(const vm::Type& type, const vm::Type& layout, const auto& visit) {
    for (std::size_t index = 0; index < type.fields.size(); ++index)
        visit(*type.fields[index].type, type.fields[index].offset, layout.fields[index].offset);
    for (std::size_t index = 0; index < type.count; ++index)
        visit(*type.element, index * type.element->size, index * layout.element->size);
}

} // namespace

const vm::Type& CValues::layout_of(const vm::Type& type) {
    // NOLINTNEXTLINE(*-return-const-ref-from-parameter): types live in tables
    if (!type.holds_references) return type;
    if (type.is_reference()) return vm::numeric_type(vm::Scalar::uint64, 1, 2);
    const vm::Type*& known = known_layouts_[&type];
    if (known != nullptr) return *known;
    if (type.kind == vm::Type::Kind::array)
        return *(known = &layouts_.array_of(layout_of(*type.element), type.count));
    std::vector<vm::Field> fields;
    for (const vm::Field& field : type.fields) fields.push_back({"", &layout_of(*field.type)});
    return *(known = &layouts_.make_struct("", std::move(fields)));
}

void CValues::to_script(vm::Context& context, const vm::Type& type, const void* from,
                        std::byte* to) {
    if (!type.holds_references) {
        std::memcpy(to, from, type.size);
    } else if (type.is_aggregate()) {
        for_each_part(type, layout_of(type),
                      [&](const vm::Type& part, std::size_t offset, std::size_t c_offset) {
                          to_script(context, part, static_cast<const std::byte*>(from) + c_offset,
                                    to + offset);
                      });
    } else if (const auto [data, size] = vm::load<View>(from); data == nullptr && size != 0) {
        throw BindError("a string or list has a size, but its data is null");
    } else if (type.kind == vm::Type::Kind::string) {
        context.heap.create_string(to, {static_cast<const char*>(data), size});
    } else {
        vm::Object& list = context.heap.create(to, type.element, size);
        context.heap.resize(list, size);
        const std::size_t stride = layout_of(*type.element).size;
        for (std::size_t index = 0; index < size; ++index)
            to_script(context, *type.element, static_cast<const std::byte*>(data) + index * stride,
                      list.at(index));
    }
}

void CValues::from_script(vm::Context& context, const vm::Type& type, const std::byte* from,
                          void* to) {
    if (!type.holds_references) {
        std::memcpy(to, from, type.size);
    } else if (type.is_aggregate()) {
        for_each_part(type, layout_of(type),
                      [&](const vm::Type& part, std::size_t offset, std::size_t c_offset) {
                          from_script(context, part, from + offset,
                                      static_cast<std::byte*>(to) + c_offset);
                      });
    } else if (const auto& object = *vm::load<const vm::Object*>(from);
               type.kind == vm::Type::Kind::string) {
        std::byte* text = allocate_bytes(context, std::size_t{object.size} + 1); // ends with a zero
        std::memcpy(text, object.data, object.size);
        vm::store(to, View{text, object.size});
    } else {
        auto* elements = static_cast<std::byte*>(allocate(context, *type.element, object.size));
        const std::size_t stride = layout_of(*type.element).size;
        for (std::size_t index = 0; index < object.size; ++index)
            from_script(context, *type.element, object.at(index), elements + index * stride);
        vm::store(to, View{elements, object.size});
    }
}

// Lists that share their parts can be far larger once copied, so copies count against the limit.
std::byte* CValues::allocate_bytes(vm::Context& context, std::size_t size) {
    context.heap.require(allocated_ += size);
    return static_cast<std::byte*>(
        std::memset(memory_.allocate(size + 1, alignof(vm::Bits)), 0, size));
}

void* CValues::allocate(vm::Context& context, const vm::Type& type, std::size_t count) {
    return allocate_bytes(context, layout_of(type).size * count);
}

void CValues::forget() {
    if (std::exchange(allocated_, 0) != 0) memory_.release();
}

void CValues::call(const detail::Binding& binding, void* const* arguments, void* result) {
    const vm::Signature& signature = binding.function.signature;
    const std::size_t count = signature.parameters.size();
    const auto write = [&](const detail::Slots& slots) {
        for (std::size_t index = 0; index < count; ++index)
            if (signature.parameters[index].direction != vm::Direction::out)
                to_script(slots.context, *signature.parameters[index].type, arguments[index],
                          slots[index]);
    };
    const auto read = [&](const detail::Slots& slots) {
        forget(); // not sooner, as the last call's results may be this one's arguments
        for (std::size_t index = 0; index < count; ++index)
            if (signature.parameters[index].direction != vm::Direction::in)
                from_script(slots.context, *signature.parameters[index].type, slots[index],
                            arguments[index]);
        if (result != nullptr && signature.result->size != 0)
            from_script(slots.context, *signature.result, slots[count], result);
    };
    detail::call(binding, std::cref(write), std::cref(read));
}

} // namespace sasl::internal

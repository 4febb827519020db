#include "sasl/marshal.hpp"

#include "sasl/host_function.hpp"
#include "vm/routines.hpp"

namespace sasl::detail {
namespace {

// Takes the bytes of a value's lists and strings from `room`, and is false once that runs out.
bool fits(const vm::Type& type, const std::byte* at, std::size_t& room) {
    if (!type.holds_references) return true;
    if (type.kind == vm::Type::Kind::structure)
        return std::ranges::all_of(type.fields, [&](const vm::Field& field) {
            return fits(*field.type, at + field.offset, room);
        });
    std::size_t count = type.count;
    if (type.is_reference()) {
        const auto& object = *vm::load<const vm::Object*>(at);
        const std::size_t bytes = object.size * object.stride();
        if (bytes > room) return false;
        room -= bytes;
        at = object.data;
        count = type.element != nullptr && type.element->holds_references ? object.size : 0;
    }
    for (std::size_t index = 0; index < count; ++index)
        if (!fits(*type.element, at + index * type.element->size, room)) return false;
    return true;
}

} // namespace

std::string_view read_string(const std::byte* owner) {
    return vm::load<const vm::Object*>(owner)->text();
}

void write_string(vm::Context& context, std::byte* owner, std::string_view text) {
    context.heap.create_string(owner, text);
}

Elements read_list(const std::byte* owner) {
    const auto* list = vm::load<const vm::Object*>(owner);
    return {list->data, list->size};
}

std::byte* write_list(vm::Context& context, std::byte* owner, const Type& element,
                      std::size_t count) {
    vm::Object& list = context.heap.create(owner, &element.layout(), count);
    context.heap.resize(list, count);
    return list.data;
}

void require_room_to_copy(vm::Context& context, const Type& type, const std::byte* at) {
    std::size_t room = context.limits().max_memory;
    if (!fits(type.layout(), at, room)) throw vm::Fault::memory_limit(context.limits().max_memory);
}

Loan::Loan(vm::Context& context, const std::byte* owner) : context_(context) {
    context.heap.lend(vm::load<const vm::Object*>(owner));
}

Loan::~Loan() {
    context_.heap.end_loan();
}

void keep_host_exception(vm::Context& context) noexcept {
    try {
        throw;
    } catch (vm::Fault& fault) {
        context.fault = std::move(fault);
    } catch (...) {
        context.fault = {.cause = vm::Cause::host, .exception = std::current_exception()};
    }
}

} // namespace sasl::detail

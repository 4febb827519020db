#include "sasl/marshal.hpp"

#include "sasl/host_function.hpp"
#include "vm/routines.hpp"

namespace sasl::detail {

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

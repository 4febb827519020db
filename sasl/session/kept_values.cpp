#include "sasl/session/kept_values.hpp"

#include <algorithm>
#include <limits>

namespace sasl::session {

KeptValue::KeptValue(Footprint& footprint, const vm::Type& value_type)
    : type(value_type), bytes(type.size), footprint_(footprint) {
    footprint.variables += type.size;
}

KeptValue::~KeptValue() {
    vm::Heap heap(std::numeric_limits<std::size_t>::max());
    heap.charge(footprint_.objects);
    heap.release_values(type, bytes.data());
    footprint_ = {footprint_.variables - type.size, heap.used()};
}

void KeptValue::assign(vm::Heap& heap, const std::byte* value) {
    heap.copy_values(type, value, bytes.data());
    has_value = true;
}

Loan::Loan(const KeptValues& values, Footprint& footprint, vm::Context& context)
    : values_(values), footprint_(footprint), context_(context),
      absent_bytes_(footprint.variables) {
    for (const auto& value : values) absent_bytes_ -= value ? value->type.size : 0;
    context.heap.charge(absent_bytes_ + footprint.objects);
    trade();
}

Loan::~Loan() {
    for (const auto& value : values_)
        if (value) value->has_value = true;
    trade();
    // Once the context owns nothing, all that its heap still counts is the session's.
    const vm::Module& module = context_.module();
    for (const vm::Variable& global : module.globals)
        context_.heap.release_values(*global.type, context_.globals + global.offset);
    footprint_.objects = context_.heap.used() - module.globals_size - absent_bytes_;
}

void Loan::trade() {
    for (std::uint32_t index = 0; index < values_.size(); ++index)
        if (KeptValue* value = values_[index].get(); value != nullptr && value->has_value)
            std::swap_ranges(value->bytes.begin(), value->bytes.end(), context_.global(index));
}

} // namespace sasl::session

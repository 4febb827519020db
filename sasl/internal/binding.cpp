#include "sasl/internal/binding.hpp"

namespace sasl {
namespace {

const vm::Type& slots_for(const vm::Signature& signature, vm::TypeTable& types) {
    std::vector<vm::Field> fields;
    fields.reserve(signature.parameters.size() + 1);
    for (const vm::Parameter& parameter : signature.parameters)
        fields.push_back({"", parameter.type});
    if (signature.result->kind != vm::Type::Kind::nothing) fields.push_back({"", signature.result});
    return types.make_struct("", std::move(fields));
}

// The interpreter translates a function when it is first asked for, which works on its constants.
vm::Entry entry_of(const vm::Engine& engine, std::uint32_t function) {
    const detail::StandardFloats floats;
    return engine.entry(function);
}

} // namespace

namespace internal {

Scratch::Scratch(vm::Context& context, const vm::Type& layout)
    : slots_{context, reinterpret_cast<std::byte*>(small_.data()), layout} {
    if (layout.size <= sizeof(small_)) {
        std::memset(slots_.base, 0, layout.size);
        return;
    }
    context.heap.require(layout.size);
    large_.resize(layout.size / sizeof(vm::Bits) + 1);
    slots_.base = reinterpret_cast<std::byte*>(large_.data());
}

Scratch::~Scratch() {
    slots_.context.heap.release_values(slots_.layout, slots_.base);
}

} // namespace internal

namespace detail {

Binding::Binding(std::shared_ptr<internal::InstanceState> state, std::uint32_t function_index)
    : instance(std::move(state)), index(function_index),
      function(instance->module().functions[index]), entry(entry_of(instance->engine, index)),
      slots(slots_for(function.signature, types)) {
    if (slots.size > vm::max_type_bytes)
        throw BindError("the arguments of '" + function.signature.name + "' are too large to pass");
}

std::byte* Slots::operator[](std::size_t index) const {
    return base + layout.fields[index].offset;
}

Frame begin_call(const Binding& binding) {
    internal::InstanceState& instance = *binding.instance;
    instance.prepare(binding.index, binding.entry);
    return {&instance.context, instance.context.stack_top + vm::Context::frame_header};
}

void finish_call(const Binding& binding) {
    binding.instance->enter(binding.entry);
}

bool enter_call(const Binding& binding) {
    return binding.instance->descend(binding.entry);
}

void throw_fault(const Binding& binding) {
    binding.instance->throw_fault();
}

Shortcut::Shortcut(const Binding& binding)
    : binding_(&binding), readiness_(&binding.instance->readiness),
      needed_(internal::InstanceState::needed_for(binding.index)) {
    vm::Context& context = binding.instance->context;
    fits_ =
        std::cmp_less_equal(binding.entry.frame.extent, context.stack_end - context.stack_base());
    if (binding.entry.frame.is_straight) {
        run_straight_ = binding.entry.run;
        code_ = binding.entry.code;
    }
    static_assert(frame_header == vm::Context::frame_header);
    outermost_ = {&context, context.stack_base() + vm::Context::frame_header};
}

void call(const Binding& binding, const Transfer& write_arguments, const Transfer& read_results) {
    const vm::Signature& signature = binding.function.signature;
    const auto work = [&] {
        const Frame frame = begin_call(binding);
        const internal::Scratch scratch(*frame.context, binding.slots);
        if (write_arguments) write_arguments(scratch.slots());
        std::byte* result =
            signature.returns_in_memory() ? scratch.slots()[signature.parameters.size()] : nullptr;
        internal::pass_arguments(binding.function, frame.arguments, result,
                                 [&](std::size_t index) { return scratch.slots()[index]; });
        finish_call(binding);
        if (signature.result->is_scalar())
            std::memcpy(scratch.slots()[signature.parameters.size()], frame.arguments,
                        signature.result->size);
        if (read_results) read_results(scratch.slots());
    };
    binding.instance->guard(binding.function.position, std::cref(work));
}

} // namespace detail
} // namespace sasl

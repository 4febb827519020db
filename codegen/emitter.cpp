#include "codegen/emitter.hpp"

#include "codegen/metering.hpp"

#include <utility>

namespace sasl::codegen {

using namespace vm::literals;

void Emitter::start(vm::Function& function) {
    function_ = &function;
    frame_bytes_ = 0;
    count_ = 0;
    locals_.clear();
}

void Emitter::finish() {
    vm::Function& function = *function_;
    function.locals.assign(std::move_iterator(locals_.begin()), std::move_iterator(locals_.end()));
    const std::vector<vm::Argument>& arguments = function.convention.arguments;
    std::uint64_t size = function.convention.size;
    const auto place = [&](vm::Variable& local) {
        local.offset = static_cast<std::uint32_t>(size);
        size += vm::round_up(local.size(), sizeof(vm::Bits));
    };
    for (std::uint32_t index = 0; index < function.locals.size(); ++index) {
        vm::Variable& local = function.locals[index];
        if (index < arguments.size())
            local.offset = arguments[index].offset;
        else if (local.type->holds_references)
            function.owners.push_back(index);
        else
            place(local);
    }
    function.owners_offset = static_cast<std::uint32_t>(size);
    for (const std::uint32_t owner : function.owners) place(function.locals[owner]);
    function.locals_size = static_cast<std::uint32_t>(size);

    std::span<const vm::Instruction> code = std::span(code_).first(count_);
    const std::vector metered = with_steps(code, size - function.owners_offset);
    if (!metered.empty()) code = metered;
    auto* kept = memory_->allocate<vm::Instruction>(code.size());
    function.code = {kept, std::uninitialized_copy(code.begin(), code.end(), kept)};
}

Label Emitter::open(vm::Opcode construct, vm::Scalar scalar) {
    emit({construct, scalar});
    return Label{depth_++};
}

void Emitter::close() {
    emit({"end"_opcode});
    --depth_;
}

void Emitter::jump(vm::Opcode opcode, Label label) {
    emit({.opcode = opcode, .index = depth_ - 1 - static_cast<std::uint32_t>(label)});
}

std::uint32_t Emitter::add_local(vm::Variable local) {
    frame_bytes_ += local.size();
    locals_.push_back(std::move(local));
    return static_cast<std::uint32_t>(locals_.size() - 1);
}

} // namespace sasl::codegen

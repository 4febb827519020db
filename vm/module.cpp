#include "vm/module.hpp"

#include "vm/routines.hpp"

#include <utility>

namespace sasl::vm {

void Convention::add(Scalar scalar, std::uint8_t lanes) {
    arguments.push_back({scalar, lanes, size});
    size += static_cast<std::uint32_t>(round_up(Bits{size_of(scalar)} * lanes, sizeof(Bits)));
}

Convention Signature::convention() const {
    Convention convention;
    convention.arguments.reserve(parameters.size() + 1);
    if (returns_in_memory()) convention.add(Scalar::address);
    if (result->is_scalar()) convention.result = result->scalar;
    for (const Parameter& parameter : parameters) {
        if (parameter.is_passed_by_address())
            convention.add(Scalar::address);
        else
            convention.add(parameter.type->scalar, parameter.type->lanes());
    }
    for (const Parameter& parameter : parameters)
        if (parameter.is_anchored) convention.add(Scalar::object);
    return convention;
}

Text::Text(std::string bytes) : bytes_(std::move(bytes)), object_(Object::immortal(bytes_)) {}

std::size_t Module::opcode_count() const {
    std::size_t count = 0;
    for (const Function& function : functions) count += function.code.size();
    return count;
}

Changes Module::changes_by_calling(std::uint32_t function) const {
    Changes all;
    std::set<std::uint32_t> seen{function};
    for (std::vector pending{function}; !pending.empty();) {
        const Function& next = functions[pending.back()];
        pending.pop_back();
        all.globals.insert(next.changes.globals.begin(), next.changes.globals.end());
        all.lists_of.insert(next.changes.lists_of.begin(), next.changes.lists_of.end());
        for (const Instruction& instruction : next.code)
            if (instruction.opcode == "call"_opcode && seen.insert(instruction.index).second)
                pending.push_back(instruction.index);
    }
    return all;
}

const Convention& Module::convention_of(const Instruction& call) const {
    if (call.opcode == "call"_opcode) return functions[call.index].convention;
    if (call.opcode == "call_host"_opcode) return hosts[call.index].convention;
    return vm::convention_of(static_cast<Routine>(call.index));
}

} // namespace sasl::vm

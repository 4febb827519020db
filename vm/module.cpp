#include "vm/module.hpp"

#include "vm/routines.hpp"

#include <utility>

namespace sasl::vm {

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

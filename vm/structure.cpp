#include "vm/structure.hpp"

namespace sasl::vm {

std::vector<std::size_t> find_ends(std::span<const Instruction> code) {
    std::vector<std::size_t> ends(code.size());
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const bool is_else = code[at].opcode == "else"_opcode;
        if (is_else || role_of(code[at].opcode) == Role::closes) {
            ends[open.back()] = at;
            open.pop_back();
        }
        if (is_else || role_of(code[at].opcode) == Role::opens) open.push_back(at);
    }
    return ends;
}

std::vector<std::size_t> find_targets(std::span<const Instruction> code) {
    std::vector<std::size_t> targets = find_ends(code);
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const Role role = role_of(code[at].opcode);
        if (role == Role::opens) open.push_back(at);
        if (role == Role::closes) open.pop_back();
        if (role != Role::breaks && role != Role::repeats) continue;
        std::size_t target = open[open.size() - 1 - code[at].index];
        while (role == Role::breaks && code[target].opcode != "end"_opcode)
            target = targets[target];
        targets[at] = target;
    }
    return targets;
}

} // namespace sasl::vm

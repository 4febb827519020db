#include "vm/disassembler.hpp"

#include "vm/number_text.hpp"
#include "vm/operations.hpp"
#include "vm/routines.hpp"

#include <fmt/format.h>

namespace sasl::vm {
namespace {

std::string immediate_text(const Module& module, const Function& function, const Instruction& in) {
    std::string offset = in.offset == 0 ? "" : fmt::format("+{}", in.offset);
    if (in.opcode == "field"_opcode) return name_of(*in.type) + offset;
    switch (info_of(in.opcode).immediate) {
    case Immediate::none: return "";
    case Immediate::constant:
        return in.scalar == Scalar::object ? "null" : scalar_text(in.scalar, in.value);
    case Immediate::local: return variable_name(function.locals, in.index) + offset;
    case Immediate::global: return variable_name(module.globals, in.index) + offset;
    case Immediate::offset: return offset;
    case Immediate::data: return name_of(*module.data[in.index].type);
    case Immediate::label: return fmt::to_string(in.index);
    case Immediate::text: return fmt::format("{:?}", module.texts[in.index].object()->text());
    case Immediate::type: return name_of(*in.type);
    case Immediate::function: return module.functions[in.index].signature.name;
    case Immediate::host: return module.hosts[in.index].signature.name;
    case Immediate::routine: return std::string(routine_table[in.index].name);
    case Immediate::lanes: break;
    }
    std::vector<unsigned> lanes(in.lanes);
    for (unsigned lane = 0; lane < in.lanes; ++lane) lanes[lane] = source_lane(in.value, lane);
    return fmt::format("[{}] of {}", fmt::join(lanes, " "), in.index);
}

std::string mnemonic(const Instruction& in) {
    const OpcodeInfo& info = info_of(in.opcode);
    const bool operates = in.opcode == "operate"_opcode;
    std::string text(operates ? info_of(in.operation).name : info.name);
    if (operates || info.pushes == "T" || info.pops.find_first_of("TS") != std::string::npos)
        text += fmt::format(".{}", name_of(in.scalar));
    return in.lanes > 1 ? fmt::format("{} x{}", text, in.lanes) : text;
}

std::string list_code(const Module& module, const Function& function, const Annotate& annotate) {
    std::string listing;
    std::string comment;
    std::size_t depth = 1;
    for (const Instruction& in : function.code) {
        // Past this, indentation would only push the text off the screen.
        constexpr std::size_t max_indentation = 40;
        const bool closes = role_of(in.opcode) == Role::closes;
        const bool divides = role_of(in.opcode) == Role::divides;
        const std::string indent(
            2 * std::min(closes || divides ? depth - 1 : depth, max_indentation), ' ');
        if (std::string next = annotate(in.position); !closes && next != comment) {
            comment = std::move(next);
            listing += fmt::format("{}; {}\n", indent, comment);
        }
        const std::string immediate = immediate_text(module, function, in);
        listing += fmt::format("{}{}{}{}\n", indent, mnemonic(in), immediate.empty() ? "" : " ",
                               immediate);
        if (closes) --depth;
        if (role_of(in.opcode) == Role::opens) ++depth;
    }
    return listing;
}

} // namespace

std::string variable_name(std::span<const Variable> variables, std::uint32_t index) {
    const std::string& name = variables[index].name;
    return name.empty() ? fmt::format("%{}", index) : name;
}

std::string disassemble(const Module& module, const Annotate& annotate) {
    std::string listing;
    for (std::uint32_t index = 0; index < module.globals.size(); ++index)
        listing += fmt::format("global {} {}\n", name_of(*module.globals[index].type),
                               variable_name(module.globals, index));
    for (const Function& function : module.functions) {
        if (!listing.empty()) listing += '\n';
        listing += fmt::format("function {}\n", function.signature.declaration());
        for (auto index = static_cast<std::uint32_t>(function.convention.arguments.size());
             index < function.locals.size(); ++index)
            listing += fmt::format("  local {} {}\n", name_of(*function.locals[index].type),
                                   variable_name(function.locals, index));
        listing += list_code(module, function, annotate);
    }
    return listing;
}

} // namespace sasl::vm

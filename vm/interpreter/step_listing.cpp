#include "vm/interpreter/step_listing.hpp"

#include "vm/disassembler.hpp"
#include "vm/interpreter/translator.hpp"
#include "vm/number_text.hpp"
#include "vm/routines.hpp"

#include <fmt/core.h>

#include <map>

namespace sasl::vm::interpreter {
namespace {

// The variables of a frame, or the globals, by their offsets.
class Names {
public:
    Names(std::span<const Variable> variables, std::int64_t base) {
        for (const Variable& variable : variables) {
            const auto index = static_cast<std::uint32_t>(&variable - variables.data());
            names_[base + variable.offset] = variable_name(variables, index);
        }
    }

    [[nodiscard]] std::string at(std::int64_t offset) const {
        const auto& [start, name] = *std::prev(names_.upper_bound(offset));
        return offset == start ? name : fmt::format("{}+{}", name, offset - start);
    }

private:
    std::map<std::int64_t, std::string> names_;
};

class Lister {
public:
    Lister(const Module& module, const Names& globals, const Function& function)
        : module_(module), globals_(globals), locals_(function.locals, Context::frame_header),
          first_temporary_(Context::frame_header + function.locals_size) {}

    [[nodiscard]] std::string line_of(const Step& step) const {
        if (step.form == Form::label) return fmt::format("L{}:\n", step.target);
        const std::string result = step.result.is_slot() ? slot(step.result.value) + " = " : "";
        const std::string lanes = step.lanes > 1 ? fmt::format(" x{}", step.lanes) : "";
        return fmt::format("  {}{}{}\n", result, text_of(step), lanes);
    }

private:
    [[nodiscard]] std::string text_of(const Step& step) const {
        const std::string a = operand(step.a, step.scalar);
        const std::string b = operand(step.b, step.scalar);
        const std::string c = operand(step.c, step.scalar);
        const auto apply = [&](Operation operation, const std::string& x, const std::string& y) {
            return fmt::format("{}.{}({}{}{})", info_of(operation).name, name_of(step.scalar), x,
                               y.empty() ? "" : ", ", y);
        };
        const std::string jump = fmt::format("goto L{}", step.target);
        switch (step.form) {
        case Form::compute:
        case Form::lanewise: return apply(step.operation, a, b);
        case Form::chain:
            return step.flag ? apply(step.operation, c, apply(step.inner, a, b))
                             : apply(step.operation, apply(step.inner, a, b), c);
        case Form::select: return fmt::format("{} ? {} : {}", a, b, c);
        case Form::move: return operand(step.a, step.scalar);
        case Form::load:
        case Form::byte: return place(step.location);
        case Form::store:
        case Form::assign: return fmt::format("{} = {}", place(step.location), a);
        case Form::address: return '&' + place(step.location);
        case Form::copy: return fmt::format("copy({}, {}, {} bytes)", a, b, step.c.value);
        case Form::zero: return fmt::format("zero({}, {} bytes)", a, step.c.value);
        case Form::length: return fmt::format("length({})", place(step.location));
        case Form::append: return fmt::format("append({})", place(step.location));
        case Form::relative: return fmt::format("relative({}, {})", a, b);
        case Form::absolute: return fmt::format("absolute({}, {})", a, b);
        case Form::label:
        case Form::jump: return fmt::format("goto L{}", step.target);
        case Form::branch:
            return fmt::format("{} {} {}", step.flag ? "if" : "unless", apply(step.operation, a, b),
                               jump);
        case Form::count:
            return fmt::format("{} += {}; if {} {}", a, c, apply(step.operation, a, b), jump);
        case Form::dispatch: return "switch " + a;
        case Form::call: return "call " + module_.functions[step.target].signature.name;
        case Form::call_host: return "call_host " + module_.hosts[step.target].signature.name;
        case Form::call_routine:
            return "call_routine " + std::string(routine_table[step.target].name);
        case Form::release: return "release";
        case Form::leave: break;
        }
        return a.empty() ? "return" : "return " + a;
    }

    // The top level reaches the globals as slots below its frame.
    [[nodiscard]] std::string slot(std::int64_t offset) const {
        constexpr auto word = static_cast<std::int64_t>(sizeof(Bits));
        if (offset < 0) return globals_.at(offset + module_.globals_size);
        if (offset < first_temporary_) return locals_.at(offset);
        const bool is_argument = offset >= outgoing;
        offset -= is_argument ? outgoing + Context::frame_header : first_temporary_;
        return fmt::format("{}{}{}", is_argument ? "argument" : "t", offset / word,
                           offset % word != 0 ? fmt::format("+{}", offset % word) : "");
    }

    [[nodiscard]] std::string operand(Operand operand, Scalar scalar) const {
        if (!operand.is_constant()) return operand.is_slot() ? slot(operand.value) : "";
        if (domains::all.has(scalar)) return scalar_text(scalar, static_cast<Bits>(operand.value));
        return operand.value == 0 ? "null" : scalar == Scalar::object ? "text" : "data";
    }

    [[nodiscard]] std::string place(const Location& location) const {
        std::string text =
            location.base == Location::Base::globals ? globals_.at(location.at) : slot(location.at);
        if (location.base == Location::Base::pointer) text = "(*" + text + ')';
        if (location.indexing != Location::Indexing::none)
            text += '[' + operand(location.index, Scalar::int64) + ']';
        return location.offset != 0 ? fmt::format("{}+{}", text, location.offset) : text;
    }

    const Module& module_;
    const Names& globals_;
    Names locals_;
    std::int64_t first_temporary_;
};

} // namespace

std::string list_steps(const Module& module) {
    const Names globals(module.globals, 0);
    std::string listing;
    for (const Function& function : module.functions) {
        listing += fmt::format("{}function {}\n", listing.empty() ? "" : "\n",
                               function.signature.declaration());
        const Lister lister(module, globals, function);
        Translator(module, [&](const Step& step) {
            listing += lister.line_of(step);
        }).translate(function);
    }
    return listing;
}

} // namespace sasl::vm::interpreter

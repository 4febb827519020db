#include "tools/prompt/definitions.hpp"

#include <algorithm>
#include <set>

namespace sasl::command::prompt {
namespace {

const semantic::Expression* copy_constant(const semantic::Expression& original,
                                          source::Arena& arena) {
    semantic::Expression* copy = arena.make(original);
    copy->variable = nullptr;
    copy->operands = {};
    for (const semantic::Expression* lane : original.operands)
        copy->operands.append(arena, copy_constant(*lane, arena));
    return copy;
}

std::string definition_of(const vm::Type& type, std::string_view name) {
    if (type.name != name) return "typedef " + declaration_of(type, name);
    std::string text = "struct " + std::string(name) + " { ";
    for (const vm::Field& field : type.fields)
        text += declaration_of(*field.type, field.name) + "; ";
    return text + '}';
}

} // namespace

void Definitions::add_variable(const semantic::Variable& variable) {
    const std::string name(variable.name);
    type_names.erase(name);
    variables[name] = {variable.type, variable.range, variable.is_const,
                       variable.constant != nullptr ? copy_constant(*variable.constant, constants)
                                                    : nullptr};
}

void Definitions::add_type(std::string_view name, const vm::Type& type, source::Range range) {
    variables.erase(std::string(name));
    type_names[std::string(name)] = {&type, range};
}

void Definitions::add_function(Function function) {
    // A prototype only promises a body, so any other function of its name makes it needless.
    std::erase_if(functions, [&](const Function& earlier) {
        return earlier.is_prototype && earlier.name == function.name;
    });
    if (!function.is_prototype
        || std::ranges::find(functions, function.name, &Function::name) == functions.end())
        functions.push_back(std::move(function));
}

bool Definitions::remove(std::string_view name) {
    const auto is_named = [&](const Function& function) { return function.name == name; };
    return variables.erase(std::string(name)) + type_names.erase(std::string(name))
               + std::erase_if(functions, is_named)
           > 0;
}

std::function<bool(std::uint32_t)> Definitions::reachable_positions() const {
    std::set<std::uint32_t> globals;
    for (const auto& [name, variable] : variables) globals.insert(variable.range.caret);
    return [this, globals = std::move(globals)](std::uint32_t position) {
        return globals.contains(position)
               || std::ranges::any_of(functions, [&](const Function& function) {
                      return function.range.begin <= position && position < function.range.end;
                  });
    };
}

std::string Definitions::describe(std::string_view name) const {
    std::string text;
    if (const auto found = variables.find(name); found != variables.end())
        text += (found->second.is_const ? "const " : "") + declaration_of(*found->second.type, name)
                + '\n';
    if (const auto found = type_names.find(name); found != type_names.end())
        text += definition_of(*found->second.type, name) + '\n';
    for (const Function& function : functions)
        if (function.name == name) text += function.declaration + '\n';
    return text;
}

} // namespace sasl::command::prompt

#include "tools/open_script.hpp"

#include "sasl/internal/compilation.hpp"
#include "sasl/internal/given_inputs.hpp"
#include "sasl/internal/input_values.hpp"
#include "sasl/standalone/assignments.hpp"

#include <algorithm>

namespace sasl::command {
namespace {

// The script never wrote that type, so its author may wonder where it came from.
void explain_strings(CompileError& error, std::span<const std::string> undeclared_strings) {
    if (error.diagnostics().front().message.find("string") == std::string::npos) return;
    for (const std::string& name : undeclared_strings)
        error.add_note("'" + name + "' is a string, as the value given for it is not a number");
}

} // namespace

bool OpenScript::is_given(std::string_view name) const {
    return std::ranges::count(inputs, name, &Value::Member::name) != 0;
}

bool OpenScript::is_text(std::string_view name) const try {
    const auto last = std::ranges::find(inputs.rbegin(), inputs.rend(), name, &Value::Member::name);
    return last != inputs.rend()
           && internal::type_of_undeclared(name, last->value).kind == vm::Type::Kind::string;
} catch (const InputError&) {
    return false; // it has no type unless the script declares it, and compiling will say so
}

Program OpenScript::compile(const TypeOfOther& type_of_other) const {
    const Compiler compiler;
    internal::Compilation compilation(compiler, source.text(), source.name());
    const internal::GivenInputs given(inputs);
    given.declare_in(compilation.environment);
    compilation.environment.is_command = true;
    std::vector<std::string> undeclared_strings;
    auto& type_of_input = compilation.environment.type_of_input;
    type_of_input = [&, type_of_given = type_of_input](std::string_view name) {
        const vm::Type* type = type_of_given(name);
        if (type != nullptr && type->kind == vm::Type::Kind::string)
            undeclared_strings.emplace_back(name);
        return type == nullptr && type_of_other ? type_of_other(name) : type;
    };

    std::shared_ptr<internal::ProgramState> state;
    try {
        state = compilation.finish();
    } catch (CompileError& error) {
        explain_strings(error, undeclared_strings);
        throw;
    }
    given.store_in(*state);
    Program program(state);
    require_all_used(std::span(inputs).last(assignments), program);
    return program;
}

} // namespace sasl::command

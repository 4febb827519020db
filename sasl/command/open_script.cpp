#include "sasl/command/open_script.hpp"

#include "sasl/command/assignments.hpp"
#include "sasl/internal/compilation.hpp"
#include "sasl/internal/input_values.hpp"

#include <algorithm>

namespace sasl::command {

OpenScript::OpenScript(const Script& script)
    : inputs(script.inputs()), source(script.read()),
      assignments(std::ranges::count_if(script.arguments, is_assignment)) {}

const Value* OpenScript::given(std::string_view name) const {
    const auto last = std::ranges::find(inputs.rbegin(), inputs.rend(), name, &Value::Member::name);
    return last == inputs.rend() ? nullptr : &last->value;
}

Program
OpenScript::compile(const std::function<const vm::Type*(std::string_view)>& type_of_other) const {
    const Compiler compiler;
    internal::Compilation compilation(compiler, source.text(), source.name());
    for (const Value::Member& input : inputs)
        compilation.environment.input_names.emplace_back(input.name);
    compilation.environment.type_of_input = [&](std::string_view name) {
        const Value* value = given(name);
        return value != nullptr ? &internal::type_of_undeclared(name, *value) : type_of_other(name);
    };
    const std::shared_ptr<internal::ProgramState> state = compilation.finish();
    for (const vm::Input& input : state->module.inputs)
        if (const Value* value = given(state->module.globals[input.global].name))
            state->initial_inputs.emplace_back(input.global, *value);
    Program program(state);
    require_all_used(std::span(inputs).last(assignments), program);
    return program;
}

RuntimeError with_place(const RuntimeError& error, const std::string& place) {
    Error::Report report{error.what(), error.coloured_text(), error.diagnostics()};
    report.text.erase(report.text.rfind('\n'));
    report.coloured_text.erase(report.coloured_text.rfind('\n'));
    report.diagnostics.front().notes.pop_back();
    return RuntimeError(error.cause(), std::move(report)).with_note(place);
}

} // namespace sasl::command

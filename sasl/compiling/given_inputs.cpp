#include "sasl/compiling/given_inputs.hpp"

namespace sasl::internal {

GivenInputs::GivenInputs(const Inputs& inputs) : inputs_(inputs) {
    for (const auto& [name, value] : inputs) latest_[name] = &value;
}

void GivenInputs::declare_in(semantic::Environment& environment) const {
    for (const Value::Member& input : inputs_) environment.input_names.emplace_back(input.name);
    environment.type_of_input = [this](std::string_view name) -> const vm::Type* {
        const auto found = latest_.find(name);
        return found != latest_.end() ? &*type_of_undeclared(name, *found->second) : nullptr;
    };
}

void GivenInputs::store_in(ProgramState& program) const {
    for (const vm::Input& input : program.module.inputs)
        if (const auto found = latest_.find(program.module.globals[input.global].name);
            found != latest_.end())
            program.initial_inputs.emplace_back(input.global, *found->second);
}

} // namespace sasl::internal

#include "sasl/program.hpp"

#include "sasl/program/program_state.hpp"
#include "sasl/program/types.hpp"

namespace sasl {

std::vector<Global> Program::inputs() const {
    std::vector<Global> inputs;
    for (const vm::Input& input : state_->module.inputs) {
        const vm::Variable& variable = state_->module.globals[input.global];
        inputs.push_back({variable.name, Type({state_, variable.type}), !input.given_flag});
    }
    return inputs;
}

std::vector<Global> Program::globals() const {
    std::vector<Global> globals;
    for (const vm::Variable& variable : state_->module.globals)
        if (variable.is_visible_to_host())
            globals.push_back({variable.name, Type({state_, variable.type})});
    return globals;
}

std::vector<Signature> Program::functions() const {
    std::vector<Signature> functions;
    for (const vm::Function& function : std::span(state_->module.functions).subspan(1))
        functions.push_back(internal::for_host(function.signature, state_));
    return functions;
}

Type Program::result_type() const {
    return Type({state_, state_->module.functions[vm::Module::top_level].signature.result});
}

} // namespace sasl

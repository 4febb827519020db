#include "semantic/formula.hpp"

#include "semantic/builder.hpp"

#include <algorithm>

namespace sasl::semantic {

void make_formula(Program& program, std::vector<vm::Parameter> parameters) {
    Builder build(program);
    Function& top_level = program.functions.front();
    ArenaList<const Statement*> body;
    const auto add_evaluation = [&](Value value) {
        Statement* statement =
            program.arena.make(Statement{Statement::Kind::evaluate, value->range});
        statement->expressions.append(program.arena, value);
        body.append(program.arena, statement);
    };

    // Globals that no function uses become locals, so that most formulas write no global at all.
    for (Variable* global : program.globals)
        global->is_global = global->is_shared || global->is_static || global->name.empty();

    for (const vm::Parameter& parameter : parameters) {
        const auto input = std::ranges::find(program.inputs, parameter.name,
                                             [](const Input& each) { return each.variable->name; });
        Variable* variable = build.make_variable("", *parameter.type);
        if (input != program.inputs.end()) {
            build.at(input->variable->range);
            if (input->variable->is_global)
                add_evaluation(build.define(input->variable, build.read(variable)));
            else
                variable = input->variable;
            if (input->given != nullptr) input->given->constant = build.constant(true);
            program.inputs.erase(input);
        }
        top_level.parameters.push_back(variable);
    }
    for (const Input& input : program.inputs) input.variable->is_global = true;
    std::erase_if(program.globals, [](const Variable* variable) { return !variable->is_global; });

    // A parameter's default is never needed.
    const auto sets_default = [](const Statement* statement) {
        if (statement->kind != Statement::Kind::evaluate) return false;
        const Expression& value = *statement->expressions[0];
        return value.kind == Kind::conditional && value[0].kind == Kind::variable
               && value[0].variable->constant != nullptr;
    };
    for (const Statement* statement : top_level.body.body)
        if (!sets_default(statement)) body.append(program.arena, statement);
    program.is_formula = true;
    top_level.body.body = body;
    top_level.signature.parameters = std::move(parameters);
}

} // namespace sasl::semantic

#include "semantic/formula.hpp"

#include "semantic/builder.hpp"

#include <algorithm>

namespace sasl::semantic {
namespace {

bool is_made_of_constants(Value value) {
    if (value->type->holds_references) return false;
    return value->kind == Kind::constant
           || (value->kind == Kind::compose
               && std::ranges::all_of(value->operands, is_made_of_constants));
}

// A parameter needs no default, and a global that never changes need not be set on every call.
bool can_do_without(const Statement& statement) {
    if (statement.kind != Statement::Kind::evaluate) return false;
    Value value = statement.expressions[0];
    const bool sets_default = value->kind == Kind::conditional && (*value)[2].kind == Kind::define;
    if (sets_default && (*value)[0].variable->constant != nullptr) return true;
    if (sets_default) value = value->operands[2];

    Variable* variable = value->variable;
    if (value->kind != Kind::define || !variable->is_global || variable->is_assigned
        || !is_made_of_constants(value->operands[0]))
        return false;
    variable->preset = value->operands[0];
    return true;
}

} // namespace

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
        top_level.parameters.append(program.arena, variable);
    }
    for (const Input& input : program.inputs) input.variable->is_global = true;
    std::erase_if(program.globals, [](const Variable* variable) { return !variable->is_global; });

    for (const Statement* statement : top_level.body.body)
        if (!can_do_without(*statement)) body.append(program.arena, statement);
    program.is_formula = true;
    top_level.body.body = body;
    top_level.signature.parameters = std::move(parameters);
}

} // namespace sasl::semantic

// Checks a script: its top level in order, and then its functions, which may come in any order.
#include "grammar/lazy_parser.hpp"
#include "semantic/checker.hpp"
#include "semantic/dialogue.hpp"
#include "semantic/formula.hpp"
#include "semantic/slips.hpp"

#include <algorithm>

namespace sasl::semantic {
namespace {

bool has_body(const Node& function) {
    return function.children.back()->kind == NodeKind::block;
}

std::span<Node* const> parameters_of(const Node& function) {
    const auto all = function.children.view();
    const auto parameters = all.subspan(1, all.size() - (has_body(function) ? 2 : 1));
    const bool is_void = parameters.size() == 1 && parameters[0]->children.size() == 1
                         && text_of((*parameters[0])[0]) == "void";
    return is_void ? parameters.first(0) : parameters;
}

const Node* default_of(const Node* parameter) {
    return parameter->children.size() > 1 ? initialiser_of((*parameter)[1]) : nullptr;
}

vm::Direction direction_of(Qualifiers qualifiers) {
    if (qualifiers.has("inout") || (qualifiers.has("in") && qualifiers.has("out")))
        return vm::Direction::inout;
    return qualifiers.has("out") ? vm::Direction::out : vm::Direction::in;
}

void collect_declared(const Scopes& scopes, Dialogue& dialogue) {
    for (const Symbol::Kind kind : {Symbol::Kind::variable, Symbol::Kind::type})
        for (const std::string_view name : scopes.names(kind))
            if (const Symbol* latest = scopes.find(name); latest->range.begin >= dialogue.begin)
                dialogue.declared.push_back(*latest);
}

} // namespace

void check(const Node& script, const source::Source& source, const Environment& environment,
           Program& program, source::Diagnostics& diagnostics) {
    const Reporter reporter{source, diagnostics};
    Checker(script, reporter, environment, program).check_script();
    if (environment.parameters && diagnostics.empty())
        make_formula(program, environment.parameters(program.inputs));
}

Checker::Checker(const Node& script, const Reporter& reporter, const Environment& environment,
                 Program& program)
    : script_(script), report_(reporter), environment_(environment), program_(program) {}

void Checker::check_script() {
    for (const Type* type : environment_.structs)
        scopes_.declare({.kind = Symbol::Kind::type, .name = type->name, .type = type});
    Dialogue* dialogue = script_.get(dialogue_attribute);
    if (dialogue != nullptr) {
        for (const Symbol& symbol : dialogue->earlier) scopes_.declare(symbol);
        for (const std::string_view name : dialogue->function_names) overloads_.try_emplace(name);
    }
    function_ = &program_.functions.emplace_back(Function{.signature = {"<script>"}});
    function_->range = {script_.range.end, script_.range.end};
    collect_functions();
    check_statements(script_, function_->body);
    const bool has_result =
        !script_.children.empty() && script_.children.back()->kind == NodeKind::result;
    if (!has_result && (environment_.result != nullptr || environment_.parameters))
        report_.error("needs-result", function_->range);

    for (const Overload& overload : callable_)
        if (overload.node != nullptr && !overload.is_broken) check_function_body(overload);
    if (dialogue != nullptr)
        collect_declared(scopes_, *dialogue);
    else
        find_main();
}

void Checker::collect_functions() {
    for (const vm::Signature& signature : environment_.functions)
        overloads_[signature.name].push_back(
            &callable_.emplace_back(Overload{.signature = &signature}));

    for (const Node* node : script_.children) {
        if (node->kind != NodeKind::function) continue;
        if (!has_body(*node)) {
            if (std::ranges::any_of(parameters_of(*node), default_of))
                prototypes_[text_of(*node)].push_back(node);
            continue;
        }
        Overloads& overloads = overloads_[text_of(*node)];
        if (overloads.size() == max_overloads) {
            report_.error("too-many", name_range(*node), "overloads", max_overloads);
            continue;
        }
        overloads.push_back(
            &callable_.emplace_back(Overload{.node = node, .index = program_.functions.size()}));
        program_.functions.push_back({{std::string(text_of(*node))}, name_range(*node)});
    }
}

// A signature is read at the function, or at the first call if that comes sooner. Null if it has
// an error.
const vm::Signature* Checker::signature_of(Overload& overload) {
    if (overload.signature == nullptr && !overload.is_broken) {
        const Temporarily only_globals(sees_only_globals_, true);
        overload.is_broken = true; // should it call itself
        overload.is_broken = !attempt([&] { read_signature(overload); });
    }
    return overload.signature;
}

void Checker::read_signature(Overload& overload) {
    const Node& node = *overload.node;
    vm::Signature& signature = program_.functions[overload.index.value_or(0)].signature;
    allow_qualifiers(node, {"static", "inline", "const"});
    signature.result = &check_type(node[0]);
    if (parameters_of(node).size() > max_parameters)
        report_.fail("too-many", name_range(node), "parameters", max_parameters);

    signature.parameters.reserve(parameters_of(node).size());
    for (const Node* parameter : parameters_of(node)) {
        allow_qualifiers(*parameter, {"const", "uniform", "in", "out", "inout"});
        const Type& base = check_value_type((*parameter)[0]);
        if (parameter->children.size() == 1)
            report_.fail("expected", parameter->range, "a name for this parameter",
                         "only its type");
        const Node& declarator = (*parameter)[1];
        const Type& type = with_dimensions(base, dimensions_of(declarator));
        const auto direction = direction_of(parameter->get(grammar::attribute::qualifiers));
        signature.parameters.push_back({std::string(text_of(declarator)), &type, direction});
    }
    read_defaults(overload, node);

    const auto is_same = [&](const Node* written, const vm::Parameter& parameter) {
        const auto dimensions =
            written->children.size() > 1 ? dimensions_of((*written)[1]) : std::span<Node* const>();
        return &with_dimensions(check_value_type((*written)[0]), dimensions) == parameter.type;
    };
    if (const auto found = prototypes_.find(text_of(node)); found != prototypes_.end())
        for (const Node* prototype : found->second)
            if (overload.defaults.empty()
                && std::ranges::equal(parameters_of(*prototype), signature.parameters, is_same))
                read_defaults(overload, *prototype);
    overload.signature = &signature;
}

// From the function itself, or from a prototype of it.
void Checker::read_defaults(Overload& overload, const Node& function) {
    const vm::Parameter* parameter =
        program_.functions[overload.index.value_or(0)].signature.parameters.data();
    for (const Node* written : parameters_of(function)) {
        if (const Node* initialiser = default_of(written)) {
            const Value value = check_as(*initialiser, *parameter->type);
            if (parameter->direction != vm::Direction::in)
                report_.fail("output-default", value->range);
            if (!value->is_constant() && value->kind != Kind::text)
                report_.fail("not-constant", value->range, "a parameter's default");
            overload.defaults.push_back(value);
        } else if (!overload.defaults.empty()) {
            report_.fail("missing-default", name_range(*written->children.back()), parameter->name);
        }
        ++parameter;
    }
}

void Checker::check_function_header(const Node& node) {
    if (!scopes_.is_global()) {
        scopes_.declare({Symbol::Kind::broken, text_of(node), name_range(node)});
        report_.fail("nested-function", name_range(node));
    }
    if (!has_body(node)) return; // a prototype, of which only the defaults count

    const Overloads& overloads = overloads_[text_of(node)];
    const auto found = std::ranges::find(overloads, &node, &Overload::node);
    Overload* own = found != overloads.end() ? *found : nullptr;
    if (own == nullptr || signature_of(*own) == nullptr) return;
    for (const Overload* other : std::ranges::subrange(overloads.begin(), found)) {
        const Overload& earlier = *other;
        if (earlier.is_broken || earlier.signature == nullptr
            || !std::ranges::equal(earlier.signature->parameters, own->signature->parameters, {},
                                   &vm::Parameter::type, &vm::Parameter::type))
            continue;
        own->is_broken = true;
        source::Diagnostic& error = report_.error("redeclared", name_range(node), text_of(node));
        abandon(earlier.node != nullptr
                    ? error.note(name_range(*earlier.node), "with the same parameters, here")
                    : error.note(std::nullopt, "the host defines it, with the same parameters"));
    }
}

void Checker::check_function_body(const Overload& overload) {
    const Node& node = *overload.node;
    const Node* body = body_of(node);
    if (body == nullptr) return;
    function_ = &program_.functions[overload.index.value_or(0)];
    const vm::Signature& signature = function_->signature;
    const Scopes::Block scope(scopes_);
    for (const Node* parameter : parameters_of(node)) {
        const Node& declarator = (*parameter)[1];
        const Type& type = *signature.parameters[function_->parameters.size()].type;
        Variable* variable = at(declarator).make_variable(text_of(declarator), type);
        variable->is_const = parameter->get(grammar::attribute::qualifiers).has("const");
        function_->parameters.append(program_.arena, variable);
        attempt([&] { declare(declarator, Symbol::Kind::variable).variable = variable; });
    }

    function_->body.range = {body->range.end - 1, body->range.end};
    is_reachable_ = true;
    const std::size_t earlier_errors = report_.diagnostics.list().size();
    check_statements(*body, function_->body);
    // A statement with an error may have been meant to return.
    const bool has_errors = report_.diagnostics.list().size() > earlier_errors;
    if (is_reachable_ && !has_errors && signature.result->kind != Type::Kind::nothing)
        report_.error("missing-return", function_->body.range, signature.name, *signature.result);
    if (!has_errors) slips::check_lost_writes(report_, *function_, parameters_of(node));
}

void Checker::find_main() {
    const bool only_declares = std::ranges::all_of(script_.children, [](const Node* node) {
        return node->kind == NodeKind::declaration || node->kind == NodeKind::function
               || node->kind == NodeKind::empty;
    });
    const auto found = overloads_.find("main");
    if (found == overloads_.end()) return;
    const Overload* main = nullptr;
    for (const Overload* overload : found->second)
        if (overload->node && overload->signature
            && (!main || overload->signature->parameters.empty()))
            main = overload;
    if (main == nullptr) return;
    if (only_declares)
        program_.main = main->index;
    else if (environment_.is_command && report_.diagnostics.empty()
             && std::ranges::none_of(found->second, &Overload::is_called))
        slips::report_uncalled_main(report_, script_, *main->node, *main->signature);
}

} // namespace sasl::semantic

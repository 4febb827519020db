// Checks calls and constructors, and chooses among overloads.
#include "semantic/checker.hpp"
#include "vm/disassembler.hpp"

#include <algorithm>
#include <numeric>

namespace sasl::semantic {
namespace {

// No argument converts worse, and either one converts better or the literals prefer it.
bool is_better(std::span<const Cost> a, std::span<const Cost> b) {
    bool wins_somewhere = false;
    long long preference = 0;
    for (std::size_t index = 0; index < a.size(); ++index) {
        if (a[index].rank > b[index].rank) return false;
        wins_somewhere = wins_somewhere || a[index].rank < b[index].rank;
        preference += static_cast<long long>(b[index].preference) - a[index].preference;
    }
    return wins_somewhere || preference > 0;
}

// A script's `float wave(float)` takes `wave(0.5)` as well as a builtin's double does.
bool builtin_wins(const BuiltinMatch& builtin, Few<Cost> script, Values arguments) {
    Few<Cost> own;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        own.push_back(cost_of(*arguments[index], *builtin.parameters[index]).value_or(Cost{}));
        if (!arguments[index]->is_exact()) own[index].preference = script[index].preference = 0;
        own[index].preference = std::min(own[index].preference, 1U);
        script[index].preference = std::min(script[index].preference, 1U);
    }
    return is_better(own, script);
}

// Nothing if the parameter cannot take the argument.
std::optional<Cost> cost_of_passing(Value argument, const vm::Parameter& parameter) {
    const auto cost = cost_of(*argument, *parameter.type);
    return cost && (parameter.direction == vm::Direction::in || cost->rank == 0) ? cost
                                                                                 : std::nullopt;
}

std::string why_not(const vm::Signature& candidate, Values arguments) {
    if (arguments.size() > candidate.parameters.size()) return "";
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const vm::Parameter& parameter = candidate.parameters[index];
        if (cost_of_passing(arguments[index], parameter)) continue;
        const Type& given = natural_type(*arguments[index]);
        const std::string argument = "; argument " + std::to_string(index + 1);
        const std::string wanted = "'" + name_of(*parameter.type) + "'";
        if (parameter.direction != vm::Direction::in)
            return argument + " must be a variable of just the type " + wanted;
        const bool can_cast = given.is_numeric() && parameter.type->is_numeric()
                              && given.lanes() >= parameter.type->lanes();
        return argument + (can_cast ? " needs a cast to " : " cannot become ") + wanted;
    }
    return "";
}

std::string types_of(Values arguments) {
    std::string list;
    for (const Value argument : arguments.first(std::min<std::size_t>(arguments.size(), 32)))
        list += (list.empty() ? "" : ", ") + name_of(natural_type(*argument));
    return list;
}

} // namespace

Value Checker::check_call(const Node& node) {
    const Node& callee = node[0];
    if (callee.kind != NodeKind::name && callee.kind != NodeKind::type_name) refuse_callee(callee);
    const Callees callees =
        callee.kind == NodeKind::name ? callees_named(text_of(callee)) : Callees{};
    const Type* type = constructed_type(callee, callees);

    Few<Value> arguments;
    for (const Node* argument : node.children.view().subspan(1)) {
        const Type* expected =
            argument->kind == NodeKind::braces ? expected_type(callee, arguments) : nullptr;
        arguments.push_back(expected != nullptr ? check_braces(*argument, *expected)
                                                : check_value(*argument));
    }
    return type != nullptr ? construct(node, *type, arguments)
                           : resolve_call(node, callees, arguments);
}

Checker::Callees Checker::callees_named(std::string_view name) {
    const auto found = formula_ == nullptr ? overloads_.find(name) : overloads_.end();
    return {found != overloads_.end() ? found->second : std::span<Overload* const>(),
            builtins_named(name)};
}

// Null if the callee is a function.
const Type* Checker::constructed_type(const Node& callee, Callees callees) {
    if (callee.kind == NodeKind::type_name) return &check_value_type(callee);
    const std::string_view name = text_of(callee);
    if (formula_ != nullptr) return name == "T" ? formula_->common : nullptr;
    if (!callees.overloads.empty() || !callees.builtins.empty()) return nullptr;
    const Symbol* symbol = find(callee);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::type) refuse_callee(callee);
    return symbol->type;
}

// The type of the argument after these, where the callee leaves no doubt.
const Type* Checker::expected_type(const Node& callee, Values earlier) {
    const auto found = overloads_.find(text_of(callee));
    if (found == overloads_.end())
        return text_of(callee) == "push" && earlier.size() == 1 ? earlier[0]->type->element
                                                                : nullptr;
    const vm::Signature* only =
        found->second.size() == 1 ? signature_of(*found->second[0]) : nullptr;
    if (only == nullptr || earlier.size() >= only->parameters.size()) return nullptr;
    return only->parameters[earlier.size()].type;
}

Value Checker::construct(const Node& node, const Type& type, Values arguments) {
    at(node);
    if (arguments.size() == 1
        && (type.kind != Type::Kind::structure || node.kind == NodeKind::cast)) {
        // `float3(x)` is checked as `float3(x, x, x)` is.
        const bool fills = type.is_numeric() && !type.is_scalar() && arguments[0]->type->is_scalar()
                           && formula_ == nullptr;
        const Value result = convert_.cast(
            fills ? convert_.component(arguments[0], type.scalar) : arguments[0], type);
        return result->kind == Kind::constant ? build_.copy(result, Literal::no) : result;
    }
    if (type.is_aggregate()) report_.fail("struct-constructor", node.range, type);
    if (!type.is_numeric() || type.is_scalar())
        report_.fail("no-overload", node.range, type, types_of(arguments));

    Few<Value> parts;
    std::size_t lanes = 0;
    for (const Value argument : arguments) {
        parts.push_back(convert_.component(argument, type.scalar));
        lanes += argument->type->lanes();
    }
    if (lanes != type.lanes())
        report_.fail("component-count", node.range, type, type.lanes(), lanes);
    return build_.compose(type, parts);
}

Value Checker::resolve_call(const Node& node, Callees callees, Values arguments) {
    const Few<Candidate, 1> best = best_overloads(callees.overloads, arguments);
    const std::optional<BuiltinMatch> builtin = match_builtin(callees.builtins, arguments);
    if (builtin && std::ranges::all_of(best, [&](const Candidate& candidate) {
            return builtin_wins(*builtin, candidate.costs, arguments);
        }))
        return call_builtin(node, *builtin, arguments);
    if (best.size() != 1) refuse_call(node, arguments, best);
    return call_overload(node, *best[0].overload, arguments);
}

// Those that can take the arguments, and that no other takes better.
Few<Checker::Candidate, 1> Checker::best_overloads(std::span<Overload* const> overloads,
                                                   Values arguments) {
    Few<Candidate, 1> best;
    for (Overload* each : overloads) {
        Overload& overload = *each;
        if (signature_of(overload) == nullptr || overload.is_broken) throw Abandoned{};
        const auto& parameters = overload.signature->parameters;
        if (arguments.size() > parameters.size()
            || arguments.size() + overload.defaults.size() < parameters.size())
            continue;

        Few<Cost> costs;
        for (const Value argument : arguments) {
            const auto cost = cost_of_passing(argument, parameters[costs.size()]);
            if (!cost) break;
            costs.push_back(*cost);
        }
        const auto beats_it = [&](const Candidate& other) { return is_better(other.costs, costs); };
        if (costs.size() < arguments.size() || std::ranges::any_of(best, beats_it)) continue;
        const auto loses = [&](const Candidate& other) { return is_better(costs, other.costs); };
        best.erase(std::remove_if(best.begin(), best.end(), loses), best.end());
        best.push_back({&overload, std::move(costs)});
    }
    return best;
}

Value Checker::call_overload(const Node& node, Overload& overload, Values arguments) {
    const vm::Signature& signature = *overload.signature;
    overload.is_called = true;
    if (!overload.index) {
        overload.index = program_.hosts.size();
        const auto id = static_cast<std::uint32_t>(&signature - environment_.functions.data());
        program_.hosts.push_back({signature, signature.convention(), id});
    }
    Expression* call = at(node).make(overload.node != nullptr ? Kind::call : Kind::call_host,
                                     *signature.result, {}, *overload.index);
    call->range.caret = node[0].range.caret;
    call->has_effects = true;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const vm::Parameter& parameter = signature.parameters[index];
        if (parameter.direction != vm::Direction::in)
            require_assignable(node, node[index + 1], arguments[index]);
        build_.add(*call, convert_.implicit(arguments[index], *parameter.type));
    }
    for (const Value value :
         Values(overload.defaults).last(signature.parameters.size() - arguments.size())) {
        imply(value->type->is_numeric() ? value->type->lanes() : 1, node.range);
        build_.add(*call, value);
    }
    return call;
}

void Checker::refuse_call(const Node& node, Values arguments, std::span<const Candidate> tied) {
    constexpr std::size_t most_notes = 8;
    const std::string_view name = text_of(node[0]);
    // These two have only one form, so the argument's own error says more.
    if (name == "assert" && !overloads_.contains(name) && !arguments.empty())
        as_condition(arguments[0]);
    if (const Type* element = name == "push" && arguments.size() == 2
                                  ? expected_type(node[0], arguments.first(1))
                                  : nullptr)
        convert_.implicit(arguments[1], *element);
    if (name == "atan" && arguments.size() == 2 && !overloads_.contains(name))
        abandon(report_.error("no-overload", node[0].range, name, types_of(arguments))
                    .fix("for the angle of a point", {node[0].range, "atan2"}));
    source::Diagnostic& error =
        tied.empty() ? report_.error("no-overload", node[0].range, name, types_of(arguments))
                     : report_.error("ambiguous-call", node[0].range, name, types_of(arguments));
    const auto mention = [&](const Overload& overload) {
        if (error.notes.size() == most_notes) return;
        error.note(overload.node != nullptr ? std::optional(name_range(*overload.node))
                                            : std::nullopt,
                   "candidate: " + declaration_of(*overload.signature)
                       + why_not(*overload.signature, arguments));
    };
    for (const Candidate& candidate : tied) mention(*candidate.overload);
    if (!tied.empty()) abandon(error.help("cast the arguments to choose one"));

    if (const auto found = overloads_.find(name); found != overloads_.end())
        for (const Overload* overload : found->second) mention(*overload);
    for (const Builtin& builtin : builtins_named(name))
        error.note(std::nullopt,
                   "candidate: " + declaration_of(builtin) + explain_parameters(builtin));
    abandon(error);
}

void Checker::refuse_callee(const Node& callee) {
    if (callee.kind == NodeKind::member) {
        source::Diagnostic& error =
            report_.error("unsupported-feature", name_range(callee), "methods");
        abandon(error.help("call a function with the value as an argument, as in push(list, x)"));
    }
    const std::string_view name = text_of(callee);
    // A host may be willing to make an input of any name, so only those that it has given count.
    const auto& inputs = environment_.input_names;
    if (callee.kind != NodeKind::name || find(callee) != nullptr
        || undeclared_inputs_.contains(name) || std::ranges::find(inputs, name) != inputs.end())
        report_.fail("not-a-function", callee.range, callee.range);
    explain_unknown(callee);
    for (const Node* prototype : script_.children)
        if (prototype->kind == NodeKind::function && text_of(*prototype) == name)
            abandon(report_.error("no-body", callee.range, name)
                        .note(name_range(*prototype), "it is declared here"));

    std::vector<std::string_view> candidates = scopes_.names(Symbol::Kind::type);
    for (const auto& [other, overloads] : overloads_) candidates.push_back(other);
    std::ranges::sort(candidates);
    for (const Builtin& builtin : builtin_table()) candidates.push_back(builtin.name);
    source::Diagnostic& error = report_.error("unknown-function", callee.range, name);
    suggest(error, name, candidates);
    abandon(error);
}

} // namespace sasl::semantic

// Spells out the call of a builtin in primitive operations.
#include "grammar/parser.hpp"
#include "semantic/checker.hpp"
#include "semantic/mixed_signs.hpp"
#include "semantic/slips.hpp"

#include <algorithm>

namespace sasl::semantic {
namespace {

// The syntax trees of the builtins' formulas, which every compilation shares.
class ParsedFormulas {
public:
    ParsedFormulas() {
        source::Diagnostics diagnostics;
        for (const Builtin& builtin : builtin_table()) {
            const auto* formula = std::get_if<std::string_view>(&builtin.meaning);
            if (formula != nullptr) sources_.emplace_back("", std::string(*formula));
            trees_.push_back(formula ? grammar::parse(sources_.back(), arena_, diagnostics)
                                     : nullptr);
        }
    }

    const Node& operator[](const Builtin& builtin) const {
        return *trees_[static_cast<std::size_t>(&builtin - builtin_table().data())];
    }

private:
    std::deque<source::Source> sources_;
    source::Arena arena_;
    std::vector<const Node*> trees_;
};

} // namespace

Value Checker::call_builtin(const Node& node, const BuiltinMatch& match, Values written) {
    const Builtin& builtin = *match.builtin;
    Range range = node.range;
    range.caret = node[0].range.caret;
    build_.at(formula_ != nullptr ? formula_->call : range);

    const bool compares = builtin.name == "min" || builtin.name == "max" || builtin.name == "clamp";
    if (compares && loses_sign(written, match.meeting.scalar))
        refuse_mixed_signs(report_, node, written, match.meeting.scalar);
    // These only pick a literal or its sign, so that `abs(80 - 120) / 80` still divides literals.
    const bool is_exact = std::ranges::all_of(written, &Expression::is_exact);
    if (is_exact && builtin.name == "abs")
        return literals_.exact(std::max(exact_value(*written[0]), -exact_value(*written[0])),
                               written[0]->literal);
    if (builtin.name == "assert") slips::check_condition(report_, node[1]);

    Few<Value> arguments(written.begin(), written.end());
    const bool is_formula = std::holds_alternative<std::string_view>(builtin.meaning);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const Accepts& accepts = *builtin.parameter(index).accepts;
        if (accepts.is_changed) require_changeable(arguments[index]);
        // A formula's own operators spread a scalar, and later than this would.
        const Type& type = *match.parameters[index];
        const bool keeps_shape = is_formula && accepts.shape == Shape::any;
        arguments[index] = convert_.implicit(
            arguments[index],
            keeps_shape ? with_scalar(*arguments[index]->type, type.scalar) : type);
    }

    Value result = nullptr;
    if (const auto* operation = std::get_if<vm::Operation>(&builtin.meaning))
        result =
            build_.operate(*operation, arguments[0], arguments.size() > 1 ? arguments[1] : nullptr);
    else if (const auto* expand = std::get_if<Expansion>(&builtin.meaning))
        result = (*expand)({build_, report_, arguments, program_.texts});
    else
        result = expand_formula(match, arguments);
    if (result == nullptr) refuse_call(node, written, {});
    if (compares && is_exact) return literals_.exact(exact_value(*result), written[0]->literal);
    return convert_.mark(result, match.meeting);
}

// A formula is a script of `auto` declarations and a result, checked as if it stood at the call.
Value Checker::expand_formula(const BuiltinMatch& match, Values arguments) {
    static const auto& formulas = *new ParsedFormulas; // a host may compile as it exits
    std::vector<Value> steps;
    Formula formula{build_.range(), match.meeting.type};
    const std::vector<Value> shared = build_.share_all(arguments, steps);
    for (std::size_t index = 0; index < shared.size(); ++index)
        formula.names.emplace_back(match.builtin->parameter(index).name, shared[index]);

    const Temporarily inside(formula_, &formula);
    const auto statements = formulas[*match.builtin].children.view();
    for (const Node* declaration : statements.first(statements.size() - 1)) {
        const Node& declarator = (*declaration)[1];
        formula.names.emplace_back(text_of(declarator), build_.share(check(declarator[0]), steps));
    }
    return build_.after(steps, convert_.settle(check((*statements.back())[0])));
}

} // namespace sasl::semantic

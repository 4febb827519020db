// Chapter 6: a lint, and a rewrite.
#include "run.hpp"

#include <sasl/extension.hpp>

#include <cmath>

using namespace sasl;
using namespace sasl::grammar;

void forbid_assignment_in(const NodeBuilder& build, const Node& condition) {
    const auto assigns = enters_with(attribute::symbol, "="_token);
    for (Walker walker(condition); walker.skip_to(assigns || enters(NodeKind::call));) {
        if (walker.is(assigns))
            build.at(walker.node()).error("this condition assigns").help("to compare, write ==");
        else
            walker.skip_to(leave_of(walker.node()));
    }
}

void lint_conditions(const NodeBuilder& build, const Node& script) {
    for (Walker walker(script); walker.skip_to(enters(NodeKind::if_statement));) {
        const Node& chain = walker.node();
        for (std::size_t index = 0; index + 1 < chain.children.size(); index += 2)
            forbid_assignment_in(build, chain[index]);
    }
}

bool has_no_effects(const Node& expression) {
    const auto may_act = enters(NodeKind::call) || enters(NodeKind::assignment)
                         || enters_with(attribute::symbol, "++"_token)
                         || enters_with(attribute::symbol, "--"_token);
    return !Walker(expression).skip_to(may_act);
}

void use_hypot(const NodeBuilder& build, Node& script) {
    rewrite(build, script, "sqrt($x * $x + $y * $y)",
            [](const NodeBuilder& at, const Match& match) {
                return has_no_effects(match["x"]) && has_no_effects(match["y"])
                           ? at.from("hypot($x, $y)", match)
                           : nullptr;
            });
}

int main(int count, char** arguments) {
    Compiler compiler;
    compiler.define("hypot", [](double x, double y) { return std::hypot(x, y); });
    compiler.extend([](Extension& language) {
        language.pass(lint_conditions);
        language.pass(use_hypot);
    });
    return run(compiler, count, arguments);
}

// Visits the expressions of the typed tree, in no particular order, and without recursion.
#pragma once

#include "semantic/builder.hpp"

namespace sasl::semantic {

void for_each_expression(const Statement& root, const auto& visit) {
    Few<const Statement*, 16> statements{&root};
    Few<Value, 16> expressions;
    while (!statements.empty()) {
        const Statement& statement = *statements.back();
        statements.pop_back();
        statements.insert(statements.end(), statement.body.begin(), statement.body.end());
        expressions.assign(statement.expressions.begin(), statement.expressions.end());
        while (!expressions.empty()) {
            const Value next = expressions.back();
            expressions.pop_back();
            visit(next);
            expressions.insert(expressions.end(), next->operands.begin(), next->operands.end());
        }
    }
}

} // namespace sasl::semantic

// Ways to visit the simple tree.
#pragma once

#include "semantic/builder.hpp"

namespace sasl::semantic {

// In no particular order, and without recursion.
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

// Gives each scalar in braces, with its offset, and says whether they hold nothing but constants.
bool for_each_constant(Value value, std::uint64_t offset, const auto& visit) {
    if (value->kind == Kind::constant) visit(value, offset);
    if (value->kind != Kind::compose) return value->kind == Kind::constant;
    for (std::size_t index = 0; index < value->operands.size(); ++index)
        if (!for_each_constant(value->operands[index], offset + offset_of_part(*value, index),
                               visit))
            return false;
    return true;
}

} // namespace sasl::semantic

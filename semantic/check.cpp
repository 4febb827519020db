#include "semantic/check.hpp"

#include "semantic/types/typing.hpp"

#include <limits>

namespace sasl::semantic {
namespace {

// With the same number of children, but no code that runs.
const Node& outline_of(const Node& script, source::Arena& arena) {
    Node outline(NodeKind::script, script.range);
    outline.set(arena, grammar::attribute::is_incomplete, true);
    for (Node* statement : script.children) {
        if (statement->kind == NodeKind::function && has_body(*statement)) {
            const auto header = statement->children.view().first(statement->children.size() - 1);
            statement = statement->copy(arena);
            statement->children = {};
            for (Node* part : header) statement->children.append(arena, part);
            statement->children.append(arena, arena.make(Node(NodeKind::block, statement->range)));
        } else if (statement->kind != NodeKind::declaration) {
            statement = arena.make(Node(NodeKind::empty, statement->range));
        }
        outline.children.append(arena, statement);
    }
    return *numbered_copy(outline, arena);
}

} // namespace

void check(Analysis& analysis) {
    resolve_names(analysis);
    check_types(analysis);
    check_flow(analysis);
}

std::vector<std::size_t> repeated_functions(const Node& script, const source::Sources& sources,
                                            const Environment& environment, vm::TypeTable& types) {
    // Borrows the table, and gives it back however this ends.
    struct Draft : Program {
        explicit Draft(vm::TypeTable& table) : lender(table) { std::swap(types, lender); }
        ~Draft() { std::swap(types, lender); }
        vm::TypeTable& lender;
    } draft(types);
    source::Diagnostics unheard(std::numeric_limits<std::size_t>::max());
    Analysis analysis(outline_of(script, draft.arena), {sources, unheard}, environment, draft);
    resolve_names(analysis);
    check_types(analysis);

    std::vector<std::size_t> repeated;
    for (std::size_t index = 0; index < script.children.size(); ++index)
        if (const Node& node = analysis.script[index];
            node.kind == NodeKind::function && repeated_by(analysis, node) != nullptr)
            repeated.push_back(index);
    return repeated;
}

} // namespace sasl::semantic

// Finds a change to a struct or array parameter that nothing can see, as the parameter is a copy.
//
// Statements are numbered in the order written. A change is lost if no statement with a higher
// number reads the parameter, and none in a loop round the change does.
#include "semantic/slips.hpp"

namespace sasl::semantic::slips {
namespace {

class Accesses {
public:
    struct Latest {
        std::size_t read_at = 0;
        std::size_t written_at = 0;
        Value write = nullptr;
    };

    explicit Accesses(const Function& function)
        : first_(function.parameters[0]->number), latest_(function.parameters.size()) {
        visit(function.body, std::nullopt);
    }

    [[nodiscard]] const Latest& of(std::size_t parameter) const { return latest_[parameter]; }

private:
    // Parameters are numbered in a row. Null for anything else.
    Latest* find(Value value) {
        if (value->kind != Kind::variable) return nullptr;
        const std::size_t index = value->variable->number - first_;
        return index < latest_.size() ? &latest_[index] : nullptr;
    }

    void visit(const Statement& statement, std::optional<std::size_t> loop_start) {
        ++now_;
        const bool is_loop =
            statement.kind == Statement::Kind::loop || statement.kind == Statement::Kind::do_loop;
        if (is_loop && !loop_start) loop_start = now_;
        for (const Value& value : statement.expressions) {
            const bool is_step = is_loop && &value == &statement.expressions.back();
            if (is_step || statement.kind == Statement::Kind::evaluate)
                note_unused(value, loop_start);
            else
                note_reads(value);
        }
        for (const Statement* inner : statement.body) visit(*inner, loop_start);
    }

    // For an expression whose value is not used.
    void note_unused(Value value, std::optional<std::size_t> loop_start) {
        if (value->kind != Kind::assign) return note_reads(value);
        Value root = value->operands[0];
        while (root->is_part()) root = root->operands[0];
        Latest* target = find(root);
        if (target == nullptr) return note_reads(value);

        // What `u.hp = u.hp - 1` reads is lost with it, unless a call could show it.
        const std::size_t read_before = target->read_at;
        note_reads(value, root);
        if (!(*value)[0].has_effects && !(*value)[1].has_effects) target->read_at = read_before;
        ++now_;
        target->written_at = loop_start.value_or(now_);
        target->write = value;
    }

    // In a loop, as a long sum is a deep tree.
    void note_reads(Value value, Value except = nullptr) {
        for (Few<Value, 16> pending{value}; !pending.empty();) {
            const Value next = pending.back();
            pending.pop_back();
            if (Latest* parameter = find(next); parameter != nullptr && next != except)
                parameter->read_at = now_;
            pending.insert(pending.end(), next->operands.begin(), next->operands.end());
        }
    }

    std::uint32_t first_;
    std::vector<Latest> latest_;
    std::size_t now_ = 0;
};

} // namespace

void check_lost_writes(const Reporter& report, const Function& function,
                       std::span<Node* const> parameters) {
    std::optional<Accesses> accesses;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const Variable& parameter = *function.parameters[index];
        const Node& declaration = *parameters[index];
        const bool is_copy = function.signature.parameters[index].direction == vm::Direction::in
                             && parameter.type->is_aggregate();
        if (!is_copy || !parameter.is_assigned || declaration.is_built) continue;
        if (!accesses) accesses.emplace(function);
        const auto& [read_at, written_at, write] = accesses->of(index);
        if (write == nullptr || read_at >= written_at) continue;
        const Range range{declaration.range.begin, declaration.range.end};
        report.error("lost-write", write->range, parameter.name)
            .fix("to change the caller's",
                 {range, "inout " + report.text({declaration[0].range.begin, range.end})});
    }
}

} // namespace sasl::semantic::slips

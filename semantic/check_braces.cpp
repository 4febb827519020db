// Checks `{...}`. As in HLSL and C, inner braces may be left out: the values are then dealt to the
// parts of the type in order.
#include "semantic/checker.hpp"
#include "semantic/slips.hpp"

namespace sasl::semantic {

// The values in one pair of braces, each checked when it is first looked at.
class Checker::Items {
public:
    Items(Checker& checker, const Node& braces, const Type& whole)
        : checker_(checker), braces_(braces), whole_(whole) {}

    [[nodiscard]] bool empty() const { return next_ == braces_.children.size(); }

    [[nodiscard]] const Node& front() const {
        if (empty())
            checker_.report_.fail("too-few-values", {braces_.range.end - 1, braces_.range.end},
                                  whole_);
        return braces_[next_];
    }

    Value peek() {
        if (checked_ == nullptr) checked_ = checker_.check_value(front());
        return checked_;
    }

    Value pop(const Type& type) {
        const Value value = front().kind == NodeKind::braces
                                ? checker_.check_braces(front(), type)
                                : checker_.convert_.implicit(peek(), type);
        checked_ = nullptr;
        ++next_;
        return value;
    }

    Value compose(const Type& type, Values parts) {
        return checker_.at(braces_).compose(type, parts);
    }

private:
    Checker& checker_;
    const Node& braces_;
    const Type& whole_;
    std::size_t next_ = 0;
    Value checked_ = nullptr;
};

Value Checker::check_as(const Node& node, const Type& type) {
    if (node.kind == NodeKind::braces) return check_braces(node, type);
    if (type.is_vector()) slips::check_missing_constructor(report_, node, type);
    return convert_.implicit(check_value(node), type);
}

Value Checker::check_braces(const Node& node, const Type& type) {
    const std::size_t count = node.children.size();
    const bool is_lone_zero =
        count == 1 && node[0].kind == NodeKind::integer && text_of(node[0]) == "0";
    if (count == 0 || (is_lone_zero && type.kind != Type::Kind::list)) return at(node).zero(type);

    Items items(*this, node, type);
    const bool is_whole = type.is_scalar() || type.kind == Type::Kind::string;
    const Value value = is_whole
                            ? items.pop(type)
                            : take_parts(items, type, count == type.fields.size() + type.count);
    if (!items.empty()) report_.fail("too-many-values", items.front().range, type);
    return value;
}

Value Checker::check_unsized_array(const Node& node, const Type& element) {
    if (node.kind != NodeKind::braces) {
        const Value value = check_value(node);
        return convert_.implicit(value,
                                 array_of(element, std::max(value->type->count, 1U), node.range));
    }
    Items items(*this, node, element);
    std::vector<Value> parts;
    while (!items.empty()) parts.push_back(take(items, element));
    return items.compose(array_of(element, parts.size(), node.range), parts);
}

Value Checker::take(Items& items, const Type& type) {
    if (items.front().kind == NodeKind::braces || type.is_scalar() || type.is_reference()
        || items.peek()->type == &type)
        return items.pop(type);
    if (type.kind == Type::Kind::structure && type.fields.empty()) return items.pop(type);
    imply(1, items.front().range);
    return take_parts(items, type, false);
}

void Checker::imply(std::size_t values, Range range) {
    const std::size_t limit = max_implied_values + (script_.range.end - script_.range.begin);
    implied_values_ += values;
    if (implied_values_ > limit)
        report_.fail("too-many", range, "default arguments and left-out braces", limit);
}

// With one item for each part, a zero may spread over a vector.
Value Checker::take_parts(Items& items, const Type& type, bool one_item_each) {
    std::vector<Value> parts;
    const auto take_part = [&](const Type& part) {
        if (one_item_each && part.lanes() > 1 && part.is_numeric()
            && items.front().kind != NodeKind::braces)
            slips::check_whole_vector(report_, items.front(), items.peek(), part);
        parts.push_back(one_item_each && part.is_numeric() ? items.pop(part) : take(items, part));
    };
    for (const vm::Field& field : type.fields) take_part(*field.type);
    for (std::uint32_t index = 0; index < type.count; ++index) take_part(*type.element);
    while (type.kind == Type::Kind::list && !items.empty()) take_part(*type.element);

    for (unsigned lanes = 0; type.is_numeric() && lanes < type.lanes();) {
        const Node& item = items.front();
        const Type* shape = &vm::numeric_type(type.scalar, 1, type.is_matrix() ? type.columns : 1);
        if (item.kind != NodeKind::braces) shape = &with_scalar(*items.peek()->type, type.scalar);
        lanes += shape->lanes();
        if (lanes > type.lanes()) report_.fail("too-many-values", item.range, type);
        parts.push_back(items.pop(*shape));
    }
    return items.compose(type, parts);
}

} // namespace sasl::semantic

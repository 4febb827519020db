// Turns what a script writes for a type into that type.
#include "semantic/checker.hpp"
#include "semantic/dialogue.hpp"

#include <algorithm>

namespace sasl::semantic {
namespace {

struct ScalarName {
    std::string_view name;
    Scalar scalar;
};

// Longer names come before those that they start with.
constexpr auto scalar_names = std::to_array<ScalarName>({
    {"int32_t", Scalar::int32},
    {"int64_t", Scalar::int64},
    {"int", Scalar::int32},
    {"float", Scalar::float32},
    {"double", Scalar::float64},
    {"bool", Scalar::boolean},
    {"uint32_t", Scalar::uint32},
    {"uint64_t", Scalar::uint64},
    {"uint", Scalar::uint32},
    {"long", Scalar::int64},
    {"ulong", Scalar::uint64},
    {"half", Scalar::float32},
});

// A struct that is entered again unchanged stays the type that earlier variables have.
const Type* unchanged_struct(const Dialogue* dialogue, std::string_view name,
                             std::span<const vm::Field> fields) {
    const Symbol* earlier =
        dialogue != nullptr ? dialogue->find_earlier(name, Symbol::Kind::type) : nullptr;
    if (earlier == nullptr || earlier->type->name != name) return nullptr;
    const auto is_same = [](const vm::Field& left, const vm::Field& right) {
        return left.name == right.name && left.type == right.type;
    };
    return std::ranges::equal(earlier->type->fields, fields, is_same) ? earlier->type : nullptr;
}

} // namespace

const Type* built_in_type(std::string_view name) {
    const auto is_size = [](char digit) { return digit >= '2' && digit <= '4'; };
    for (const auto& [stem, scalar] : scalar_names) {
        if (name[0] != stem[0] || !name.starts_with(stem)) continue;
        const std::string_view shape = name.substr(stem.size());
        if (shape.empty()) return &vm::numeric_type(scalar);
        if (!is_size(shape.front()) || !is_size(shape.back())) return nullptr;
        const auto columns = static_cast<unsigned>(shape.back() - '0');
        if (shape.size() == 1) return &vm::numeric_type(scalar, 1, columns);
        if (shape.size() != 3 || shape[1] != 'x') return nullptr;
        return &vm::numeric_type(scalar, static_cast<unsigned>(shape.front() - '0'), columns);
    }
    if (name == "string") return &vm::string_type();
    return name == "void" ? &vm::void_type() : nullptr;
}

const Type& Checker::check_type(const Node& node, std::string_view name_if_anonymous) {
    if (node.kind == NodeKind::struct_type) return check_struct(node, name_if_anonymous);
    if (node.kind != NodeKind::list_type) return check_type_name(node);
    const Nesting nesting(*this, node.range);
    return within_limits(program_.types.list_of(check_value_type(node[0])), node.range);
}

const Type& Checker::check_value_type(const Node& node, std::string_view name_if_anonymous) {
    const Type& type = check_type(node, name_if_anonymous);
    if (type.kind == Type::Kind::nothing) report_.fail("misplaced-type", node.range, "void");
    return type;
}

const Type& Checker::check_type_name(const Node& node) {
    const std::string_view name = text_of(node);
    if (const Type* type = built_in_type(name)) return *type;
    if (name == "auto") report_.fail("misplaced-type", node.range, name);

    const Symbol* symbol = find(node);
    if (symbol != nullptr && symbol->kind == Symbol::Kind::type) return *symbol->type;
    if (symbol != nullptr && symbol->kind == Symbol::Kind::unfinished_struct)
        report_.fail("recursive-struct", node.range, name);
    if (symbol == nullptr) explain_unknown(node);

    std::vector<std::string> vectors;
    for (const ScalarName& scalar : scalar_names)
        for (const char* shape : {"", "2", "3", "4", "2x2", "3x3", "4x4"})
            vectors.push_back(std::string(scalar.name) + shape);
    std::vector<std::string_view> candidates = scopes_.names(Symbol::Kind::type);
    candidates.insert(candidates.end(), vectors.begin(), vectors.end());
    candidates.insert(candidates.end(), {"string", "void", "auto", "return"});
    source::Diagnostic& error = report_.error("unknown-type", node.range, name);
    suggest(error, name, candidates);
    abandon(error);
}

const Type& Checker::check_struct(const Node& node, std::string_view name_if_anonymous) {
    if (sees_only_globals_) report_.fail("misplaced-type", node.range, "struct { ... }");
    Symbol unnamed{.name = name_if_anonymous};
    Symbol& symbol =
        text_of(node).empty() ? unnamed : declare(node, Symbol::Kind::unfinished_struct);

    std::vector<vm::Field> fields;
    bool is_whole = true;
    for (const Node* member : node.children)
        is_whole = attempt([&] { check_fields(*member, fields); }) && is_whole;
    symbol.kind = Symbol::Kind::broken;
    if (!is_whole) throw Abandoned{};

    if (scopes_.is_global())
        symbol.type = unchanged_struct(script_.get(dialogue_attribute), symbol.name, fields);
    if (symbol.type == nullptr)
        symbol.type = &within_limits(
            program_.types.make_struct(std::string(symbol.name), std::move(fields)), node.range);
    symbol.kind = Symbol::Kind::type;
    return *symbol.type;
}

void Checker::check_fields(const Node& declaration, std::vector<vm::Field>& fields) {
    if (declaration.kind == NodeKind::function)
        report_.fail("unsupported-feature", name_range(declaration),
                     "methods; write a function that takes the struct");
    allow_qualifiers(declaration, {});
    const Type& base = check_value_type(declaration[0]);
    for (const Node* declarator : declaration.children.view().subspan(1)) {
        const std::string_view name = text_of(*declarator);
        if (const Node* initialiser = initialiser_of(*declarator))
            report_.fail("field-initialiser", initialiser->range);
        if (fields.size() == max_fields)
            report_.fail("too-many", name_range(*declarator), "fields", max_fields);
        if (std::ranges::find(fields, name, &vm::Field::name) != fields.end())
            report_.fail("redeclared", name_range(*declarator), name);
        fields.push_back({std::string(name), &with_dimensions(base, dimensions_of(*declarator))});
    }
}

const Type& Checker::with_dimensions(const Type& base, std::span<Node* const> dimensions) {
    const Type* type = &base;
    for (std::size_t index = dimensions.size(); index-- > 0;) {
        const Node& dimension = *dimensions[index];
        if (dimension.children.empty()) report_.fail("missing-array-size", dimension.range);
        const Value size = check_integer(dimension[0], "an array's size");
        if (!size->is_constant()) report_.fail("not-constant", size->range, "an array's size");
        type = &array_of(*type, exact_value(*size), size->range);
    }
    return *type;
}

const Type& Checker::array_of(const Type& element, Exact count, Range range) {
    if (count < 1) report_.fail("bad-array-size", range);
    const Exact enough_to_refuse = vm::max_type_bytes + 1;
    return within_limits(program_.types.array_of(element, static_cast<std::uint32_t>(
                                                              std::min(count, enough_to_refuse))),
                         range);
}

const Type& Checker::within_limits(const Type& type, Range range) const {
    if (type.size > vm::max_type_bytes)
        report_.fail("too-large", range, "this type", vm::max_type_bytes >> 20U);
    if (type.depth > source::max_nesting)
        report_.fail("nested-too-deeply", range, source::max_nesting);
    return type;
}

} // namespace sasl::semantic

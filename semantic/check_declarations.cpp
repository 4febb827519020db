// Checks the declarations of variables, inputs and type names.
#include "semantic/checker.hpp"
#include "semantic/divisions.hpp"

namespace sasl::semantic {

void Checker::allow_qualifiers(const Node& node, Qualifiers allowed) const {
    const Qualifiers qualifiers = node.get(grammar::attribute::qualifiers);
    if (qualifiers.empty()) return;
    for (const std::string_view word : grammar::qualifier_words)
        if (qualifiers.has(word) && !allowed.has(word))
            report_.fail("misplaced-qualifier", {node.range.begin, node.range.begin}, word);
}

void Checker::check_declaration(const Node& node, Statement& block) {
    static constexpr Qualifiers on_types{"typedef"};
    static constexpr Qualifiers on_globals{"const", "static", "inline", "extern", "uniform"};
    static constexpr Qualifiers on_locals{"const", "static"};

    const Qualifiers qualifiers = node.get(grammar::attribute::qualifiers);
    const bool is_typedef = qualifiers.has("typedef");
    const auto declarators = node.children.view().subspan(1);
    const Type* base = nullptr; // stays null for `auto`
    const bool has_type = attempt([&] {
        const Qualifiers on_variables = scopes_.is_global() ? on_globals : on_locals;
        allow_qualifiers(node, is_typedef ? on_types : on_variables);
        const bool names_struct = is_typedef && !declarators.empty();
        if (is_typedef || node[0].kind != NodeKind::type_name || text_of(node[0]) != "auto")
            base = &check_value_type(node[0], names_struct ? text_of(*declarators[0]) : "");
    });

    for (const Node* declarator : declarators) {
        // C's `typedef struct Point { ... } Point;` names nothing new.
        if (is_typedef && text_of(*declarator) == text_of(node[0]) && declarator->children.empty())
            continue;
        attempt([&] {
            if (!has_type)
                scopes_.declare(
                    {Symbol::Kind::broken, text_of(*declarator), name_range(*declarator)});
            else if (is_typedef)
                check_typedef(*declarator, *base);
            else
                check_variable(*declarator, base, qualifiers, block);
        });
    }
}

void Checker::check_typedef(const Node& declarator, const Type& base) {
    Symbol& symbol = declare(declarator, Symbol::Kind::broken);
    if (const Node* initialiser = initialiser_of(declarator))
        report_.fail("expected", initialiser->range, "';' after the name of a type", "a value");
    symbol.type = &with_dimensions(base, dimensions_of(declarator));
    symbol.kind = Symbol::Kind::type;
}

void Checker::check_variable(const Node& declarator, const Type* base, Qualifiers qualifiers,
                             Statement& block) {
    const bool is_input = qualifiers.has("extern") || qualifiers.has("uniform");
    const bool has_initialiser = initialiser_of(declarator) != nullptr;
    Symbol& symbol = declare(declarator, Symbol::Kind::unfinished_variable);
    const Type* type = nullptr;
    Value value = nullptr;
    attempt([&] {
        if (!has_initialiser && (base == nullptr || (qualifiers.has("const") && !is_input)))
            report_.fail("needs-initialiser", name_range(declarator), symbol.name);
        value = check_first_value(declarator, base, type);
    });
    // After a bad initialiser the variable is still of use, unless constants were to come of it.
    symbol.kind = Symbol::Kind::broken;
    if (type == nullptr || (value == nullptr && qualifiers.has("const"))) return;

    Variable* variable = build_.at(name_range(declarator)).make_variable(symbol.name, *type);
    variable->is_const = qualifiers.has("const");
    symbol.variable = variable;
    symbol.kind = Symbol::Kind::variable;
    if (value == nullptr) return;
    if (variable->is_const && !is_input && value->is_constant()) {
        variable->constant = value;
        if (!scopes_.is_global()) return; // but a host can read a global
    }

    if (scopes_.is_global() || qualifiers.has("static")) make_global(variable);
    Value definition = build_.define(variable, value);
    if (is_input) {
        Variable* given = has_initialiser ? make_flag() : nullptr;
        program_.inputs.push_back({variable, given});
        if (given == nullptr) return;
        definition = unless(given, definition);
    } else if (qualifiers.has("static") && (!scopes_.is_global() || environment_.parameters)) {
        // A formula's top level is a function's body.
        variable->is_static = true;
        Variable* is_defined = make_flag();
        const Value set_flag = build_.assign(build_.read(is_defined), build_.constant(true));
        definition = unless(is_defined, build_.after({&set_flag, 1}, definition));
    }
    add_evaluation(block, definition);
}

// Sets `type` as soon as it is known.
Value Checker::check_first_value(const Node& declarator, const Type* base, const Type*& type) {
    const Node* initialiser = initialiser_of(declarator);
    const auto dimensions = dimensions_of(declarator);
    if (base == nullptr && !dimensions.empty())
        report_.fail("misplaced-type", dimensions[0]->range, "auto");

    const bool is_unsized = !dimensions.empty() && dimensions[0]->children.empty();
    if (base == nullptr || (is_unsized && initialiser != nullptr)) {
        Value value =
            base == nullptr
                ? check_value(*initialiser)
                : check_unsized_array(*initialiser, with_dimensions(*base, dimensions.subspan(1)));
        if (is_fraction(*value))
            refuse_fraction(report_, *value->division, "'auto' does not say whether to keep it");
        value = convert_.settle(value);
        type = value->type;
        return value;
    }
    type = &with_dimensions(*base, dimensions);
    return initialiser != nullptr ? check_as(*initialiser, *type) : at(declarator).zero(*type);
}

Variable* Checker::make_global(Variable* variable) {
    globals_size_ += vm::round_up(variable->type->size, sizeof(Bits));
    if (globals_size_ > vm::max_type_bytes) {
        globals_size_ = 0;
        report_.fail("too-large", variable->range, "the globals", vm::max_type_bytes >> 20U);
    }
    variable->is_global = true;
    return program_.globals.emplace_back(variable);
}

Variable* Checker::make_flag() {
    return make_global(build_.make_variable("", vm::numeric_type(Scalar::boolean)));
}

Value Checker::unless(Variable* flag, Value action) {
    return build_.conditional(build_.read(flag), build_.nothing(), action);
}

} // namespace sasl::semantic

// The checker. Each group of its members has a file of its own.
#pragma once

#include "semantic/builtins.hpp"
#include "semantic/check.hpp"
#include "semantic/conversions.hpp"
#include "semantic/literals.hpp"
#include "semantic/scopes.hpp"
#include "semantic/syntax.hpp"

#include <map>

namespace sasl::semantic {

inline constexpr std::size_t max_parameters = 255;
inline constexpr std::size_t max_overloads = 256;
inline constexpr std::size_t max_fields = 1024;
inline constexpr std::size_t max_implied_values = 1'000'000; // and one for each byte of source

// Null unless the name is one such as `float3`.
const Type* built_in_type(std::string_view name);

class Checker {
public:
    Checker(const Node& script, const Reporter& reporter, const Environment& environment,
            Program& program);

    void check_script();

private:
    // A function that can be called, whether the script's or the host's.
    struct Overload {
        const Node* node = nullptr;               // null for the host's
        const vm::Signature* signature = nullptr; // null until it is needed
        bool is_broken = false;
        bool is_called = false;
        std::optional<std::uint32_t> index{}; // among the program's functions, or its imports
        std::vector<Value> defaults{};        // for the last parameters
    };

    using Overloads = Few<Overload*, 1>;

    // Runs `work`, and says whether it got to its end.
    bool attempt(const auto& work) {
        try {
            work();
            return true;
        } catch (const Abandoned&) {
            return false;
        }
    }

    // Counts values that the source does not spell out, as a few bytes can stand for thousands.
    void imply(std::size_t values, Range range);

    // Counts nesting that the parser could not see, such as `v.x.x.x`.
    class Nesting {
    public:
        Nesting(Checker& checker, Range range);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --depth_; }

    private:
        std::size_t& depth_;
    };

    // The builder, placed at the node. All of a builtin's formula is placed at its call.
    Builder& at(const Node& node) { return build_.at(formula_ ? formula_->call : node.range); }

    // check_functions.cpp
    void collect_functions();
    const vm::Signature* signature_of(Overload& overload);
    void read_signature(Overload& overload);
    void read_defaults(Overload& overload, const Node& function);
    void check_function_header(const Node& node);
    void check_function_body(const Overload& overload);
    void find_main();

    // check_names.cpp
    const Symbol* find(const Node& name) const;
    Symbol& declare(const Node& name, Symbol::Kind kind);
    Value check_name(const Node& node);
    Value read(const Node& name, Variable* variable);
    Variable* find_input(const Node& name);
    const Node* find_top_level_declaration(std::string_view name);
    void explain_unknown(const Node& name);
    static void suggest(source::Diagnostic& error, std::string_view name,
                        std::span<const std::string_view> candidates);

    // check_types.cpp
    const Type& check_type(const Node& node, std::string_view name_if_anonymous = {});
    const Type& check_value_type(const Node& node, std::string_view name_if_anonymous = {});
    const Type& check_type_name(const Node& node);
    const Type& check_struct(const Node& node, std::string_view name_if_anonymous);
    void check_fields(const Node& declaration, std::vector<vm::Field>& fields);
    const Type& with_dimensions(const Type& base, std::span<Node* const> dimensions);
    const Type& array_of(const Type& element, Exact count, Range range);
    const Type& within_limits(const Type& type, Range range) const;

    // check_declarations.cpp
    void allow_qualifiers(const Node& node, Qualifiers allowed) const;
    void check_declaration(const Node& node, Statement& block);
    void check_variable(const Node& declarator, const Type* base, Qualifiers qualifiers,
                        Statement& block);
    void check_typedef(const Node& declarator, const Type& base);
    Value check_first_value(const Node& declarator, const Type* base, const Type*& type);
    Variable* make_global(Variable* variable);
    Variable* make_flag();
    Value unless(Variable* flag, Value action);

    // check_braces.cpp
    class Items;
    Value check_as(const Node& node, const Type& type);
    Value check_braces(const Node& node, const Type& type);
    Value check_unsized_array(const Node& node, const Type& element);
    Value take(Items& items, const Type& type);
    Value take_parts(Items& items, const Type& type, bool one_item_each);

    // check_statements.cpp
    using Labels = std::map<std::optional<Bits>, Range>; // none is `default`
    struct Breakable {
        bool is_loop;
        bool is_broken = false;
        bool is_continued = false;
    };

    Statement& add_statement(Statement& block, Statement::Kind kind, Range range);
    void add_expression(Statement& statement, Value expression);
    void add_evaluation(Statement& block, Value expression);
    void check_statements(const Node& parent, Statement& block);
    void check_statement(const Node& node, Statement& block);
    void check_block(const Node& node, Statement& parent);
    Value check_condition_or_carry_on(const Node& node);
    void check_if(const Node& node, Statement& block);
    void check_loop(const Node& node, Statement& block);
    void check_switch(const Node& node, Statement& block);
    void check_label(const Node& node, Statement& statement, Labels& labels);
    void check_jump(const Node& node, Statement& block);
    void check_return(const Node& node, Statement& block);
    void check_result(const Node& node, Statement& block);

    // check_expressions.cpp
    Value check(const Node& node);
    Value check_leaf(const Node& node);
    Value check_value(const Node& node);
    Value check_integer(const Node& node, std::string_view what);
    Value as_condition(Value value);
    Value check_conditional(const Node& node);
    Value choose(const Node& node, Value condition, Value if_true, Value if_false);
    Value member_of(const Node& node, Value whole);
    Value swizzle(const Node& node, Value vector);
    Value index_into(const Node& node, Value whole, Value index);

    // check_operators.cpp
    Value check_chain(const Node& node);
    Value apply_infix(const Node& node, Value left, Value right);
    Value apply_to_literals(const Node& node, Value left, Value right);
    Value apply_to_numbers(const Node& node, Value left, Value right);
    Value apply_logical(const Node& node, Value left, Value right);
    Value apply_to_strings(const Node& node, Value left, Value right);
    [[noreturn]] void refuse_operands(const Node& node, Value left, Value right) const;
    Value apply_unary(const Node& node, Value operand);
    Value increment(const Node& node, Value target);
    Value check_assignment(const Node& node);
    void require_assignable(const Node& change, const Node& node, Value target) const;
    void require_changeable(Value target) const;

    // check_calls.cpp
    struct Candidate {
        Overload* overload;
        Few<Cost> costs;
    };
    // The functions of one name.
    struct Callees {
        std::span<Overload* const> overloads;
        std::span<const Builtin> builtins;
    };

    Value check_call(const Node& node);
    Callees callees_named(std::string_view name);
    const Type* constructed_type(const Node& callee, Callees callees);
    const Type* expected_type(const Node& callee, Values earlier);
    Value construct(const Node& node, const Type& type, Values arguments);
    Value resolve_call(const Node& node, Callees callees, Values arguments);
    Few<Candidate, 1> best_overloads(std::span<Overload* const> overloads, Values arguments);
    Value call_overload(const Node& node, Overload& overload, Values arguments);
    [[noreturn]] void refuse_call(const Node& node, Values arguments,
                                  std::span<const Candidate> tied);
    [[noreturn]] void refuse_callee(const Node& callee);

    // check_builtins.cpp
    // While a builtin's formula is checked, these are the only names.
    struct Formula {
        Range call;
        const Type* common;
        std::vector<std::pair<std::string_view, Value>> names{};
    };

    Value call_builtin(const Node& node, const BuiltinMatch& match, Values written);
    Value expand_formula(const BuiltinMatch& match, Values arguments);

    const Node& script_;
    const Reporter& report_;
    const Environment& environment_;
    Program& program_;
    Builder build_{program_};
    Literals literals_{build_, report_};
    Conversions convert_{build_, report_};

    Scopes scopes_;
    std::deque<Overload> callable_;
    ByName<Overloads> overloads_;
    ByName<Few<const Node*, 1>> prototypes_; // only those with defaults
    ByName<Variable*> undeclared_inputs_;
    std::optional<ByName<const Node*>> top_level_names_; // collected only if a name is unknown
    std::uint64_t globals_size_ = 0;
    std::size_t implied_values_ = 0;

    Function* function_ = nullptr;
    Formula* formula_ = nullptr;
    bool sees_only_globals_ = false;
    bool is_reachable_ = true;
    std::vector<Breakable> breakables_;
    std::size_t depth_ = 0;
};

// Sets a variable until the end of the scope.
template <class T>
class Temporarily {
public:
    Temporarily(T& variable, std::type_identity_t<T> value)
        : variable_(variable), previous_(std::exchange(variable, value)) {}
    Temporarily(const Temporarily&) = delete;
    Temporarily& operator=(const Temporarily&) = delete;
    ~Temporarily() { variable_ = previous_; }

private:
    T& variable_;
    T previous_;
};

} // namespace sasl::semantic

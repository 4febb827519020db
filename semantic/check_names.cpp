// Finds what a name means, or says why it means nothing.
#include "grammar/foreign_words.hpp"
#include "lexer/tokenizer.hpp"
#include "semantic/checker.hpp"
#include "semantic/dialogue.hpp"
#include "source/names.hpp"
#include "source/spelling.hpp"

#include <numbers>

namespace sasl::semantic {
namespace {

bool is_from_earlier_instalment(const Node& script, Range range) {
    const Dialogue* dialogue = script.get(dialogue_attribute);
    return dialogue != nullptr && range.begin < dialogue->begin;
}

// What a global's name meant before the new instalment, so that `int x = x + 1;` works there.
Variable* variable_replaced_by(const Node& script, const Symbol& symbol, const Scopes& scopes) {
    const Dialogue* dialogue = script.get(dialogue_attribute);
    if (dialogue == nullptr || !scopes.is_global()) return nullptr;
    const Symbol* earlier = dialogue->find_earlier(symbol.name, Symbol::Kind::variable);
    return earlier != nullptr ? earlier->variable : nullptr;
}

} // namespace

Checker::Nesting::Nesting(Checker& checker, Range range) : depth_(checker.depth_) {
    if (depth_ == source::max_nesting && checker.formula_ == nullptr)
        checker.report_.fail("nested-too-deeply", range, source::max_nesting);
    ++depth_;
}

const Symbol* Checker::find(const Node& name) const {
    const std::string_view text = text_of(name);
    const Symbol* symbol = sees_only_globals_ ? scopes_.find_global(text) : scopes_.find(text);
    if (symbol == nullptr) return nullptr;
    // Functions are checked last, when globals that come after them are already in scope. Elsewhere
    // positions must not count: an extension may put its nodes in any order.
    const bool is_out_of_turn = sees_only_globals_ || function_ != &program_.functions.front();
    if (symbol->range.begin > name.range.caret && is_out_of_turn
        && symbol == scopes_.find_global(text) && !is_from_earlier_instalment(script_, name.range))
        return nullptr;
    if (symbol->kind == Symbol::Kind::broken) throw Abandoned{};
    return symbol;
}

Symbol& Checker::declare(const Node& name, Symbol::Kind kind) {
    const std::string_view text = text_of(name);
    // Only in backquotes can a script's own type have such a name.
    if (kind != Symbol::Kind::variable && kind != Symbol::Kind::unfinished_variable
        && built_in_type(text) != nullptr)
        report_.fail("redeclared", name_range(name), text);
    // The parser must be able to tell a cast by its name alone, so no variable may hide a type.
    const Symbol* visible = scopes_.find(text);
    const bool hides_type =
        visible != nullptr && visible->kind == Symbol::Kind::type
        && visible->range.begin < name.range.caret
        && (kind == Symbol::Kind::variable || kind == Symbol::Kind::unfinished_variable);
    const bool clashes = hides_type || (visible != nullptr && scopes_.is_in_this_block(*visible));
    const Symbol* earlier = clashes ? visible : nullptr;
    const bool replaces = earlier != nullptr && !hides_type && scopes_.is_global()
                          && is_from_earlier_instalment(script_, earlier->range);
    if (earlier != nullptr && !replaces) {
        source::Diagnostic& error = report_.error("redeclared", name_range(name), text);
        abandon(earlier->range.end != 0 ? error.note(earlier->range, "the first is here")
                                        : error.note(std::nullopt, "the host defines it"));
    }
    return scopes_.declare({kind, text, name_range(name)});
}

Value Checker::check_name(const Node& node) {
    const std::string_view name = text_of(node);
    if (formula_ != nullptr) {
        for (const auto& [bound, value] : formula_->names)
            if (bound == name) return value;
    } else if (const Symbol* symbol = find(node)) {
        if (symbol->kind == Symbol::Kind::variable) return read(node, symbol->variable);
        if (symbol->kind == Symbol::Kind::unfinished_variable) {
            if (Variable* replaced = variable_replaced_by(script_, *symbol, scopes_))
                return read(node, replaced);
            report_.fail("own-initialiser", node.range, name);
        }
        report_.fail("type-as-value", node.range, name);
    } else if (Variable* input = find_input(node)) {
        return read(node, input);
    }
    if (name == "pi") return at(node).copy(build_.constant(std::numbers::pi), Literal::floating);

    explain_unknown(node);
    if (overloads_.contains(name) || !builtins_named(name).empty())
        report_.fail("function-as-value", node.range, name);
    std::vector<std::string_view> candidates = scopes_.names(Symbol::Kind::variable);
    std::erase_if(candidates, grammar::is_fresh);
    candidates.insert(candidates.end(), environment_.input_names.begin(),
                      environment_.input_names.end());
    candidates.insert(candidates.end(), {"pi", "true", "false"});
    source::Diagnostic& error = report_.error("unknown-name", node.range, name);
    suggest(error, name, candidates);
    abandon(error);
}

Value Checker::read(const Node& name, Variable* variable) {
    if (variable->constant == nullptr && function_ != &program_.functions.front())
        variable->is_shared = true;
    return at(name).read(variable);
}

Variable* Checker::find_input(const Node& name) {
    const std::string_view text = text_of(name);
    if (const auto known = undeclared_inputs_.find(text); known != undeclared_inputs_.end())
        return known->second;
    if (!environment_.type_of_input || find_top_level_declaration(text) != nullptr) return nullptr;
    const Type* type = environment_.type_of_input(text);
    if (type == nullptr) return nullptr;

    Variable* variable = make_global(at(name).make_variable(text, *type));
    variable->is_undeclared = true;
    program_.inputs.push_back({.variable = variable, .is_declared = false});
    return undeclared_inputs_[text] = variable;
}

const Node* Checker::find_top_level_declaration(std::string_view name) {
    if (!top_level_names_) {
        top_level_names_.emplace();
        for (const Node* statement : script_.children) {
            if (statement->kind != NodeKind::declaration) continue;
            for (const Node* part : statement->children)
                if (part->kind == NodeKind::declarator || part->kind == NodeKind::struct_type)
                    top_level_names_->emplace(text_of(*part), part);
        }
    }
    const auto found = top_level_names_->find(name);
    return found == top_level_names_->end() ? nullptr : found->second;
}

// Gives up if there is more to say of this name than that it is unknown.
void Checker::explain_unknown(const Node& name) {
    const std::string_view text = text_of(name);
    if (const Node* later = find_top_level_declaration(text))
        abandon(report_.error("used-before-declaration", name.range, text)
                    .note(name_range(*later), "it is declared here"));
    if (const auto feature = grammar::missing_feature(text))
        report_.fail("unsupported-feature", name.range, *feature);
}

void Checker::suggest(source::Diagnostic& error, std::string_view name,
                      std::span<const std::string_view> candidates) {
    if (const auto spelling = grammar::native_spelling(name))
        error.help("in SASL, write " + *spelling);
    else if (const auto nearest = source::nearest(name, candidates))
        error.help("did you mean '"
                   + (source::name_length(*nearest) == nearest->size()
                          ? std::string(*nearest)
                          : lexer::spell_name(*nearest))
                   + "'?");
}

} // namespace sasl::semantic

#include "tools/prompt/entry.hpp"

#include "codegen/generate.hpp"
#include "grammar/attributes.hpp"
#include "grammar/parser.hpp"
#include "grammar/traversal.hpp"
#include "sasl/internal/compilation.hpp"
#include "sasl/internal/engines.hpp"

#include <algorithm>

namespace sasl::command::prompt {
namespace {

using grammar::Node;
using grammar::NodeKind;
using semantic::Symbol;

std::string_view name_in(const Node& node) {
    return node.get(grammar::attribute::text);
}

// On one line, and without its body.
std::string declaration_of(const Node& function, const source::Source& code) {
    const Node& last = *function.children.back();
    const bool has_body = last.kind == NodeKind::block;
    std::string text;
    for (const char byte :
         code.text({function.range.begin, has_body ? last.range.begin : function.range.end})) {
        const bool is_blank = byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
        if (!is_blank || !text.ends_with(' ')) text += is_blank ? ' ' : byte;
    }
    if (text.ends_with(' ')) text.pop_back();
    // A prototype's node ends with its last parameter, or else its name.
    if (!has_body && !text.ends_with(')')) text += function.children.size() > 1 ? ")" : "()";
    return text;
}

} // namespace

Entry::Entry(const Transcript& transcript, Definitions& definitions, const Inputs& inputs)
    : definitions_(definitions), inputs_(inputs), begin_(transcript.entry_begin()),
      code_(transcript.code()),
      state_(std::make_shared<internal::ProgramState>(transcript.typed())) {
    const Node* script = nullptr;
    internal::with_diagnostics(state_->source, [&](source::Diagnostics& diagnostics) {
        script = grammar::parse(code_, arena_, diagnostics);
    });
    std::set<std::uint32_t> current;
    for (const Definitions::Function& function : definitions.functions)
        current.insert(function.range.caret);
    for (Node* statement : script->children) {
        if (statement->range.begin >= begin_)
            statements_.push_back(statement);
        else if (statement->kind == NodeKind::function && current.contains(statement->range.caret))
            all_earlier_functions_.emplace(name_in(*statement), statement);
    }
}

Entry::~Entry() {
    if (borrowed_types_ != nullptr) definitions_.types = std::move(*borrowed_types_);
    // The program may live on for its literals, which need no copy of the transcript.
    state_->source = {"", ""};
}

bool Entry::resolve_function_name() {
    if (statements_.size() != 1 || statements_[0]->kind != NodeKind::result) return false;
    const Node& name = (*statements_[0])[0];
    if (name.kind != NodeKind::name || definitions_.variables.contains(name_in(name))) return false;
    const auto [first, last] = all_earlier_functions_.equal_range(name_in(name));
    if (first == last) return false;
    statements_.clear();
    for (auto next = first; next != last; ++next) statements_.push_back(next->second);
    all_earlier_functions_.erase(first, last);
    return true;
}

// Going by names alone finds a little too much, which does no harm.
void Entry::find_earlier_functions() {
    std::set<std::string_view> called;
    for (std::vector<Node*> pending = statements_; !pending.empty();) {
        const Node& root = *pending.back();
        pending.pop_back();
        for (const Node& node : grammar::preorder(root)) {
            mentioned_.insert(name_in(node));
            if (node.kind != NodeKind::call && node.kind != NodeKind::function) continue;
            const std::string_view name = name_in(node.kind == NodeKind::call ? node[0] : node);
            if (!called.insert(name).second) continue;
            const auto [first, last] = all_earlier_functions_.equal_range(name);
            for (auto next = first; next != last; ++next) {
                pending.push_back(next->second);
                earlier_functions_.push_back(next->second);
            }
        }
    }
    std::ranges::sort(earlier_functions_, std::greater{},
                      [](const Node* function) { return function->range.caret; });
}

void Entry::declare_earlier_names() {
    dialogue_ = {.begin = begin_};
    for (const auto& [name, earlier] : definitions_.variables) {
        auto* variable =
            program_->arena.make(semantic::Variable{.name = name,
                                                    .type = earlier.type,
                                                    .range = earlier.range,
                                                    .is_global = true,
                                                    .is_const = earlier.is_const,
                                                    .constant = earlier.constant,
                                                    .number = program_->variable_count++});
        dialogue_.earlier.push_back({Symbol::Kind::variable, name, earlier.range, variable});
        if (mentioned_.contains(name)) program_->globals.push_back(variable);
    }
    for (const auto& [name, earlier] : definitions_.type_names)
        dialogue_.earlier.push_back({Symbol::Kind::type, name, earlier.range, {}, earlier.type});
    for (const Definitions::Function& function : definitions_.functions)
        if (!function.is_prototype) dialogue_.function_names.emplace_back(function.name);
}

void Entry::check(source::Diagnostics& diagnostics) try {
    auto program = std::make_unique<semantic::Program>();
    program->types = std::move(borrowed_types_ != nullptr ? *borrowed_types_ : definitions_.types);
    borrowed_types_ = &program->types;
    program_ = std::move(program);
    declare_earlier_names();

    // The caret of the script as a whole is on the entry's last line.
    const auto end = static_cast<std::uint32_t>(code_.text().size()) - 1;
    Node script(NodeKind::script, {end, end});
    script.set(arena_, semantic::dialogue_attribute, &dialogue_);
    for (Node* statement : statements_) script.children.append(arena_, statement);
    for (Node* function : earlier_functions_) script.children.append(arena_, function);

    semantic::Environment environment;
    inputs_.declare_in(environment);
    semantic::check(script, code_, environment, *program_, diagnostics);

    // The checker has counted only the new ones.
    std::uint64_t size = 0;
    for (const semantic::Variable* global : program_->globals)
        size += vm::round_up(global->type->size, sizeof(vm::Bits));
    if (size > vm::max_type_bytes && diagnostics.empty())
        diagnostics.error("too-large", script.range, "the globals", vm::max_type_bytes >> 20U);
} catch (const source::TooManyErrors&) { // NOLINT(*-empty-catch): those so far are enough
}

// Only the checker knows whether two functions take the same types. Of two that do, it objects to
// the one that it meets second, which is the older.
bool Entry::drop_replaced_functions(const source::Diagnostics& diagnostics) {
    const std::size_t count = replaced_.size();
    for (const source::Diagnostic& diagnostic : diagnostics.list())
        if (diagnostic.id == "redeclared")
            std::erase_if(earlier_functions_, [&](const Node* function) {
                const std::uint32_t position = function->range.caret;
                return position == diagnostic.range->caret && replaced_.insert(position).second;
            });
    return replaced_.size() > count;
}

Program Entry::compile() {
    find_earlier_functions();
    source::Diagnostics found;
    for (check(found); drop_replaced_functions(found); check(found)) found = {};
    if (!found.empty()) refuse(found.list());

    state_->module = codegen::generate(*program_);
    borrowed_types_ = &state_->module.types;
    state_->engines = std::make_unique<internal::CompiledEngines>(state_->module);
    inputs_.store_in(*state_);
    return Program(state_);
}

void Entry::refuse(std::vector<source::Diagnostic> errors) {
    const auto position_of = [](const source::Diagnostic& error) {
        return error.range.value_or(source::Range{}).caret;
    };
    std::ranges::sort(errors, {}, position_of);
    for (const Node* function : earlier_functions_) {
        const auto last =
            std::ranges::find_if(errors.rbegin(), errors.rend(), [&](const auto& error) {
                return function->range.begin <= position_of(error)
                       && position_of(error) < function->range.end;
            });
        if (last != errors.rend())
            last->help("'" + std::string(name_in(*function))
                       + "' does not fit what is defined now; define it again, or what it uses");
    }
    for (const source::Diagnostic& error : errors) error_ids_.insert(error.id);
    throw CompileError(internal::make_report(state_->source, errors));
}

Awaited Entry::awaited() const {
    const auto is_function = [](const Node* node) {
        return node->kind == NodeKind::function || node->kind == NodeKind::empty;
    };
    if (!std::ranges::all_of(statements_, is_function)) return Awaited::nothing;
    const std::size_t others = error_ids_.size() - error_ids_.count("no-body");
    if (others == 0) return Awaited::body;
    // It may be a slip, which must not cost a function that works.
    return others == 1 && error_ids_.contains("unknown-function") && replaced_.empty()
               ? Awaited::unknown_function
               : Awaited::nothing;
}

void Entry::define_functions() {
    std::erase_if(definitions_.functions, [&](const Definitions::Function& function) {
        return replaced_.contains(function.range.caret);
    });
    for (const Node* node : statements_)
        if (node->kind == NodeKind::function)
            definitions_.add_function({std::string(name_in(*node)), declaration_of(*node, code_),
                                       node->range,
                                       node->children.back()->kind != NodeKind::block});
}

void Entry::define_names(std::uint32_t reached) {
    for (const semantic::Input& input : program_->inputs)
        if (!input.is_declared) definitions_.add_variable(*input.variable);

    std::set<std::uint32_t> initialised;
    for (const Node* statement : statements_)
        for (const Node* part : statement->children)
            if (part->kind == NodeKind::declarator && part->range.end <= reached)
                initialised.insert(part->range.caret);
    for (const Symbol& symbol : dialogue_.declared) {
        if (symbol.kind == Symbol::Kind::type)
            definitions_.add_type(symbol.name, *symbol.type, symbol.range);
        else if (initialised.contains(symbol.range.caret))
            definitions_.add_variable(*symbol.variable);
    }
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> Entry::successions() const {
    const vm::Module& module = state_->module;
    std::map<std::string_view, std::uint32_t> first_named;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (std::uint32_t index = 0; index < module.globals.size(); ++index) {
        const vm::Variable& global = module.globals[index];
        if (!global.is_visible_to_host()) continue;
        const auto [first, is_first] = first_named.emplace(global.name, index);
        const bool is_input =
            std::ranges::find(module.inputs, index, &vm::Input::global) != module.inputs.end();
        if (!is_first && !is_input && module.globals[first->second].type == global.type)
            pairs.emplace_back(first->second, index);
    }
    return pairs;
}

} // namespace sasl::command::prompt

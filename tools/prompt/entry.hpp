// Compiles the open entry as a small program: its own statements, the earlier functions that it
// may call, and a global for each earlier variable that any of those mention.
//
// Earlier statements are no part of it, so they cannot run again. Earlier functions are compiled
// afresh, so they use whatever their names mean now; and one that this breaks is in the way only
// of entries that call it.
#pragma once

#include "sasl/internal/given_inputs.hpp"
#include "semantic/dialogue.hpp"
#include "source/diagnostics.hpp"
#include "tools/prompt/definitions.hpp"
#include "tools/prompt/transcript.hpp"

#include <set>

namespace sasl::command::prompt {

// What new functions call that is yet to be defined, if that is all that is wrong with them.
enum class Awaited : std::uint8_t { nothing, body, unknown_function };

class Entry {
public:
    // Parses it, or throws CompileError.
    Entry(const Transcript& transcript, Definitions& definitions, const Inputs& inputs);
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry();

    [[nodiscard]] std::span<grammar::Node* const> statements() const { return statements_; }
    // If the entry is only the name of earlier functions, it comes to stand for them.
    bool resolve_function_name();

    // Throws CompileError.
    Program compile();
    // After a CompileError.
    [[nodiscard]] Awaited awaited() const;

    void define_functions();
    // Defines the types, the inputs, and the variables whose declarations end by `reached`.
    void define_names(std::uint32_t reached);

    // Each new global that takes over from one of the same name and type, as {from, to}.
    [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> successions() const;

private:
    void find_earlier_functions();
    void declare_earlier_names();
    void check(source::Diagnostics& diagnostics);
    bool drop_replaced_functions(const source::Diagnostics& diagnostics);
    [[noreturn]] void refuse(std::vector<source::Diagnostic> errors);

    Definitions& definitions_;
    const internal::GivenInputs inputs_;
    const std::uint32_t begin_;
    const source::Source code_;
    const std::shared_ptr<internal::ProgramState> state_;
    source::Arena arena_;

    std::vector<grammar::Node*> statements_;
    std::multimap<std::string_view, grammar::Node*> all_earlier_functions_;
    std::vector<grammar::Node*> earlier_functions_; // those that it may call, the latest first
    std::set<std::string_view> mentioned_;
    std::set<std::uint32_t> replaced_; // functions, by position
    std::set<std::string_view> error_ids_;

    semantic::Dialogue dialogue_;
    std::unique_ptr<semantic::Program> program_;
    vm::TypeTable* borrowed_types_ = nullptr; // where the definitions' table is for now
};

} // namespace sasl::command::prompt

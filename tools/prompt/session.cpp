#include "tools/prompt/session.hpp"

#include "sasl/command_line.hpp"
#include "sasl/internal/instance_state.hpp"
#include "tools/prompt/entry.hpp"
#include "tools/prompt/interrupts.hpp"

namespace sasl::command::prompt {
namespace {

constexpr std::uint32_t everything = std::numeric_limits<std::uint32_t>::max();

// How far the entry's own statements got: to the outermost call of the error's stack.
std::uint32_t position_reached(const RuntimeError& error) {
    const Diagnostic& diagnostic = error.diagnostics().front();
    // Then the entry's own frame did not fit, and nothing ran.
    if (diagnostic.notes.empty() && error.cause() == RuntimeError::Cause::stack_overflow) return 0;
    const auto& location =
        diagnostic.notes.empty() ? diagnostic.location : diagnostic.notes.back().location;
    return location ? location->position.offset : 0;
}

// A full heap stays full, and may leave no room even to declare the variable again.
void advise(RuntimeError& error) {
    if (error.cause() == RuntimeError::Cause::memory_limit)
        error.add_note("variables keep their memory until ':forget NAME'");
}

const vm::Type& innermost(const vm::Type& type) {
    return type.element != nullptr ? innermost(*type.element) : type;
}

// Or they would meet "cannot convert 'Point' to 'Point'" with no warning.
void note_outdated_variables(const Definitions& definitions, std::uint32_t entry_begin) {
    for (const auto& [name, variable] : definitions.variables) {
        const vm::Type& type = innermost(*variable.type);
        const auto latest = definitions.type_names.find(type.name);
        if (latest != definitions.type_names.end() && latest->second.type != &type
            && latest->second.range.begin >= entry_begin)
            write_note("'" + name + "' keeps the earlier '" + latest->first
                       + "' until it is declared again");
    }
}

} // namespace

void Session::run_entry() {
    transcript.complete_entry();
    Entry entry(transcript, definitions, inputs);
    if (entry.statements().empty()) return;
    const std::optional<Program> program = compile(entry);
    if (!program) return;

    try {
        execute(entry, *program);
    } catch (RuntimeError& error) {
        keep(entry, position_reached(error));
        advise(error);
        throw;
    } catch (...) {
        values_.release_unless(definitions.reachable_positions());
        throw;
    }
    keep(entry, everything);
}

// Functions may come in any order, so one is kept even though it calls another that is yet to be
// typed. There is then nothing to run.
std::optional<Program> Session::compile(Entry& entry) try {
    return entry.compile();
} catch (CompileError& error) {
    const Awaited awaited = entry.awaited();
    if (awaited == Awaited::nothing) throw;
    entry.define_functions();
    transcript.keep_entry();
    values_.release_unless(definitions.reachable_positions());
    if (awaited == Awaited::body) return std::nullopt;

    error.add_note("the new function is kept, and will work once that exists");
    throw;
}

void Session::execute(const Entry& entry, const Program& program) {
    std::optional<Instance> instance;
    std::optional<Values::Loan> loan;
    try {
        instance.emplace(program, options);
        internal::InstanceState& state = *instance->state();
        values_.keep_literals_of(program.state());
        state.guard(transcript.entry_begin(), [&] { loan.emplace(values_, state.context); });
    } catch (RuntimeError& error) {
        advise(error);
        // Nothing has run, so this must not look like an error that came part of the way through.
        throw Error({error.what(), error.coloured_text(), error.diagnostics()});
    }

    // So that in `int x = f();` the function still finds the value that `x` had.
    vm::Context& context = instance->state()->context;
    for (const auto& [from, to] : entry.successions())
        context.heap.copy_values(*context.module().globals[to].type, context.global(from),
                                 context.global(to));

    const internal::InstanceState::Batch keeps_interrupt(*instance->state());
    const InterruptTarget target(context.interrupt_requested);
    instance->run_as_command();
}

void Session::keep(Entry& entry, std::uint32_t reached) {
    entry.define_functions();
    entry.define_names(reached);
    values_.release_unless(definitions.reachable_positions());
    note_outdated_variables(definitions, transcript.entry_begin());
    transcript.keep_entry();
}

bool Session::forget(std::string_view name) {
    const bool was_defined = definitions.remove(name);
    values_.release_unless(definitions.reachable_positions());
    return was_defined;
}

} // namespace sasl::command::prompt

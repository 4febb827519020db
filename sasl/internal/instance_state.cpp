#include "sasl/internal/instance_state.hpp"

#include "sasl/internal/binding.hpp"
#include "sasl/internal/reports.hpp"
#include "sasl/internal/standard_output.hpp"

namespace sasl::internal {

std::shared_ptr<InstanceState>
InstanceState::create(const std::shared_ptr<const ProgramState>& program,
                      const Options& options) try {
    return std::make_shared<InstanceState>(program, options);
} catch (const vm::Fault& fault) {
    throw_runtime_error(*program, fault);
}

InstanceState::InstanceState(std::shared_ptr<const ProgramState> compiled, const Options& options)
    : program(std::move(compiled)), is_native(options.engine == Engine::native),
      counts_steps(options.max_steps || options.interruptible), threads(options.threads),
      engine(program->engines->choose(options.engine, counts_steps)),
      context(program->module, {options.max_steps, options.max_memory, options.max_stack},
              program->engines->stack_needed()),
      is_given_(module().inputs.size()), receiver_(write_output) {
    context.hosts = program->hosts.data();
    // A script takes `print` to change nothing, so the receiver is kept out of the instance.
    context.print = [this](std::string_view text) {
        const Ready was_ready_for = std::exchange(readiness.ready_for, Ready::nothing);
        is_printing_ = true;
        const auto restore = [&](void*) {
            is_printing_ = false;
            readiness.ready_for = was_ready_for;
        };
        const std::unique_ptr<void, decltype(restore)> at_exit(this, restore);
        receiver_(text);
    };
}

void InstanceState::require_not_printing() const {
    if (is_printing_)
        throw BindError("a receiver of print cannot use the instance that is printing");
}

void InstanceState::require_inputs() const {
    std::vector<lexer::Diagnostic> missing;
    for (std::size_t index = 0; index < is_given_.size() && missing.size() < lexer::max_errors;
         ++index) {
        const vm::Input& input = module().inputs[index];
        if (is_given_[index] || input.given_flag) continue;
        const vm::Variable& variable = module().globals[input.global];
        missing.push_back({"missing-input", range_of_name(variable),
                           "the input '" + lexer::abbreviate(variable.name) + "' has no value"});
        missing.back().help("give it one, or a default after its name");
    }
    if (!missing.empty()) throw InputError(make_report(program->source, missing));
}

void InstanceState::get_ready(std::uint32_t function) {
    require_not_printing();
    if (function != vm::Module::top_level) {
        set_up_globals();
        readiness.ready_for = Ready::functions;
        return;
    }
    if (readiness.depth > 0) throw BindError("a script cannot be run again while it is running");
    require_inputs();
    // A formula's `static` variables last from call to call, as a function's do.
    if (has_run_ && !module().is_formula) reset_globals();
    has_run_ = true;
    is_set_up_ = true;
    // Only a host function could start it twice at once.
    readiness.ready_for =
        module().is_formula && module().hosts.empty() ? Ready::formula : Ready::functions;
}

void InstanceState::reset_globals() {
    std::vector<bool> is_kept(module().globals.size());
    for (const vm::Input& input : module().inputs) {
        is_kept[input.global] = true;
        if (input.given_flag) is_kept[*input.given_flag] = true;
    }
    for (std::uint32_t index = 0; index < is_kept.size(); ++index) {
        const vm::Variable& variable = module().globals[index];
        if (!is_kept[index])
            guard(variable.position,
                  [&] { context.heap.reset_value(*variable.type, context.global(index)); });
    }
}

void InstanceState::run_top_level() {
    if (!module().functions[vm::Module::top_level].signature.parameters.empty())
        throw BindError("a formula cannot run without its arguments");
    detail::call(detail::Binding(shared_from_this(), vm::Module::top_level), nullptr, nullptr);
}

// The host did not ask for this run. If it fails, the next call must not find half of the globals.
void InstanceState::set_up_globals() try {
    if (!is_set_up_) run_top_level();
} catch (...) {
    is_set_up_ = false;
    readiness.ready_for = Ready::nothing;
    throw;
}

std::optional<std::size_t> InstanceState::input_at(std::uint32_t global) const {
    const auto& inputs = module().inputs;
    const auto found = std::ranges::lower_bound(inputs, global, {}, &vm::Input::global);
    if (found == inputs.end() || found->global != global) return std::nullopt;
    return found - inputs.begin();
}

const std::byte* InstanceState::read_global(std::uint32_t index) {
    require_not_printing();
    const auto input = input_at(index);
    if (!(input && is_given_[*input])) set_up_globals();
    return context.global(index);
}

void InstanceState::assign_global(std::uint32_t index, const detail::Transfer& write) {
    require_not_printing();
    const vm::Variable& variable = module().globals[index];
    const auto input = input_at(index);
    if (variable.is_const && (!input || readiness.depth > 0))
        throw BindError("'" + variable.name + "' is const");
    // Or its declaration would undo this.
    if (!input) set_up_globals();

    const std::array fields{vm::Field{"", variable.type}};
    const vm::Type layout{.kind = vm::Type::Kind::structure,
                          .holds_references = variable.type->holds_references,
                          .size = variable.type->size,
                          .fields = fields};
    guard(variable.position, [&] {
        const Scratch scratch(context, layout);
        write(scratch.slots());
        context.heap.copy_values(*variable.type, scratch.slots()[0], context.global(index));
    });
    if (!input) return;
    is_given_[*input] = true;
    if (const auto flag = module().inputs[*input].given_flag)
        vm::store(context.global(*flag), true);
}

void InstanceState::on_print(std::function<void(std::string_view)> receiver) {
    require_not_printing();
    receiver_ = receiver ? std::move(receiver) : write_output;
}

void InstanceState::guard(std::uint32_t position, const std::function<void()>& work) try {
    work();
} catch (vm::Fault& fault) {
    fault.trace.add({vm::Module::top_level, position});
    throw_runtime_error(*program, fault);
}

void InstanceState::throw_if_interrupted(std::uint32_t function) {
    if (context.interrupt_requested.load(std::memory_order_relaxed))
        guard(module().functions[function].position, [&] { context.refuel(); });
}

void InstanceState::throw_overflow(std::uint32_t function) {
    vm::Fault fault = vm::Fault::stack_overflow(context.limits().max_stack);
    if (readiness.depth == max_nested_calls)
        fault.message = "stack overflow: host functions call back more than "
                        + std::to_string(max_nested_calls) + " levels deep";
    fault.trace.add({function, module().functions[function].position});
    throw_runtime_error(*program, fault);
}

void InstanceState::throw_fault() {
    throw_runtime_error(*program, std::exchange(context.fault, {}));
}

} // namespace sasl::internal

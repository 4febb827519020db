#include "codegen/llvm/flattening.hpp"

#include "vm/routines.hpp"
#include "vm/structure.hpp"

#include <algorithm>
#include <map>

namespace sasl::codegen::native {
namespace {

using namespace vm::literals;

constexpr std::size_t most_opcodes = 20'000;
constexpr std::size_t most_variable_bytes = 16'384;
constexpr std::size_t deepest_calls = 32;

struct CannotFlatten {};

class Flattener {
public:
    explicit Flattener(const vm::Module& module) : module_(module) {}

    Flattened flatten(std::uint32_t function, const std::set<std::uint32_t>& private_globals) {
        const vm::Signature& signature = module_.functions[function].signature;
        for (const vm::Parameter& parameter : signature.parameters) add_value(*parameter.type);
        const std::uint32_t result = add_value(*signature.result);
        for (const std::uint32_t global : private_globals) make_private(global);

        if (signature.returns_in_memory()) emit({.opcode = "address"_opcode, .index = result});
        for (std::uint32_t index = 0; index < result; ++index) {
            const vm::Parameter& parameter = signature.parameters[index];
            if (parameter.direction != vm::Direction::in) throw CannotFlatten{};
            emit({.opcode = parameter.is_passed_by_address() ? "address"_opcode : "load"_opcode,
                  .scalar = parameter.type->scalar,
                  .lanes = parameter.type->lanes(),
                  .index = index});
        }
        write_in(function, 0);
        if (!signature.returns_in_memory())
            emit({.opcode = "store"_opcode, .scalar = signature.result->scalar, .index = result});
        find_lives(result);
        return std::move(flat_);
    }

private:
    std::uint32_t add_variable(const vm::Type& type, bool is_address) {
        bytes_ += is_address ? 0 : type.size;
        if (bytes_ > most_variable_bytes) throw CannotFlatten{};
        flat_.variables.push_back({&type, is_address});
        return static_cast<std::uint32_t>(flat_.variables.size() - 1);
    }

    std::uint32_t add_value(const vm::Type& type) {
        if (type.holds_references || type.size == 0) throw CannotFlatten{};
        return add_variable(type, false);
    }

    void emit(const vm::Instruction& instruction) {
        if (flat_.code.size() == most_opcodes) throw CannotFlatten{};
        flat_.code.push_back(instruction);
    }

    void make_private(std::uint32_t global) {
        const vm::Type& type = *module_.globals[global].type;
        const std::uint32_t copy = copies_[global] = add_value(type);
        if (type.is_numeric()) {
            emit({"load_global"_opcode, type.scalar, type.lanes(), {}, global});
            return emit({"store"_opcode, type.scalar, type.lanes(), {}, copy});
        }
        emit({.opcode = "address_global"_opcode, .index = global});
        emit({.opcode = "address"_opcode, .index = copy});
        emit({.opcode = "copy"_opcode, .type = &type});
    }

    void use_private_copy(vm::Instruction& access) const {
        const auto copy = copies_.find(access.index);
        if (copy == copies_.end()) return;
        access.index = copy->second;
        access.opcode = access.opcode == "load_global"_opcode    ? "load"_opcode
                        : access.opcode == "store_global"_opcode ? "store"_opcode
                                                                 : "address"_opcode;
    }

    // The arguments are on the stack, and the result is left there.
    void write_in(std::uint32_t index, std::size_t call_depth) {
        const vm::Function& function = module_.functions[index];
        if (call_depth == deepest_calls || !function.owners.empty()) throw CannotFlatten{};
        flat_.functions.insert(index);
        const auto first = static_cast<std::uint32_t>(flat_.variables.size());
        for (const vm::Variable& local : function.locals)
            add_variable(*local.type, local.is_pointer());
        const vm::Convention& convention = function.convention;
        const vm::Scalar scalar = convention.result.value_or(vm::Scalar::boolean);
        const std::uint32_t result = add_variable(vm::numeric_type(scalar), false);

        for (auto argument = static_cast<std::uint32_t>(convention.arguments.size());
             argument-- > 0;)
            emit({.opcode = "store"_opcode,
                  .scalar = convention.arguments[argument].scalar,
                  .lanes = convention.arguments[argument].lanes,
                  .index = first + argument});
        emit({"block"_opcode});
        std::uint32_t depth = 0;
        for (vm::Instruction instruction : function.code) {
            if (info_of(instruction.opcode).immediate == vm::Immediate::local)
                instruction.index += first;
            if (info_of(instruction.opcode).immediate == vm::Immediate::global)
                use_private_copy(instruction);
            if (role_of(instruction.opcode) == vm::Role::opens) ++depth;
            if (instruction.opcode == "end"_opcode) --depth;
            if (instruction.opcode == "return"_opcode) {
                if (convention.result)
                    emit({.opcode = "store"_opcode, .scalar = scalar, .index = result});
                instruction = {.opcode = "break"_opcode, .index = depth};
            }
            require_supported(instruction);
            emit(instruction);
            if (instruction.opcode == "call"_opcode) write_in(instruction.index, call_depth + 1);
        }
        flat_.code.back() = {"end"_opcode}; // in the place of the last return's break
        if (convention.result) emit({.opcode = "load"_opcode, .scalar = scalar, .index = result});
    }

    static void require_supported(const vm::Instruction& instruction) {
        const vm::Opcode opcode = instruction.opcode;
        const bool is_routine = opcode == "call_routine"_opcode
                                && static_cast<vm::Routine>(instruction.index) != "fail"_routine;
        if (is_routine || opcode == "store_global"_opcode || opcode == "append"_opcode
            || opcode == "call_host"_opcode || opcode == "absolute"_opcode
            || opcode == "relative"_opcode || opcode == "byte"_opcode)
            throw CannotFlatten{};
    }

    void find_lives(std::uint32_t result) {
        const std::size_t count = flat_.code.size();
        flat_.ends = vm::find_ends(flat_.code);
        for (std::size_t at = 0; at < count; ++at) {
            const vm::Instruction& instruction = flat_.code[at];
            if (info_of(instruction.opcode).immediate != vm::Immediate::local) continue;

            Flattened::Variable& variable = flat_.variables[instruction.index];
            if (variable.last_use == 0 && instruction.index > result) variable.first_use = at;
            // Where an address is used is not followed.
            variable.last_use = std::max(variable.last_use,
                                         instruction.opcode == "address"_opcode ? count : at + 1);
        }
        flat_.variables[result].last_use = count;
    }

    const vm::Module& module_;
    Flattened flat_;
    std::map<std::uint32_t, std::uint32_t> copies_; // the variable for each private global
    std::size_t bytes_ = 0;
};

} // namespace

std::optional<Flattened> flatten(const vm::Module& module, std::uint32_t function,
                                 const std::set<std::uint32_t>& private_globals) try {
    return Flattener(module).flatten(function, private_globals);
} catch (const CannotFlatten&) {
    return std::nullopt;
}

} // namespace sasl::codegen::native

// Opcodes to LLVM IR: what the functions of a module share.
//
// A script's `T f(...)` becomes `{T, i1} @sasl.f(ptr %context, i64 %stack, ...)`. The i1 is false
// after a run-time error, and `%stack` is how much of the stack limit is left.
#pragma once

#include "codegen/llvm/backend.hpp"
#include "codegen/llvm/ir.hpp"

#include <map>

namespace sasl::codegen::native {

// Whose memory an address points into. LLVM is told that different regions never overlap.
struct Region {
    enum class Kind : std::uint8_t { unknown, local, global, list };
    Kind kind = Kind::unknown;
    std::uint32_t global = 0;
};

class ModuleTranslator {
public:
    ModuleTranslator(const Job& job, llvm::Module& module);

    void translate_functions();
    // Adds the vm::native::Code by which the runtime reaches the functions.
    void export_code(std::string_view description);
    // For an object file, which has no JIT to tell it where the hooks are.
    void define_hooks();

    [[nodiscard]] const Job& job() const { return job_; }
    Builder& builder() { return ir_; }
    [[nodiscard]] llvm::Function* function(std::uint32_t index) const { return functions_[index]; }
    [[nodiscard]] bool makes_calls(std::uint32_t index) const { return makes_calls_[index]; }
    // Throws if the function, or the script, has now too many opcodes.
    void count_against_limits(const vm::Instruction& instruction, const vm::Function& function);
    // Its first argument is the context.
    llvm::CallInst* call_hook(std::string_view name, llvm::Type* result,
                              llvm::ArrayRef<Value*> arguments);
    llvm::GlobalVariable* make_constant(llvm::Constant* value, const llvm::Twine& name);
    Value* text(std::uint32_t index);

    // Tags an access, to script memory or to a field of the runtime's own.
    llvm::MDNode* tag(Scalar scalar, Region region);
    llvm::MDNode* tag(const std::string& field);

private:
    llvm::Function* declare(const vm::Function& source);
    llvm::Function* make_function(llvm::Type* result, llvm::ArrayRef<llvm::Type*> parameters,
                                  const llvm::Twine& name);
    llvm::Function* define_entry(std::uint32_t index);
    llvm::Function* define_stack_switch();

    const Job& job_;
    Builder ir_;
    std::vector<llvm::Function*> functions_;
    std::vector<bool> makes_calls_;
    std::vector<Value*> texts_;
    std::size_t opcodes_in_script_ = 0;
    std::size_t opcodes_in_function_ = 0;
};

} // namespace sasl::codegen::native

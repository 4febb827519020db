// LLVM's usual optimisations, and the few ways in which SASL's differ.
#pragma once

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace sasl::codegen::native {

// `level` is from 1 to 3.
void run_passes(llvm::Module& module, llvm::TargetMachine& machine, unsigned level);

} // namespace sasl::codegen::native

// An LLVM pass that takes the checks out of loops.
//
// If it can be known before an innermost loop that no index will be out of range and that steps
// will not run out, a copy without those checks runs instead, which LLVM can vectorise. Otherwise
// the original runs, and stops exactly where the interpreter would.
#pragma once

#include <llvm/IR/PassManager.h>

namespace sasl::codegen::native {

struct LoopVersioning : llvm::PassInfoMixin<LoopVersioning> {
    // The loops must be in simplified and closed form.
    static llvm::PreservedAnalyses run(llvm::Function& function,
                                       llvm::FunctionAnalysisManager& analyses);
};

} // namespace sasl::codegen::native

#include "codegen/llvm/passes.hpp"

#include "codegen/llvm/loop_versioning.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LCSSA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

namespace sasl::codegen::native {
namespace {

// This pass takes cubic time in a run of comparisons, such as checks are.
bool is_affordable(llvm::StringRef pass, llvm::Any unit) {
    constexpr std::size_t most_blocks = 300;
    const auto* function = llvm::any_cast<const llvm::Function*>(&unit);
    return pass != "ConstraintEliminationPass" || function == nullptr
           || (*function)->size() <= most_blocks;
}

// A call that was not inlined into its own function stays a call wherever that function goes.
// Otherwise each caller of a long chain of functions may inline the whole chain.
struct SettleCalls : llvm::PassInfoMixin<SettleCalls> {
    static llvm::PreservedAnalyses run(llvm::Function& function,
                                       llvm::FunctionAnalysisManager& /*analyses*/) {
        for (llvm::Instruction& instruction : llvm::instructions(function))
            if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
                if (const llvm::Function* callee = call->getCalledFunction();
                    callee != nullptr && !callee->isDeclaration())
                    call->setIsNoInline();
        return llvm::PreservedAnalyses::all();
    }
};

// After each change to a cycle of calls, LLVM works over the whole cycle again.
void keep_long_cycles_whole(llvm::Module& module) {
    constexpr std::size_t most_functions = 100;
    llvm::CallGraph graph(module);
    for (auto cycle = llvm::scc_begin(&graph); !cycle.isAtEnd(); ++cycle)
        if (cycle->size() > most_functions)
            for (const llvm::CallGraphNode* node : *cycle)
                if (llvm::Function* function = node->getFunction();
                    function != nullptr && !function->hasFnAttribute(llvm::Attribute::AlwaysInline))
                    function->addFnAttr(llvm::Attribute::NoInline);
}

} // namespace

void run_passes(llvm::Module& module, llvm::TargetMachine& machine, unsigned level) {
    keep_long_cycles_whole(module);
    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager call_graph;
    llvm::ModuleAnalysisManager modules;
    llvm::PipelineTuningOptions tuning;
    tuning.SLPVectorization = level > 1;
    // Without these callbacks, `optnone` would be ignored.
    llvm::PassInstrumentationCallbacks callbacks;
    llvm::OptNoneInstrumentation skip_large_functions(false);
    skip_large_functions.registerCallbacks(callbacks);
    callbacks.registerShouldRunOptionalPassCallback(is_affordable);

    llvm::PassBuilder passes(&machine, tuning, {}, &callbacks);
    passes.registerScalarOptimizerLateEPCallback(
        [](llvm::FunctionPassManager& pipeline, llvm::OptimizationLevel) {
            pipeline.addPass(SettleCalls());
        });
    passes.registerVectorizerStartEPCallback(
        [](llvm::FunctionPassManager& pipeline, llvm::OptimizationLevel) {
            pipeline.addPass(llvm::LoopSimplifyPass());
            pipeline.addPass(llvm::LCSSAPass());
            pipeline.addPass(LoopVersioning());
            pipeline.addPass(llvm::SimplifyCFGPass());
            pipeline.addPass(llvm::InstCombinePass());
        });
    passes.registerModuleAnalyses(modules);
    passes.registerCGSCCAnalyses(call_graph);
    passes.registerFunctionAnalyses(functions);
    passes.registerLoopAnalyses(loops);
    passes.crossRegisterProxies(loops, functions, call_graph, modules);
    const std::array levels{llvm::OptimizationLevel::O1, llvm::OptimizationLevel::O2,
                            llvm::OptimizationLevel::O3};
    passes.buildPerModuleDefaultPipeline(levels.at(level - 1)).run(module, modules);
}

} // namespace sasl::codegen::native

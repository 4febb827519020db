#include "codegen/llvm/toolchain.hpp"

#include "codegen/llvm/ir.hpp"
#include "codegen/llvm/passes.hpp"

#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <stdexcept>

namespace sasl::codegen::native {
namespace {

namespace orc = llvm::orc;

void check(llvm::Error error) {
    if (error) throw std::runtime_error(toString(std::move(error)));
}

template <class T>
T checked(llvm::Expected<T> result) {
    check(result.takeError());
    return std::forward<T>(*result);
}

orc::JITTargetMachineBuilder describe_target(const Job& job) {
    static const bool is_ready =
        !llvm::InitializeNativeTarget() && !llvm::InitializeNativeTargetAsmPrinter();
    if (!is_ready) throw std::runtime_error("LLVM does not know this processor");

    orc::JITTargetMachineBuilder target =
        job.is_for_this_processor
            ? checked(orc::JITTargetMachineBuilder::detectHost())
            : orc::JITTargetMachineBuilder(llvm::Triple(llvm::sys::getProcessTriple()));
    target.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
    // A short loop that straddles two cache lines can take twice as long.
    target.getOptions().LoopAlignment = 32;
    target.setRelocationModel(llvm::Reloc::PIC_);
    target.setCodeModel(llvm::CodeModel::Small);
    target.setCodeGenOptLevel(static_cast<llvm::CodeGenOptLevel>(job.optimisation));
    return target;
}

// What LLVM or an operation may call in the C library or in SLEEF. Nothing else is visible.
bool is_arithmetic(llvm::StringRef symbol) {
    if (symbol.starts_with("Sleef_") || symbol == "memcpy" || symbol == "memmove"
        || symbol == "memset")
        return true;
    const auto is = [&](std::string_view name) {
        return symbol == llvm::StringRef(name) || symbol == std::string(name) + 'f';
    };
    return is("fmod") || is("rint")
           || llvm::any_of(vm::operation_table,
                           [&](const vm::OperationInfo& info) { return is(info.name); });
}

std::string generate(llvm::Module& module, llvm::TargetMachine& machine, Format format) {
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream output(bytes);
    if (format == Format::ir) {
        module.print(output, nullptr);
    } else {
        llvm::legacy::PassManager passes;
        const auto kind = format == Format::object ? llvm::CodeGenFileType::ObjectFile
                                                   : llvm::CodeGenFileType::AssemblyFile;
        if (machine.addPassesToEmitFile(passes, output, nullptr, kind))
            throw std::runtime_error("LLVM cannot write code for this processor");
        passes.run(module);
    }
    return std::string(bytes);
}

// Moves the functions that were too large to optimise into a module of their own, if there are any.
std::unique_ptr<llvm::Module> split_off_large_functions(llvm::Module& module) {
    constexpr unsigned most_instructions = 5000;
    llvm::SmallPtrSet<const llvm::GlobalValue*, 4> large;
    for (const llvm::Function& function : module)
        if (function.hasOptNone() && function.getInstructionCount() > most_instructions)
            large.insert(&function);
    if (large.empty()) return nullptr;

    for (llvm::GlobalValue& value : module.global_values()) {
        value.setLinkage(llvm::GlobalValue::ExternalLinkage);
        value.setDSOLocal(false);
    }
    llvm::ValueToValueMapTy copies;
    std::unique_ptr<llvm::Module> other = llvm::CloneModule(
        module, copies, [&](const llvm::GlobalValue* value) { return large.contains(value); });
    for (llvm::Function& function : module)
        if (large.contains(&function)) function.deleteBody();
    return other;
}

} // namespace

struct Toolchain::Parts {
    explicit Parts(const Job& job)
        : target(describe_target(job)), machine(checked(target.createTargetMachine())) {
        module.setDataLayout(machine->createDataLayout());
#if LLVM_VERSION_MAJOR >= 21
        module.setTargetTriple(machine->getTargetTriple());
#else
        module.setTargetTriple(machine->getTargetTriple().str());
#endif
    }

    orc::JITTargetMachineBuilder target;
    std::unique_ptr<llvm::TargetMachine> machine;
    llvm::LLVMContext context;
    llvm::Module module{"sasl", context};
};

Toolchain::Toolchain(const Job& job) : job_(job), parts_(std::make_unique<Parts>(job)) {}

Toolchain::~Toolchain() = default;

llvm::Module& Toolchain::module() {
    return parts_->module;
}

// The `finz` and `cinz` functions give a lane the same result whatever the other lanes hold.
VectorLibrary Toolchain::vector_library() const {
    if (!parts_->machine->getTargetTriple().isX86()) return {16, "Sleef_finz_", "advsimd"};
    const llvm::StringRef features = parts_->machine->getTargetFeatureString();
    if (features.contains("+avx512f")) return {64, "Sleef_finz_", "avx512f"};
    if (features.contains("+avx2") && features.contains("+fma")) return {32, "Sleef_finz_", "avx2"};
    return {16, "Sleef_cinz_", "sse2"};
}

void Toolchain::optimise() {
    for (llvm::Function& function : module())
        if (!function.isDeclaration()) llvm::EliminateUnreachableBlocks(function);
    std::string problems;
    llvm::raw_string_ostream report(problems);
    if (llvm::verifyModule(module(), &report)) throw std::runtime_error("invalid IR: " + problems);
    if (job_.optimisation > 0) run_passes(module(), *parts_->machine, job_.optimisation);
}

std::string Toolchain::write(Format format) {
    return generate(module(), *parts_->machine, format);
}

Loaded Toolchain::load(const char* symbol) {
    const std::shared_ptr<orc::LLJIT> jit =
        checked(orc::LLJITBuilder()
                    .setJITTargetMachineBuilder(parts_->target)
                    .setLinkProcessSymbolsByDefault(false)
                    .setPlatformSetUp(orc::setUpInactivePlatform)
                    .create());
    orc::JITDylib& library = jit->getMainJITDylib();
    orc::SymbolMap hooks;
    for (const auto& [name, address] : job_.hooks)
        hooks[jit->mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address),
                                             llvm::JITSymbolFlags::Exported};
    check(library.define(orc::absoluteSymbols(std::move(hooks))));
    for (const char* file : {SASL_SLEEF_LIBRARY, "libm.so.6"})
        library.addGenerator(checked(orc::DynamicLibrarySearchGenerator::Load(
            file, '\0', [](const orc::SymbolStringPtr& name) { return is_arithmetic(*name); })));

    const auto add = [&](llvm::Module& part) {
        check(jit->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(
            generate(part, *parts_->machine, Format::object))));
    };
    const std::unique_ptr<llvm::Module> large = split_off_large_functions(module());
    add(module());
    // Only the simplest of LLVM's register allocators takes linear time.
    parts_->machine->setOptLevel(llvm::CodeGenOptLevel::None);
    if (large) add(*large);
    return {jit, checked(jit->lookup(symbol)).toPtr<const void*>()};
}

} // namespace sasl::codegen::native

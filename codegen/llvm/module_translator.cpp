#include "codegen/llvm/module_translator.hpp"

#include "codegen/llvm/function_translator.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace sasl::codegen::native {
namespace {

using llvm::Attribute;

// LLVM takes some kilobytes for each opcode, and ends the process if it cannot have them.
constexpr std::size_t max_functions = 20'000;
constexpr std::size_t max_opcodes_in_script = 1'000'000;
constexpr std::size_t max_opcodes_in_function = 500'000;

[[noreturn]] void refuse(const std::string& whole, const char* parts, std::size_t limit) {
    throw std::runtime_error(whole + " has more " + parts + " than the limit of "
                             + std::to_string(limit) + " for native code; it can run on the VM");
}

// LLVM's optimiser takes more than linear time in the size of a function, in its loops, and in the
// variables that each way out must release.
void limit_optimisation(llvm::Function& function, const vm::Function& source, bool runs_once) {
    constexpr std::size_t most_opcodes = 10'000;
    constexpr std::size_t most_opcodes_to_run_once = 500;
    constexpr std::size_t most_owners = 256;
    constexpr std::ptrdiff_t most_loops_to_unroll = 64;
    const auto loops = std::ranges::count(source.code, "loop"_opcode, &vm::Instruction::opcode);
    if (source.code.size() > (runs_once && loops == 0 ? most_opcodes_to_run_once : most_opcodes)
        || source.owners.size() > most_owners) {
        function.addFnAttr(Attribute::OptimizeNone);
        function.addFnAttr(Attribute::NoInline);
    } else if (loops > most_loops_to_unroll) {
        function.addFnAttr(Attribute::OptimizeForSize);
    }
}

// LLVM never inlines a function into itself. For a short one, doing so once saves most calls.
void unroll_recursion(llvm::Function& function, const vm::Function& source) {
    constexpr std::size_t most_opcodes = 100;
    constexpr std::size_t most_bytes = 256;
    if (source.code.size() > most_opcodes || source.locals_size > most_bytes) return;
    std::vector<llvm::CallInst*> calls;
    for (llvm::User* user : function.users())
        if (auto* call = llvm::dyn_cast<llvm::CallInst>(user);
            call != nullptr && call->getFunction() == &function)
            calls.push_back(call);
    if (calls.empty() || calls.size() > 2) return;
    llvm::ValueToValueMapTy copies;
    llvm::Function* inner = llvm::CloneFunction(&function, copies);
    inner->setLinkage(llvm::GlobalValue::InternalLinkage);
    inner->addFnAttr(Attribute::AlwaysInline);
    for (llvm::CallInst* call : calls) call->setCalledFunction(inner);
}

} // namespace

ModuleTranslator::ModuleTranslator(const Job& job, llvm::Module& module)
    : job_(job), ir_(module), texts_(job.module.texts.size()) {}

llvm::Function* ModuleTranslator::make_function(llvm::Type* result,
                                                llvm::ArrayRef<llvm::Type*> parameters,
                                                const llvm::Twine& name) {
    auto* function = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                            llvm::Function::ExternalLinkage, name, ir_.module());
    function->setDoesNotThrow();
    ir_.SetInsertPoint(BasicBlock::Create(ir_.getContext(), "entry", function));
    return function;
}

llvm::Function* ModuleTranslator::declare(const vm::Function& source) {
    const vm::Convention& convention = source.convention;
    llvm::SmallVector<llvm::Type*> parameters{ir_.getPtrTy(), ir_.getInt64Ty()};
    for (const vm::Argument& argument : convention.arguments)
        parameters.append(argument.lanes, ir_.type_of(argument.scalar));
    llvm::Type* result = ir_.getInt1Ty();
    if (convention.result) result = llvm::StructType::get(ir_.type_of(*convention.result), result);

    const bool is_top_level = &source == job_.module.functions.data();
    llvm::Function* function =
        make_function(result, parameters, is_top_level ? "sasl" : "sasl." + source.signature.name);
    function->getArg(0)->setName("context");
    function->getArg(1)->setName("stack");
    return function;
}

void ModuleTranslator::count_against_limits(const vm::Instruction& instruction,
                                            const vm::Function& function) {
    const std::size_t count = std::max<std::size_t>(instruction.lanes, 1);
    opcodes_in_function_ += count;
    opcodes_in_script_ += count;
    if (opcodes_in_function_ > max_opcodes_in_function)
        refuse("'" + function.signature.name + "'", "opcodes", max_opcodes_in_function);
    if (opcodes_in_script_ > max_opcodes_in_script)
        refuse("the script", "opcodes", max_opcodes_in_script);
}

void ModuleTranslator::translate_functions() {
    if (job_.module.functions.size() > max_functions + 1) // the top level is one
        refuse("the script", "functions", max_functions);
    for (const vm::Function& source : job_.module.functions) {
        functions_.push_back(declare(source));
        makes_calls_.push_back(
            std::ranges::find(source.code, "call"_opcode, &vm::Instruction::opcode)
            != source.code.end());
    }
    for (std::uint32_t index = 0; index < functions_.size(); ++index) {
        const vm::Function& source = job_.module.functions[index];
        opcodes_in_function_ = 0;
        FunctionTranslator(*this, index).translate();
        limit_optimisation(*functions_[index], source,
                           index == vm::Module::top_level && !job_.module.is_formula);
        if (job_.optimisation > 1 && !functions_[index]->hasOptNone())
            unroll_recursion(*functions_[index], source);
    }
}

llvm::CallInst* ModuleTranslator::call_hook(std::string_view name, llvm::Type* result,
                                            llvm::ArrayRef<Value*> arguments) {
    llvm::SmallVector<llvm::Type*> parameters;
    for (const Value* argument : arguments) parameters.push_back(argument->getType());
    auto* type = llvm::FunctionType::get(result, parameters, false);
    auto* hook = llvm::cast<llvm::Function>(
        ir_.module().getOrInsertFunction("saslrt." + std::string(name), type).getCallee());
    hook->setDoesNotThrow();
    if (name == "raise" || name == "trace" || name == "refuel") hook->addFnAttr(Attribute::Cold);
    // These write nothing that generated code goes on to read.
    if (hook->hasFnAttribute(Attribute::Cold) || name == "replace")
        hook->setMemoryEffects(llvm::MemoryEffects::readOnly()
                               | llvm::MemoryEffects::inaccessibleMemOnly());
    if (name == "refuel") hook->setOnlyAccessesInaccessibleMemory();
    return ir_.CreateCall(hook, arguments);
}

llvm::GlobalVariable* ModuleTranslator::make_constant(llvm::Constant* value,
                                                      const llvm::Twine& name) {
    return new llvm::GlobalVariable(ir_.module(), value->getType(), true,
                                    llvm::GlobalValue::PrivateLinkage, value, name);
}

// An immortal vm::Object, as far as anything reads it.
Value* ModuleTranslator::text(std::uint32_t index) {
    static_assert(offsetof(vm::Object, size) == 8 && offsetof(vm::Object, data) == 16
                  && offsetof(vm::Object, element) == 24);
    if (texts_[index] != nullptr) return texts_[index];
    const std::string_view bytes = job_.module.texts[index].object()->text();
    llvm::Constant* data =
        make_constant(llvm::ConstantDataArray::getString(ir_.getContext(), bytes), "bytes");
    return texts_[index] = make_constant(
               llvm::ConstantStruct::getAnon(
                   {ir_.getInt64(0), ir_.getInt32(static_cast<std::uint32_t>(bytes.size())),
                    ir_.getInt32(0), data, llvm::ConstantPointerNull::get(ir_.getPtrTy())}),
               "text");
}

llvm::MDNode* ModuleTranslator::tag(Scalar scalar, Region region) {
    llvm::MDBuilder metadata(ir_.getContext());
    llvm::MDNode* type =
        metadata.createTBAAScalarTypeNode(name_of(scalar), metadata.createTBAARoot("sasl"));
    if (region.kind == Region::Kind::local) type = metadata.createTBAAScalarTypeNode("local", type);
    if (region.kind == Region::Kind::list)
        type = metadata.createTBAAScalarTypeNode("list element", type);
    if (region.kind == Region::Kind::global)
        type = metadata.createTBAAScalarTypeNode("global " + std::to_string(region.global), type);
    return metadata.createTBAAStructTagNode(type, type, 0);
}

llvm::MDNode* ModuleTranslator::tag(const std::string& field) {
    llvm::MDBuilder metadata(ir_.getContext());
    llvm::MDNode* type = metadata.createTBAAScalarTypeNode(field, metadata.createTBAARoot("sasl"));
    return metadata.createTBAAStructTagNode(type, type, 0);
}

// Takes a function's arguments from a frame, as the interpreter would.
llvm::Function* ModuleTranslator::define_entry(std::uint32_t index) {
    const vm::Convention& convention = job_.module.functions[index].convention;
    llvm::Function* entry = make_function(ir_.getInt1Ty(), {ir_.getPtrTy(), ir_.getPtrTy()},
                                          functions_[index]->getName() + ".entry");
    entry->addRetAttr(Attribute::ZExt);
    Value* context = entry->getArg(0);
    Value* frame = entry->getArg(1);
    Value* first = ir_.offset(frame, vm::Context::frame_header);
    Value* stack_end =
        ir_.CreateLoad(ir_.getPtrTy(), ir_.offset(context, offsetof(vm::Registers, stack_end)));

    llvm::SmallVector<Value*> arguments{context,
                                        ir_.CreatePtrDiff(ir_.getInt8Ty(), stack_end, frame)};
    for (const auto [scalar, lanes, offset] : convention.arguments)
        for (unsigned lane = 0; lane < lanes; ++lane)
            arguments.push_back(
                ir_.from_stored(ir_.CreateLoad(ir_.stored_type_of(scalar),
                                               ir_.offset(first, offset + lane * size_of(scalar))),
                                scalar));
    llvm::CallInst* call = ir_.CreateCall(functions_[index], arguments);
    call->setIsNoInline(); // or all code would be compiled twice
    if (convention.result) ir_.CreateStore(ir_.to_stored(ir_.CreateExtractValue(call, 0)), first);
    ir_.CreateRet(convention.result ? ir_.CreateExtractValue(call, 1) : call);
    return entry;
}

// LLVM can set the stack pointer on every processor that it knows, so this needs no assembly.
llvm::Function* ModuleTranslator::define_stack_switch() {
    llvm::Type* pointer = ir_.getPtrTy();
    llvm::Function* function =
        make_function(ir_.getVoidTy(), {pointer, pointer, pointer}, "saslrt.on_stack");
    function->addFnAttr(Attribute::OptimizeNone);
    function->addFnAttr(Attribute::NoInline);
    // With an allocation of unknown size, its own values are found through the frame pointer.
    ir_.CreateAlloca(ir_.getInt8Ty(),
                     ir_.CreateZExt(ir_.CreateIsNull(function->getArg(2)), ir_.getInt64Ty()));
    Value* own_stack = ir_.CreateStackSave();
    ir_.CreateStackRestore(function->getArg(2));
    ir_.CreateCall(llvm::FunctionType::get(ir_.getVoidTy(), {pointer}, false), function->getArg(0),
                   {function->getArg(1)});
    ir_.CreateStackRestore(own_stack);
    ir_.CreateRetVoid();
    return function;
}

void ModuleTranslator::export_code(std::string_view description) {
    std::vector<llvm::Constant*> entries;
    for (std::uint32_t index = 0; index < functions_.size(); ++index)
        entries.push_back(define_entry(index));
    auto* table =
        llvm::ConstantArray::get(llvm::ArrayType::get(ir_.getPtrTy(), entries.size()), entries);
    llvm::Constant* code = llvm::ConstantStruct::getAnon(
        {make_constant(table, "entries"), define_stack_switch(),
         make_constant(llvm::ConstantDataArray::getString(ir_.getContext(), description),
                       "description"),
         ir_.getInt64(description.size())});
    make_constant(code, vm::native::code_symbol)->setLinkage(llvm::GlobalValue::ExternalLinkage);
    for (llvm::Function& function : ir_.module())
        if (!function.isDeclaration()) function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

void ModuleTranslator::define_hooks() {
    const llvm::FunctionCallee find = ir_.module().getOrInsertFunction(
        vm::native::hook_finder_symbol, ir_.getPtrTy(), ir_.getInt64Ty());
    for (std::size_t index = 0; index < job_.hooks.size(); ++index) {
        llvm::Function* hook = ir_.module().getFunction(job_.hooks[index].name);
        if (hook == nullptr) continue;
        hook->setLinkage(llvm::GlobalValue::InternalLinkage);
        hook->addFnAttr(Attribute::NoInline);
        ir_.SetInsertPoint(BasicBlock::Create(ir_.getContext(), "entry", hook));
        const llvm::SmallVector<Value*> arguments(llvm::make_pointer_range(hook->args()));
        Value* result = ir_.CreateCall(hook->getFunctionType(),
                                       ir_.CreateCall(find, {ir_.getInt64(index)}), arguments);
        hook->getReturnType()->isVoidTy() ? ir_.CreateRetVoid() : ir_.CreateRet(result);
    }
}

} // namespace sasl::codegen::native

#include "sasl/compiling/engines.hpp"

#include <dlfcn.h>

#include <limits>

namespace sasl::internal {
namespace {

using codegen::native::Backend;

// It is found as any shared library is, and the targets that link SASL say where to look.
const Backend& backend() {
    static const Backend& loaded = []() -> const Backend& {
        if (!has_native_engine)
            throw Error("native code needs the LLVM back end, and this SASL was built without it "
                        "(SASL_LLVM=OFF)");
        void* library = dlopen("libsasl-llvm-" SASL_VERSION ".so", RTLD_NOW | RTLD_LOCAL);
        void* symbol =
            library != nullptr ? dlsym(library, codegen::native::backend_symbol) : nullptr;
        if (symbol == nullptr) {
            const std::string why = dlerror(); // NOLINT(concurrency-mt-unsafe): it is per thread
            throw Error("native code needs the LLVM back end, which did not load: " + why);
        }
        return *static_cast<const Backend*>(symbol);
    }();
    return loaded;
}

// `exit` destroys LLVM's static objects before those that the host made earlier, whose destructors
// may still run scripts. From then on they get the VM, which gives the same results.
std::atomic<bool> is_llvm_gone = false;

struct ExitWatch {
    ~ExitWatch() { is_llvm_gone = true; }
};

template <auto work>
void use_backend(auto&&... arguments) {
    const detail::StandardFloats floats;
    const std::string failure = (backend().*work)(arguments...);
    // LLVM makes such objects as it first does this work. What is made later is destroyed sooner.
    static const ExitWatch watch;
    if (!failure.empty()) throw Error("the LLVM back end failed: " + failure);
}

} // namespace

codegen::native::Job CompiledEngines::job(bool counts_steps) const {
    return {.module = module_,
            .frames = frames(),
            .hooks = vm::native::hooks(),
            .may_recur = stack_needed() == std::numeric_limits<std::size_t>::max(),
            .counts_steps = counts_steps};
}

const vm::Engine& CompiledEngines::choose(Engine engine, bool counts_steps) {
    if (engine == Engine::vm || is_llvm_gone) return interpreter_;
    const std::scoped_lock lock(mutex_);
    if (engine == Engine::plain) return plain_ ? *plain_ : plain_.emplace(module_, frames());
    Native& native = native_[counts_steps ? 1 : 0];
    if (!native.engine) {
        use_backend<&Backend::load>(job(counts_steps), native.code);
        native.engine.emplace(*static_cast<const vm::native::Code*>(native.code.symbol), frames(),
                              module_.opcode_count());
    }
    return *native.engine;
}

Kernel CompiledEngines::kernel(std::uint32_t function, std::vector<bool> is_uniform,
                               bool counts_steps, bool streams,
                               const std::set<std::uint32_t>& private_globals) {
    if (is_llvm_gone) return {};
    const std::scoped_lock lock(mutex_);
    std::pair key(
        codegen::native::KernelJob{function, std::move(is_uniform), streams, private_globals},
        counts_steps);
    auto found = kernels_.find(key);
    if (found == kernels_.end()) {
        codegen::native::Loaded loaded;
        use_backend<&Backend::load_kernel>(job(counts_steps), key.first, loaded);
        found = kernels_.emplace(std::move(key), std::move(loaded)).first;
    }
    const codegen::native::Loaded& loaded = found->second;
    return {std::bit_cast<vm::native::Kernel>(loaded.symbol), loaded.width, loaded.stack_needed};
}

std::string CompiledEngines::write(codegen::native::Format format, const Options& options,
                                   const NativeOptions& native,
                                   std::string_view description) const {
    if (native.optimisation > 3) throw BindError("the levels of optimisation are 0 to 3");
    codegen::native::Job wanted = job(options.max_steps.has_value());
    wanted.optimisation = native.optimisation;
    wanted.is_for_this_processor = native.is_for_this_processor;
    std::string output;
    use_backend<&Backend::write>(wanted, format, description, output);
    return output;
}

std::filesystem::path library_directory() {
    Dl_info library{};
    dladdr(&backend(), &library);
    return std::filesystem::absolute(library.dli_fname).parent_path();
}

} // namespace sasl::internal

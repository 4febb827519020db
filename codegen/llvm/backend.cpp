// The back end's one exported symbol.
#include "codegen/llvm/kernel_translator.hpp"
#include "codegen/llvm/module_translator.hpp"
#include "codegen/llvm/toolchain.hpp"

namespace sasl::codegen::native {
namespace {

std::string failure_of(const auto& work) try {
    work();
    return "";
} catch (const std::exception& error) {
    return error.what();
}

std::string write(const Job& job, Format format, std::string_view description,
                  std::string& output) {
    return failure_of([&] {
        Toolchain toolchain(job);
        ModuleTranslator translator(job, toolchain.module());
        translator.translate_functions();
        if (format == Format::object) translator.export_code(description);
        toolchain.optimise();
        if (format == Format::object) translator.define_hooks();
        output = toolchain.write(format);
    });
}

std::string load(const Job& job, Loaded& loaded) {
    return failure_of([&] {
        Toolchain toolchain(job);
        toolchain.module().getContext().setDiscardValueNames(true);
        ModuleTranslator translator(job, toolchain.module());
        translator.translate_functions();
        translator.export_code("");
        toolchain.optimise();
        loaded = toolchain.load(vm::native::code_symbol);
    });
}

std::string load_kernel(const Job& job, const KernelJob& kernel, Loaded& loaded) {
    return failure_of([&] {
        Toolchain toolchain(job);
        const std::optional<Flattened> flat =
            flatten(job.module, kernel.function, kernel.private_globals);
        if (!flat) return;
        const std::size_t width =
            translate_kernel(job, kernel, *flat, toolchain.module(), toolchain.vector_library());
        if (width == 0) return;
        toolchain.optimise();

        loaded = toolchain.load(vm::native::kernel_symbol);
        loaded.width = width;
        for (const std::uint32_t function : flat->functions)
            loaded.stack_needed += job.frames[function].extent;
    });
}

} // namespace

extern "C"
    [[gnu::visibility("default")]] const Backend sasl_llvm_backend{&write, &load, &load_kernel};

} // namespace sasl::codegen::native

// `sasl build`: native code, linked with the runtime by the system's C++ compiler.
#include "sasl/command/assignments.hpp"
#include "sasl/command/commands.hpp"
#include "sasl/command/files.hpp"
#include "sasl/command/staging.hpp"
#include "sasl/internal/engines.hpp"
#include "sasl/standalone/c_interface.hpp"
#include "sasl/standalone/description.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

namespace sasl::command {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// No shell reads the words, so a file's name is only ever a name.
void run_tool(Words words) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    // Ctrl-C must reach the tool, though the staging folder's sweeper has blocked it here.
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], nullptr, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (error != 0)
        throw Error("building needs '" + words[0]
                    + "', which did not start: " + std::generic_category().message(error));
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0)
        throw Error("'" + words[0] + "' failed");
}

std::string compile_object(const Program& program, const Script& script, const Options& options,
                           const NativeOptions& native) {
    const internal::CompiledEngines& engines = internal::engines_of(program);
    standalone::Description description{options,
                                        {engines.frames().begin(), engines.frames().end()},
                                        engines.stack_needed(),
                                        program.state()->module.opcode_count(),
                                        {}};
    std::ranges::copy_if(script.arguments, std::back_inserter(description.assignments),
                         is_assignment);
    return internal::write_native(job_for(program, options, native),
                                  codegen::native::Format::object,
                                  standalone::serialise(*program.state(), description));
}

void link(const Staging& staging, std::string_view c_source, const Words& options) {
    Words words{"c++",
                "-o",
                staging.file("output"),
                "-O2",
                "-fPIC",
                "-x",
                "c",
                staging.write("glue.c", c_source),
                "-x",
                "none",
                staging.file("script.o"),
                "-Wl,--start-group"};
    for (const char* library : {SASL_RUNTIME_LIBRARIES})
        words.push_back(internal::library_directory() / library);
    words.emplace_back("-Wl,--end-group");
    words.insert(words.end(), options.begin(), options.end());
    run_tool(std::move(words));
}

void build_executable(const Staging& staging) {
    link(staging,
         "int saslrt_main(int, char**);\nint main(int count, char** words) { return "
         "saslrt_main(count, words); }\n",
         {"-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections", "-s"});
    staging.publish("output");
}

// Only the header's functions are visible, so any number of scripts can be in one program.
void build_library(const Staging& staging, const Program& program, const fs::path& output) {
    std::string name = output.stem();
    if (name.starts_with("lib") && name.size() > 3 && output.extension() == ".so") name.erase(0, 3);
    const standalone::CInterface interface =
        standalone::make_c_interface(program.state()->module, name);
    staging.write("header.h", interface.header);
    const std::string source = "#include \"header.h\"\n" + interface.wrappers;

    const bool is_shared = output.extension() == ".so";
    std::string symbols;
    for (const std::string& symbol : interface.exported)
        symbols += symbol + (is_shared ? ";\n" : "\n");
    if (is_shared) {
        const fs::path versions =
            staging.write("symbols", "{ global:\n" + symbols + "local: *; };\n");
        link(
            staging, source,
            {"-shared", "-Xlinker", "--version-script", "-Xlinker", versions, "-Wl,--gc-sections"});
    } else {
        link(staging, source, {"-r", "-nostdlib", "-Wl,--force-group-allocation"});
        run_tool({"objcopy", "--keep-global-symbols", staging.write("symbols", symbols),
                  staging.file("output")});
    }

    // Publishing must not stop half way, nor replace what someone wrote by hand.
    const fs::path header = fs::path(output).replace_extension(".h");
    const std::string_view first_line =
        std::string_view(interface.header).substr(0, interface.header.find('.'));
    if (fs::exists(header) && !InputFile(header).read_up_to(0).starts_with(first_line))
        throw Error("'" + header.string()
                    + "' exists and was not generated by sasl, so it is left as it is");
    staging.publish("header.h", header);
    staging.publish("output");
}

} // namespace

codegen::native::Job job_for(const Program& program, const Options& options,
                             const NativeOptions& native) {
    codegen::native::Job job = internal::engines_of(program).job(options.max_steps.has_value());
    job.optimisation = native.optimisation;
    job.is_for_this_processor = native.cpu == "native";
    return job;
}

int build_script(const Script& script, const fs::path& output, const Options& options,
                 const NativeOptions& native) {
    const Program program = script.compile();
    script.require_other_than(output);
    if (output.extension() == ".a") throw Error("a library's name ends in .o or .so, not .a");
    static_cast<void>(
        Instance(program, {.max_memory = options.max_memory})); // checks the inputs' values

    if (script.inputs_file)
        throw Error("a build cannot keep the values of --inputs; give name=value");

    const Staging staging(output);
    staging.write("script.o", compile_object(program, script, options, native));
    if (output.extension() == ".o" || output.extension() == ".so")
        build_library(staging, program, output);
    else
        build_executable(staging);
    return 0;
}

} // namespace sasl::command

#include "sasl/command/script.hpp"

#include "sasl/command/assignments.hpp"
#include "sasl/command/files.hpp"
#include "sasl/toml.hpp"

#include <algorithm>
#include <iterator>

namespace sasl::command {
namespace {

bool names_file(const Script& script) {
    return !script.expression && !script.arguments.empty() && !is_assignment(script.arguments[0]);
}

std::string path_of(const Script& script) {
    return names_file(script) ? script.arguments[0] : "-";
}

std::string name_for_messages(const std::string& path) {
    return path == "-" ? "<stdin>" : path;
}

std::span<const std::string> assignments_of(const Script& script) {
    return std::span(script.arguments).subspan(names_file(script) ? 1 : 0);
}

Inputs read_inputs_file(const Script& script) {
    if (!script.inputs_file) return {};
    const std::string& path = *script.inputs_file;
    if (path == "-" && !script.expression && path_of(script) == "-")
        throw InputError("the script and its inputs cannot both come from standard input");
    return read_toml(read_file(path, lexer::max_source_bytes), name_for_messages(path));
}

} // namespace

lexer::Source Script::read() const {
    if (expression) return {"<command line>", *expression};
    const std::string path = path_of(*this);
    return {name_for_messages(path), read_file(path, lexer::max_source_bytes)};
}

Inputs Script::inputs() const {
    Inputs assigned = read_assignments(assignments_of(*this));
    Inputs all = read_inputs_file(*this);
    std::ranges::move(assigned, std::back_inserter(all));
    return all;
}

Program Script::compile() const {
    const CompileOptions options{inputs()};
    const lexer::Source source = read();
    Program program = Compiler().compile(source.text(), source.name(), options);
    require_all_used(std::span(options.inputs).last(assignments_of(*this).size()), program);
    if (inputs_file) refuse_near_misses(options.inputs, program);
    return program;
}

void Script::check() const {
    const Program program = compile();
    // Values meet their types when an instance takes them.
    if (inputs_file || !assignments_of(*this).empty()) static_cast<void>(Instance(program));
}

} // namespace sasl::command

#include "sasl/command/script.hpp"

#include "sasl/command/assignments.hpp"
#include "sasl/command/files.hpp"

namespace sasl::command {
namespace {

bool names_file(const Script& script) {
    return !script.expression && !script.arguments.empty() && !is_assignment(script.arguments[0]);
}

} // namespace

lexer::Source Script::read() const {
    if (expression) return {"<command line>", *expression};
    const std::string path = names_file(*this) ? arguments[0] : "-";
    return {path == "-" ? "<stdin>" : path, read_file(path, lexer::max_source_bytes)};
}

Inputs Script::inputs() const {
    return read_assignments(std::span(arguments).subspan(names_file(*this) ? 1 : 0));
}

Program Script::compile() const {
    const CompileOptions options{inputs()};
    const lexer::Source source = read();
    Program program = Compiler().compile(source.text(), source.name(), options);
    require_all_used(options.inputs, program);
    return program;
}

} // namespace sasl::command

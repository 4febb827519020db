// `sasl emit STAGE`
#include "lexer/token_listing.hpp"
#include "lexer/tokenizer.hpp"
#include "sasl/internal/compilation.hpp"
#include "sasl/internal/engines.hpp"
#include "sasl/standalone/console.hpp"
#include "sasl/syntax_tree.hpp"
#include "source/render.hpp"
#include "tools/commands.hpp"
#include "vm/disassembler.hpp"
#include "vm/interpreter/step_listing.hpp"

namespace sasl::command {
namespace {

std::string list_tokens(const source::Source& source) {
    lexer::Tokens tokens;
    internal::with_diagnostics(source, [&](source::Diagnostics& diagnostics) {
        tokens = lexer::tokenize(source, diagnostics, lexer::Skipped::keep);
    });
    return lexer::list_tokens(source, tokens);
}

SyntaxTree tree_of(const source::Source& source) {
    return SyntaxTree(source.text(), source.name());
}

} // namespace

std::string list_opcodes(const internal::ProgramState& program) {
    const source::LineIndex lines(program.source);
    return disassemble(program.module, [&](std::uint32_t position) {
        const std::uint32_t line = lines.line_of(position);
        std::string_view text = program.source.text(lines.range_of_line(line));
        constexpr std::size_t deepest_indentation = 200;
        text.remove_prefix(
            std::min(text.substr(0, deepest_indentation).find_first_not_of(" \t"), text.size()));
        return std::to_string(line) + ": " + source::printable(source::abbreviate(text));
    });
}

int emit_stage(const Script& script, const std::string& stage, const Options& options,
               const NativeOptions& native) {
    using codegen::native::Format;
    if (stage == "tokens")
        write_output(list_tokens(script.read()));
    else if (stage == "ast")
        write_output(list_tree(tree_of(script.read()).root()));
    else if (stage == "ops")
        write_output(list_opcodes(*script.compile().state()));
    else if (stage == "steps")
        write_output(vm::interpreter::list_steps(script.compile().state()->module));
    else
        write_output(internal::write_native(job_for(script.compile(), options, native),
                                            stage == "llvm" ? Format::ir : Format::assembly));
    return 0;
}

int draw_stage(const Script& script, const std::string& stage) {
    if (stage != "ast") throw InputError("--format dot is only for 'emit ast'");
    write_output(draw_tree(tree_of(script.read()).root()));
    return 0;
}

} // namespace sasl::command

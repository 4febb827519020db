#include "tools/prompt/transcript.hpp"

#include "grammar/operators.hpp"
#include "grammar/parser.hpp"
#include "lexer/brackets.hpp"
#include "lexer/tokenizer.hpp"

#include <algorithm>

namespace sasl::command::prompt {
namespace {

using namespace lexer::literals;
using grammar::NodeKind;

constexpr const char* source_name = "<prompt>";
// Two bytes, which leaves room for two semicolons after any line without moving the next.
constexpr std::string_view line_end = "\r\n";

lexer::Tokens tokens_of(std::string_view text, source::Diagnostics& diagnostics) try {
    return lexer::tokenize(source::Source("", std::string(text)), diagnostics);
} catch (const source::TooManyErrors&) {
    return {lexer::Token{}};
}

bool may_take_else(const grammar::Node& statement) {
    const NodeKind kind = statement.kind;
    if (kind == NodeKind::if_statement && statement.children.size() % 2 == 0) return true;
    return (kind == NodeKind::if_statement || kind == NodeKind::for_loop
            || kind == NodeKind::while_loop)
           && may_take_else(*statement.children.back());
}

} // namespace

void Transcript::add_line(std::string_view line, std::size_t hidden) {
    typed_.append(line).append(line_end);
    code_.append(hidden, ' ').append(line.substr(hidden)).append(line_end);
    ++line_count_;
}

Progress Transcript::progress() const try {
    source::Diagnostics diagnostics;
    const auto tokens = tokens_of(std::string_view(code_).substr(entry_begin_), diagnostics);
    if (!diagnostics.empty())
        return diagnostics.list().front().id == "unclosed-comment" ? Progress::open_bracket
                                                                   : Progress::finished;
    if (tokens.size() == 1) return Progress::finished;
    if (check_brackets(tokens, diagnostics) == lexer::Balance::unfinished)
        return Progress::open_bracket;
    if (!diagnostics.empty()) return Progress::finished;

    const source::Source source = code();
    source::Arena arena;
    if (const grammar::Node* script = grammar::parse(source, arena, diagnostics)) {
        const grammar::Node& last = *script->children.back();
        if (last.kind == NodeKind::result) return Progress::lacks_semicolon;
        return may_take_else(last) ? Progress::may_take_else : Progress::finished;
    }
    const source::Diagnostic& first = diagnostics.list().front();
    // A line that ends in `do` or `static int` is not yet a misuse of that word.
    if (first.id == "reserved-word" && first.range->end == entry_begin_ + tokens.back().end
        && (tokens.size() == 2
            || grammar::operator_of(tokens.end()[-3].kind).precedence == grammar::Precedence::none))
        return Progress::mid_statement;
    if (!first.range || first.range->begin < entry_begin_ + tokens.back().end)
        return Progress::finished;
    return first.id == "missing-semicolon" ? Progress::lacks_semicolon : Progress::mid_statement;
} catch (const source::TooManyErrors&) {
    return Progress::finished;
}

std::uint32_t Transcript::end_of_last_token() const {
    source::Diagnostics diagnostics;
    return entry_begin_
           + tokens_of(std::string_view(code_).substr(entry_begin_), diagnostics).back().end;
}

void Transcript::complete_entry() {
    if (progress() != Progress::lacks_semicolon) return;
    // A last expression is whole as it is, and has a value to show.
    source::Arena arena;
    source::Diagnostics diagnostics;
    if (grammar::parse(code(), arena, diagnostics) != nullptr) return;

    const std::uint32_t end = end_of_last_token();
    std::fill(code_.begin() + end, code_.end(), ' ');
    code_[end] = ';';
}

void Transcript::keep_entry() {
    // One `;` ends a last expression, and one keeps a later `else` from joining a last `if`.
    const std::uint32_t end = end_of_last_token();
    std::fill(code_.begin() + end, code_.end(), ' ');
    if (end < code_.size()) code_[end] = code_.back() = ';';
    entry_begin_ = static_cast<std::uint32_t>(code_.size());
}

void Transcript::drop_entry() {
    std::fill(code_.begin() + entry_begin_, code_.end(), ' ');
    entry_begin_ = static_cast<std::uint32_t>(code_.size());
}

source::Source Transcript::typed() const {
    return {source_name, typed_};
}

source::Source Transcript::code() const {
    return {source_name, code_};
}

bool carries_on(Progress progress, std::string_view line) {
    source::Diagnostics diagnostics;
    const lexer::Token first = tokens_of(line, diagnostics).front();
    // A comment may stand before the `else`.
    if (progress == Progress::may_take_else)
        return first.kind == "else"_token || first.kind == "end of input"_token;
    // The rest of a long expression is indented, and starts with an infix operator.
    return first.begin > 0 && first.kind >= ","_token && first.kind <= "="_token;
}

} // namespace sasl::command::prompt

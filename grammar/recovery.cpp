// After a syntax error: say what went wrong, and find where the next statement starts.
#include "grammar/foreign_words.hpp"
#include "grammar/parse_state.hpp"

#include <fmt/core.h>

namespace sasl::grammar {
namespace {

int change_in_depth(TokenKind kind) {
    if (kind == "("_token || kind == "["_token || kind == "{"_token) return 1;
    return kind == ")"_token || kind == "]"_token || kind == "}"_token ? -1 : 0;
}

bool ends_statement(Cursor token) {
    const TokenKind next = token[1].kind;
    if (next == "else"_token) return false;
    if (token->kind == "}"_token) return next != ";"_token && next != ","_token;
    return token->kind == ";"_token;
}

} // namespace

void ParseState::report(const SyntaxError& error, Cursor start) {
    const Cursor found = error.found;
    // Only the opening words: later ones, such as `matrix`, may well be the script's own names.
    for (Cursor token = start; token < found; ++token) {
        if (starts_qualifier(token)) continue;
        const auto feature = missing_feature(text_of(token));
        if (!feature || (token[1].kind != "<"_token && token[1].kind != "name"_token)) break;
        diagnostics_.error("unsupported-feature", token->range(), *feature);
        return;
    }

    const bool after_type = found != start && error.expected == "a name";
    const bool at_line_end =
        found != start
        && source_.text({found[-1].end, found->begin}).find_first_of("\r\n") != std::string::npos;
    const bool at_end = found->kind == "end of input"_token;

    if (after_type && (found->kind == "*"_token || found->kind == "&"_token))
        diagnostics_.error("pointer", found->range());
    else if (after_type && found->kind == "["_token)
        diagnostics_.error("size-before-name", found->range());
    else if (error.expected == "';'" && (at_line_end || at_end || found->kind == "}"_token))
        diagnostics_.error("missing-semicolon", Range{found[-1].end, found[-1].end},
                           text_of(found - 1));
    else
        diagnostics_.error("expected", found->range(), error.expected,
                           at_end ? "the end of the script" : fmt::format("'{}'", text_of(found)));
}

Cursor ParseState::recover(const SyntaxError& error, Cursor start, std::size_t depth) {
    report(error, start);
    depth_ = depth;

    // Brackets are known to balance, so counting them finds this statement's own end.
    int open = 0;
    Cursor token = start;
    for (; token->kind != "end of input"_token; ++token) {
        open += change_in_depth(token->kind);
        if (open < 0) break;
        if (open == 0 && token >= error.found && ends_statement(token)) return token + 1;
    }
    return token;
}

} // namespace sasl::grammar

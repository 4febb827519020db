#include "lexer/token_listing.hpp"

#include <fmt/format.h>

namespace sasl::lexer {

std::string list_tokens(const source::Source& source, std::span<const Token> tokens) {
    constexpr std::string_view row = "{:<8} {:<14} {:<16} {}\n";
    std::string table = fmt::format(row, "state", "token", "text", "position");
    source::LineIndex lines(source);
    for (const Token& token : tokens.first(tokens.size() - 1)) {
        const TokenDefinition& definition = definition_of(token.kind);
        const auto [line, column] = lines.position_of(token.begin);
        table +=
            fmt::format(row, name_of(definition.state), definition.name,
                        fmt::format("{:?}", token.spelling()), fmt::format("{}:{}", line, column));
    }
    return table;
}

} // namespace sasl::lexer

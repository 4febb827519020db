// Checks each pattern of the token table. No other file of the library parses patterns.
#include "lexer/pattern/checked.hpp"
#include "lexer/token.hpp"

namespace sasl::lexer {
namespace {

template <std::size_t row>
TokenPattern pattern_of() {
    constexpr TokenDefinition definition = token_table[row];
    if constexpr (definition.pattern.empty())
        return TokenPattern::spelt(definition.name);
    else
        return pattern::checked<pattern::Text<definition.pattern.size()>(definition.pattern)>();
}

} // namespace

std::vector<TokenPattern> standard_patterns() {
    return []<std::size_t... rows>(std::index_sequence<rows...>) {
        std::vector<TokenPattern> patterns;
        for (const auto make : {pattern_of<rows>...}) patterns.push_back(make());
        return patterns;
    }(std::make_index_sequence<token_table.size()>());
}

} // namespace sasl::lexer

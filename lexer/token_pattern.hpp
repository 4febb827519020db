// A pattern that is ready for Spirit.Lex. Holding one needs none of the templates in pattern/.
#pragma once

#include "lexer/pattern/text.hpp"

#include <string>
#include <utility>
#include <vector>

namespace sasl::lexer {

class TokenPattern;

namespace pattern {

template <Text text>
TokenPattern checked();

// One byte, in a form that means only itself to Spirit.Lex, inside a class or out.
inline std::string escaped(char character) {
    const auto byte = static_cast<unsigned char>(character);
    const auto octal = [&](unsigned shift) { return static_cast<char>('0' + (byte >> shift & 7)); };
    const bool is_plain = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
    if (is_plain) return {character};
    return {'\\', octal(6), octal(3), octal(0)};
}

} // namespace pattern

class TokenPattern {
public:
    // Matches just this text, which must not be empty.
    static TokenPattern spelt(std::string_view text) {
        std::string syntax;
        for (const char character : text) syntax += pattern::escaped(character);
        return TokenPattern(syntax);
    }

    [[nodiscard]] const std::string& spirit_syntax() const { return syntax_; }

private:
    template <pattern::Text text>
    friend TokenPattern pattern::checked();

    explicit TokenPattern(std::string syntax) : syntax_(std::move(syntax)) {}

    std::string syntax_;
};

// One for each row of the token table.
std::vector<TokenPattern> standard_patterns();

} // namespace sasl::lexer

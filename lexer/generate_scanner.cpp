// A build step: hands the token table to Spirit.Lex, and saves the automaton that it makes as C++.
// Making it when SASL starts would take longer than most scripts run.
#include "lexer/token.hpp"

#include <boost/spirit/include/lex_generate_static_lexertl.hpp>
#include <boost/spirit/include/lex_lexertl.hpp>

#include <cctype>
#include <exception>
#include <fstream>
#include <iostream>
#include <string>

namespace {

namespace lex = boost::spirit::lex;
using namespace sasl::lexer;

std::string pattern_of(const TokenDefinition& definition) {
    if (!definition.pattern.empty()) return std::string(definition.pattern);
    std::string pattern;
    for (const char character : definition.name) {
        if (std::ispunct(character) != 0) pattern += '\\';
        pattern += character;
    }
    return pattern;
}

struct Scanner : lex::lexer<lex::lexertl::lexer<>> {
    Scanner() {
        for (std::size_t row = 1; row < token_table.size(); ++row) {
            const TokenDefinition& definition = token_table[row];
            self(name_of(definition.state)).add(pattern_of(definition), row);
        }
    }
};

} // namespace

int main(int count, char** arguments) try {
    if (count != 2) throw std::invalid_argument("usage: generate_scanner OUTPUT");
    std::ofstream output(arguments[1]);
    return lex::lexertl::generate_static_switch(Scanner(), output, "sasl") ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

// A build step: hands the token table to Spirit.Lex, and saves the automaton that it makes as C++.
// Making it when SASL starts would take longer than most scripts run.
#include "lexer/token.hpp"
#include "lexer/token_pattern.hpp"

#include <boost/spirit/include/lex_generate_static_lexertl.hpp>
#include <boost/spirit/include/lex_lexertl.hpp>

#include <exception>
#include <fstream>
#include <iostream>

namespace {

namespace lex = boost::spirit::lex;
using namespace sasl::lexer;

struct Scanner : lex::lexer<lex::lexertl::lexer<>> {
    Scanner() {
        const std::vector<TokenPattern> patterns = standard_patterns();
        for (std::size_t row = 1; row < token_table.size(); ++row)
            self(name_of(token_table[row].state)).add(patterns[row].spirit_syntax(), row);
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

// Has Spirit.Lex's generator make the automaton, and keeps only its table. A `lex::lexer` would
// make it on first use instead, which is a race between threads.
#include "lexer/automaton.hpp"

#include <sstream> // which the next header needs, and does not include

#include <boost/spirit/home/support/detail/lexer/generator.hpp>

namespace sasl::lexer {

TokenAutomaton::TokenAutomaton(std::span<const Row> rows) {
    namespace lexertl = boost::lexer;
    lexertl::rules rules(lexertl::none);
    for (const auto& [pattern, kind] : rows)
        rules.add(pattern.spirit_syntax(), static_cast<std::size_t>(kind));
    lexertl::state_machine machine;
    lexertl::generator::build(rules, machine);

    // Each of its states is a row of some facts, and then a cell for each class of bytes.
    const std::vector<std::size_t>& cells = *machine.data()._dfa[0];
    const std::vector<std::size_t>& column_of = *machine.data()._lookup[0];
    const std::size_t width = machine.data()._dfa_alphabet[0];
    nodes_.resize(cells.size() / width);
    for (std::size_t state = start; state < nodes_.size(); ++state) {
        const auto row = std::span(cells).subspan(state * width, width);
        Node& node = nodes_[state];
        if (row[lexertl::end_state_index] != 0)
            node.token = static_cast<TokenKind>(row[lexertl::id_index]);
        for (std::size_t byte = 0; byte < node.next.size(); ++byte)
            node.next[byte] = static_cast<State>(row[column_of[byte]]);
    }
}

} // namespace sasl::lexer

#include "sasl/toml/scanner.hpp"

#include "sasl/toml/spellings.hpp"

namespace sasl::toml {
namespace {

struct Tables {
    StateTable states;
    std::array<Recogniser, token_count> fresh;
    // Most candidates would say no at once, so they need not be asked.
    std::array<TokenSet, 256> starting_with;
};

constexpr Tables tables = [] {
    Tables made{};
    for (const auto& [token, name, spell] : token_table) {
        const State start = spell(made.states);
        made.fresh[index_of(token)] = Recogniser(start);
        for (std::size_t byte = 0; byte < made.starting_with.size(); ++byte)
            if (made.states.next(start, static_cast<char>(byte)) != State::no)
                made.starting_with[byte].add(token);
    }
    return made;
}();

} // namespace

Recogniser::Recogniser(Token token) : Recogniser(tables.fresh[index_of(token)]) {}

Answer Recogniser::feed(char character) {
    state_ = tables.states.next(state_, character);
    if (state_ == State::no) return Answer::no;
    return state_ == State::yes ? Answer::yes : Answer::maybe;
}

Scan scan(std::string_view text, std::uint32_t begin, TokenSet candidates) {
    const auto character_at = [&](std::uint32_t at) {
        return at < text.size() ? text[at] : end_of_text;
    };
    candidates = candidates & tables.starting_with[static_cast<unsigned char>(character_at(begin))];
    std::array recognisers = tables.fresh;

    for (std::uint32_t at = begin;; ++at) {
        TokenSet survivors;
        for (const Token token : candidates) {
            const Answer answer = recognisers[index_of(token)].feed(character_at(at));
            if (answer == Answer::yes) return {token, {begin, at}};
            if (answer == Answer::maybe) survivors.add(token);
        }
        if (survivors.empty()) return {std::nullopt, {begin, at}};
        candidates = survivors;
    }
}

} // namespace sasl::toml

// Finds clashes exactly, by running two automata side by side over every possible text.
#include "lexer/vocabulary.hpp"

#include <fmt/format.h>

#include <queue>
#include <set>
#include <stdexcept>

namespace sasl::lexer {
namespace {

struct Clash {
    std::string text;
    TokenKind other;
};

// A comment hides a token that merely starts like it, since SKIPPED is tried first.
enum class Overlap : std::uint8_t { whole, start };

// Breadth first, so that the text is the shortest.
std::optional<Clash> find_clash(const TokenAutomaton& added, const TokenAutomaton& others,
                                Overlap overlap) {
    using States = std::pair<TokenAutomaton::State, TokenAutomaton::State>;
    std::set<States> seen;
    std::queue<std::pair<States, std::string>> open;
    open.push({{TokenAutomaton::start, TokenAutomaton::start}, ""});
    for (; !open.empty(); open.pop()) {
        const auto& [states, text] = open.front();
        const auto other = others.token_at(states.second);
        if (other && (overlap == Overlap::start || added.token_at(states.first)))
            return Clash{text, *other};
        for (int step = 0; step < 256; ++step) {
            const auto byte = static_cast<char>(' ' + step); // what can be printed comes first
            const States next{added.next(states.first, byte), others.next(states.second, byte)};
            if (next.first != TokenAutomaton::stuck && next.second != TokenAutomaton::stuck
                && seen.insert(next).second)
                open.emplace(next, text + byte);
        }
    }
    return std::nullopt;
}

struct StandardTokens {
    StandardTokens() {
        const std::vector<TokenPattern> patterns = standard_patterns();
        std::vector<TokenAutomaton::Row> skipped_rows;
        std::vector<TokenAutomaton::Row> reserved_rows;
        for (std::size_t row = 1; row < patterns.size(); ++row) {
            const auto kind = static_cast<TokenKind>(row);
            if (definition_of(kind).state == State::skipped || kind == "unclosed comment"_token)
                skipped_rows.push_back({patterns[row], kind});
            else if (kind != "name"_token && !is_mistake(kind))
                reserved_rows.push_back({patterns[row], kind});
        }
        skipped = TokenAutomaton(skipped_rows);
        reserved = TokenAutomaton(reserved_rows);
    }

    TokenAutomaton skipped;
    TokenAutomaton reserved;
};

} // namespace

TokenKind Vocabulary::add(std::string name, const TokenPattern& pattern) {
    static const auto& standard = *new StandardTokens; // a host may compile as it exits
    if (token_table.size() + size() == max_token_kinds)
        throw std::invalid_argument(
            fmt::format("there are more added tokens than the limit of {}", size()));

    const TokenAutomaton::Row row{pattern, static_cast<TokenKind>(token_table.size() + size())};
    const TokenAutomaton added({&row, 1});
    if (const auto clash = find_clash(added, standard.skipped, Overlap::start))
        throw std::invalid_argument(fmt::format(
            "the token {} can start with {:?}, which the lexer skips", name, clash->text));
    if (const auto clash = find_clash(added, standard.reserved, Overlap::whole))
        throw std::invalid_argument(
            fmt::format("the token {} clashes with the standard token '{}': both match {:?}", name,
                        definition_of(clash->other).name, clash->text));
    if (const auto clash = find_clash(added, automaton_, Overlap::whole))
        throw std::invalid_argument(
            fmt::format("the token {} clashes with the added token {}: both match {:?}", name,
                        name_of(clash->other), clash->text));

    names_.push_back(std::move(name));
    rows_.push_back(row);
    automaton_ = TokenAutomaton(rows_);
    return row.kind;
}

TokenKind Vocabulary::add(std::string_view spelling) {
    if (spelling.empty()) throw std::invalid_argument("a token cannot be empty");
    return add(fmt::format("'{}'", spelling), TokenPattern::spelt(spelling));
}

} // namespace sasl::lexer

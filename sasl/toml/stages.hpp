// TOML's grammar, as a table: the tokens that each stage allows, and the stage that each leads to.
#pragma once

#include "sasl/toml/tokens.hpp"

#include <array>

namespace sasl::toml {

enum class Stage : std::uint8_t {
    line,
    rest_of_line,
    key,
    after_key,
    value,
    item,
    after_item,
    member,
    after_member,
    header,
    after_header,
    array_header,
    after_array_header,
    rest_of_text, // after a value that stands alone
    // What follows a value depends on what it is in. No finite table can know that, so the reader
    // asks its push-down automaton, and goes to one of the stages above instead.
    after_value,
    done,
};

namespace stages {

struct Rule {
    Stage stage;
    TokenSet tokens;
    Stage next;
};

inline constexpr TokenSet gaps{Token::comment, Token::line_end};
inline constexpr TokenSet keys{Token::bare_key, Token::basic_key, Token::literal_key};
inline constexpr TokenSet scalars{Token::basic_string,
                                  Token::literal_string,
                                  Token::multiline_basic_string,
                                  Token::multiline_literal_string,
                                  Token::integer,
                                  Token::floating_point,
                                  Token::boolean,
                                  Token::date,
                                  Token::time};

// Every stage also allows blanks, which lead nowhere.
// clang-format off
inline constexpr auto rules = std::to_array<Rule>({
    {Stage::line,               gaps,                        Stage::line},
    {Stage::line,               keys,                        Stage::after_key},
    {Stage::line,               {Token::open_header},        Stage::header},
    {Stage::line,               {Token::open_array_header},  Stage::array_header},
    {Stage::line,               {Token::end},                Stage::done},
    {Stage::rest_of_line,       {Token::comment},            Stage::rest_of_line},
    {Stage::rest_of_line,       {Token::line_end},           Stage::line},
    {Stage::rest_of_line,       {Token::end},                Stage::done},

    // a.b = 1
    {Stage::key,                keys,                        Stage::after_key},
    {Stage::after_key,          {Token::dot},                Stage::key},
    {Stage::after_key,          {Token::equals},             Stage::value},
    {Stage::value,              scalars,                     Stage::after_value},
    {Stage::value,              {Token::open_array},         Stage::item},
    {Stage::value,              {Token::open_table},         Stage::member},

    // [1, 2]
    {Stage::item,               gaps,                        Stage::item},
    {Stage::item,               scalars,                     Stage::after_value},
    {Stage::item,               {Token::open_array},         Stage::item},
    {Stage::item,               {Token::open_table},         Stage::member},
    {Stage::item,               {Token::close_array},        Stage::after_value},
    {Stage::after_item,         gaps,                        Stage::after_item},
    {Stage::after_item,         {Token::comma},              Stage::item},
    {Stage::after_item,         {Token::close_array},        Stage::after_value},

    // {a = 1, b = 2}
    {Stage::member,             gaps,                        Stage::member},
    {Stage::member,             keys,                        Stage::after_key},
    {Stage::member,             {Token::close_table},        Stage::after_value},
    {Stage::after_member,       gaps,                        Stage::after_member},
    {Stage::after_member,       {Token::comma},              Stage::member},
    {Stage::after_member,       {Token::close_table},        Stage::after_value},

    // [a.b]
    {Stage::header,             keys,                        Stage::after_header},
    {Stage::after_header,       {Token::dot},                Stage::header},
    {Stage::after_header,       {Token::close_header},       Stage::rest_of_line},

    // [[a.b]]
    {Stage::array_header,       keys,                        Stage::after_array_header},
    {Stage::after_array_header, {Token::dot},                Stage::array_header},
    {Stage::after_array_header, {Token::close_array_header}, Stage::rest_of_line},

    {Stage::rest_of_text,       gaps,                        Stage::rest_of_text},
    {Stage::rest_of_text,       {Token::end},                Stage::done},
});
// clang-format on

// The same, arranged for looking up.
struct Choices {
    TokenSet allowed;
    std::array<Stage, token_count> next;
};

inline constexpr auto choices = [] {
    std::array<Choices, static_cast<std::size_t>(Stage::done)> made{};
    const auto allow = [&](Stage stage, Token token, Stage next) {
        Choices& row = made[static_cast<std::size_t>(stage)];
        row.allowed.add(token);
        row.next[index_of(token)] = next;
    };
    for (const auto& [stage, tokens, next] : rules) {
        allow(stage, Token::blank, stage);
        for (const Token token : tokens) allow(stage, token, next);
    }
    return made;
}();

} // namespace stages

constexpr TokenSet allowed_in(Stage stage) {
    return stages::choices[static_cast<std::size_t>(stage)].allowed;
}

constexpr Stage stage_after(Stage stage, Token token) {
    return stages::choices[static_cast<std::size_t>(stage)].next[index_of(token)];
}

} // namespace sasl::toml

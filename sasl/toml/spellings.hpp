// How each token is spelled. Each function adds the states of one recogniser, and gives the first.
//
// A recogniser says yes to the first character after its token. So it never has to give a character
// back, and the point in `1234.5` does not end an integer but rules it out.
#pragma once

#include "sasl/toml/state_table.hpp"
#include "sasl/toml/tokens.hpp"

namespace sasl::toml {

// Fed in the place of a character at the end of the text. UTF-8 never uses this byte.
inline constexpr char end_of_text = '\xFF';

namespace spelling {

inline constexpr Characters anything{"\0-\xFF", 3};
inline constexpr Characters printable = "\t -~\x80-\xF4";
inline constexpr Characters hexadecimal = "0-9A-Fa-f";
inline constexpr Characters after_value = " \t\r\n,]}#\xFF";

// The state after a token's last character, if anything at all may follow.
constexpr State complete(StateTable& table) {
    return table.expect(anything, State::yes);
}

template <char... characters>
constexpr State punctuation(StateTable& table) {
    const std::array word{characters...};
    return table.spell({word.data(), word.size()}, complete(table));
}

constexpr State lone_bracket(StateTable& table) {
    const State opened = complete(table);
    table.on(opened, "[", State::no);
    return table.expect("[", opened);
}

constexpr State run_of(StateTable& table, Characters characters) {
    const State run = complete(table);
    table.on(run, characters, run);
    return table.expect(characters, run);
}

constexpr State blank(StateTable& table) {
    return run_of(table, " \t");
}

constexpr State bare_key(StateTable& table) {
    return run_of(table, "A-Za-z0-9_-");
}

constexpr State comment(StateTable& table) {
    const State body = table.expect("\r\n\xFF", State::yes);
    table.on(body, printable, body);
    return table.expect("#", body);
}

constexpr State line_end(StateTable& table) {
    const State ended = complete(table);
    const State start = table.expect("\n", ended);
    table.on(start, "\r", table.expect("\n", ended));
    return start;
}

constexpr State end(StateTable& table) {
    return table.expect("\xFF", State::yes);
}

// Strings. Those in double quotes are "basic" and have escapes; the others are "literal".

// The state after a backslash.
constexpr State escape(StateTable& table, State body) {
    const State start = table.expect(R"(btnfre"\)", body);
    const State two_digits = table.expect(hexadecimal, body, 2);
    const State four_digits = table.expect(hexadecimal, two_digits, 2);
    table.on(start, "x", two_digits);
    table.on(start, "u", four_digits);
    table.on(start, "U", table.expect(hexadecimal, four_digits, 4));
    return start;
}

template <char mark>
constexpr State string(StateTable& table) {
    const Characters quote = mark == '"' ? "\"" : "'";
    const auto [opened, body, empty] = table.states<3>();
    table.on({opened, body}, printable, body);
    if (mark == '"') table.on({opened, body}, "\\", escape(table, body));
    table.on(body, quote, complete(table));
    table.on(opened, quote, empty);
    table.on(empty, anything, State::yes);
    table.on(empty, quote, State::no); // a third quote opens a multi-line string
    return table.expect(quote, opened);
}

template <char mark>
constexpr State multiline_string(StateTable& table) {
    const Characters quote = mark == '"' ? "\"" : "'";
    // These count quotes. Three close the string, and up to two before those are its own.
    const auto [body, one, two, three, four, five] = table.states<6>();
    const State carriage_return = table.expect("\n", body);
    const auto allow_line_end = [&](std::initializer_list<State> from, State to) {
        table.on(from, "\n", to);
        table.on(from, "\r", carriage_return);
    };
    table.on({body, one, two}, printable, body);
    allow_line_end({body, one, two}, body);
    table.on({three, four, five}, anything, State::yes);
    table.on(body, quote, one);
    table.on(one, quote, two);
    table.on(two, quote, three);
    table.on(three, quote, four);
    table.on(four, quote, five);
    if (mark == '"') {
        const State backslash = escape(table, body);
        const State trailing_blank = table.state();
        table.on({body, one, two}, "\\", backslash);
        table.on({backslash, trailing_blank}, " \t", trailing_blank);
        allow_line_end({backslash, trailing_blank}, body);
    }
    return table.expect(quote, body, 3);
}

// Numbers

// One or more digits, with single underscores between them.
struct Digits {
    State before;
    State after;
};

constexpr Digits digits(StateTable& table, Characters digit) {
    const auto [before, after] = table.states<2>();
    table.on({before, after}, digit, after);
    table.on(after, "_", before);
    return {before, after};
}

constexpr State integer(StateTable& table) {
    const auto [start, sign, zero, signed_zero] = table.states<4>();
    const Digits decimal = digits(table, "0-9");
    const Digits hex = digits(table, hexadecimal);
    const Digits octal = digits(table, "0-7");
    const Digits binary = digits(table, "01");
    table.on(start, "+-", sign);
    table.on({start, sign}, "1-9", decimal.after);
    table.on(start, "0", zero);
    table.on(sign, "0", signed_zero);
    table.on(zero, "x", hex.before);
    table.on(zero, "o", octal.before);
    table.on(zero, "b", binary.before);
    table.on({zero, signed_zero, decimal.after, hex.after, octal.after, binary.after}, after_value,
             State::yes);
    return start;
}

constexpr State floating_point(StateTable& table) {
    const auto [start, sign, zero, letter_e, word] = table.states<5>();
    const Digits whole = digits(table, "0-9");
    const Digits fraction = digits(table, "0-9");
    const Digits exponent = digits(table, "0-9");
    table.on(start, "+-", sign);
    table.on({start, sign}, "0", zero);
    table.on({start, sign}, "1-9", whole.after);
    table.on({start, sign}, "i", table.spell("nf", word));
    table.on({start, sign}, "n", table.spell("an", word));
    table.on({zero, whole.after}, ".", fraction.before);
    table.on({zero, whole.after, fraction.after}, "eE", letter_e);
    table.on(letter_e, "+-", exponent.before);
    table.on(letter_e, "0-9", exponent.after);
    table.on({fraction.after, exponent.after, word}, after_value, State::yes);
    return start;
}

constexpr State boolean(StateTable& table) {
    const State word = table.expect(after_value, State::yes);
    const State start = table.spell("true", word);
    table.on(start, "f", table.spell("alse", word));
    return start;
}

// Dates and times. Only their shape is checked here; the calendar is for scalars.cpp.

// The state after the minutes. A time may have a zone only if it has a date.
constexpr State rest_of_time(StateTable& table, bool may_have_zone) {
    const auto [minutes, seconds, fraction, zone] = table.states<4>();
    table.on(minutes, ":", table.spell("##", seconds));
    table.on(seconds, ".", table.spell("#", fraction));
    table.on(fraction, "0-9", fraction);
    if (may_have_zone) {
        table.on({minutes, seconds, fraction}, "Zz", zone);
        table.on({minutes, seconds, fraction}, "+-", table.spell("##:##", zone));
    }
    table.on({minutes, seconds, fraction, zone}, after_value, State::yes);
    return minutes;
}

constexpr State time(StateTable& table) {
    return table.spell("##:##", rest_of_time(table, false));
}

constexpr State date(StateTable& table) {
    const State day = table.expect(after_value, State::yes);
    const State in_hour = table.spell("#:##", rest_of_time(table, true));
    table.on(day, "Tt", table.spell("#", in_hour));
    // A space may come before a time, or just be a space. Taking it either way saves going back.
    const State space = complete(table);
    table.on(day, " ", space);
    table.on(space, "0-9", in_hour);
    return table.spell("####-##-##", day);
}

} // namespace spelling

struct TokenDefinition {
    Token token;
    std::string_view name; // for messages
    State (*spell)(StateTable&);
};

inline constexpr std::array<TokenDefinition, token_count> token_table{{
    {Token::bare_key, "a key", spelling::bare_key},
    {Token::basic_key, "a key", spelling::string<'"'>},
    {Token::literal_key, "a key", spelling::string<'\''>},
    {Token::basic_string, "a string", spelling::string<'"'>},
    {Token::literal_string, "a string", spelling::string<'\''>},
    {Token::multiline_basic_string, "a string", spelling::multiline_string<'"'>},
    {Token::multiline_literal_string, "a string", spelling::multiline_string<'\''>},
    {Token::integer, "a number", spelling::integer},
    {Token::floating_point, "a number", spelling::floating_point},
    {Token::boolean, "a boolean", spelling::boolean},
    {Token::date, "a date", spelling::date},
    {Token::time, "a time", spelling::time},
    {Token::dot, "'.'", spelling::punctuation<'.'>},
    {Token::equals, "'='", spelling::punctuation<'='>},
    {Token::comma, "','", spelling::punctuation<','>},
    {Token::open_array, "'['", spelling::punctuation<'['>},
    {Token::open_table, "'{'", spelling::punctuation<'{'>},
    {Token::close_array, "']'", spelling::punctuation<']'>},
    {Token::close_table, "'}'", spelling::punctuation<'}'>},
    {Token::open_header, "'['", spelling::lone_bracket},
    {Token::close_header, "']'", spelling::punctuation<']'>},
    {Token::open_array_header, "'[['", spelling::punctuation<'[', '['>},
    {Token::close_array_header, "']]'", spelling::punctuation<']', ']'>},
    {Token::blank, "a space", spelling::blank},
    {Token::comment, "a comment", spelling::comment},
    {Token::line_end, "the end of the line", spelling::line_end},
    {Token::end, "the end of the line", spelling::end},
}};

} // namespace sasl::toml

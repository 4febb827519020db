// The TOML reader, from its recognisers up to whole documents.
#include "sasl/toml/scanner.hpp"

#include <sasl/toml.hpp>

#include <boost/test/unit_test.hpp>

#include <sstream>

namespace {

using namespace std::literals;
using sasl::Value;
using sasl::toml::Token;

// A letter for each character: no, maybe or yes.
std::string answers(Token token, std::string_view text) {
    sasl::toml::Recogniser recogniser(token);
    std::string letters;
    for (const char character : text)
        letters += "nmy"[static_cast<int>(recogniser.feed(character))];
    return letters;
}

void write(std::ostream& out, const Value& value) {
    std::visit(
        [&]<class T>(const T& content) {
            if constexpr (std::is_same_v<T, Value::Array>) {
                out << '[';
                for (const Value& item : content) write(out << ' ', item);
                out << " ]";
            } else if constexpr (std::is_same_v<T, Value::Table>) {
                out << '{';
                for (const auto& [name, member] : content) write(out << ' ' << name << '=', member);
                out << " }";
            } else if constexpr (std::is_same_v<T, std::string>) {
                out << '<' << content << '>';
            } else if constexpr (std::is_arithmetic_v<T>) {
                out << std::boolalpha << content << (std::is_same_v<T, double> ? "d" : "");
            }
        },
        value.content);
}

// The values, or the mistake's position and message.
std::string read(std::string_view text) try {
    std::ostringstream out;
    write(out, sasl::read_toml(text));
    return out.str();
} catch (const sasl::InputError& error) {
    const sasl::Diagnostic& diagnostic = error.diagnostics().at(0);
    const sasl::Position position = diagnostic.location.value().position;
    return std::to_string(position.line) + ":" + std::to_string(position.column) + ": "
           + diagnostic.message;
}

void check(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
    for (const auto& [text, expected] : cases) BOOST_TEST(read(text) == expected);
}

std::string repeat(std::string_view text, int count) {
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

} // namespace

BOOST_AUTO_TEST_SUITE(reader)

BOOST_AUTO_TEST_CASE(recognisers_say_maybe_until_a_character_settles_it) {
    BOOST_TEST(answers(Token::integer, "1234.5 ") == "mmmmnnn");
    BOOST_TEST(answers(Token::floating_point, "1234.5 ") == "mmmmmmy");
    BOOST_TEST(answers(Token::date, "1234.5 ") == "mmmmnnn");
    BOOST_TEST(answers(Token::time, "1234.5 ") == "mmnnnnn");
    BOOST_TEST(answers(Token::basic_string, R"("",)") == "mmy");
    BOOST_TEST(answers(Token::basic_string, R"(""")") == "mmn");
}

BOOST_AUTO_TEST_CASE(the_candidates_decide_what_a_text_is) {
    using sasl::toml::scan;
    BOOST_TEST(
        (scan("12.5", 0, {Token::integer, Token::floating_point}).token == Token::floating_point));
    BOOST_TEST(scan("12.5", 0, {Token::bare_key}).range.end == 2U);
    BOOST_TEST(!scan("12.5", 0, {Token::integer}).token);
}

BOOST_AUTO_TEST_CASE(numbers) {
    check({
        {"a = [+1_000, -0, 0xfF, 0o17, 0b101]", "{ a=[ 1000 0 255 15 5 ] }"},
        {"a = [1.5, -2e3, 1_0.0E-0_1, -inf, true]", "{ a=[ 1.5d -2000d 1d -infd true ] }"},
        {"a = -9223372036854775808", "{ a=-9223372036854775808 }"},
        {"a = 18446744073709551615", "{ a=18446744073709551615 }"},
        {"a = 18446744073709551616",
         "1:5: 18446744073709551616 is out of range for a 64-bit integer"},
        {"a = 1e999", "1:5: 1e999 is out of range for a double"},
    });
}

BOOST_AUTO_TEST_CASE(strings) {
    check({
        {R"(a = "\t\"\\\e\x41\u00e9\U0001F600")", "{ a=<\t\"\\\033A\u00e9\U0001F600> }"},
        {R"(a = ['C:\new', "", ''])", R"({ a=[ <C:\new> <> <> ] })"},
        {"a = \"\"\"\r\nb\r\nc \\ \r\n  d\"\"\"\"\"", "{ a=<b\nc d\"\"> }"},
        {"a = '''\n\\n'b'''", "{ a=<\\n'b> }"},
        {"a = \"b\nc = 1", "1:5: this string has no closing quote"},
        {"a = '''b\nc = 1", "1:5: this string has no closing quote"},
        {"a = '''b\rc'''", "1:9: the control character U+000D is not allowed here"},
        {"a = \"\"\"\\u1\n\"\"\"", "1:8: this is not an escape that TOML has"},
        {R"(a = "C:\data")", "1:8: this is not an escape that TOML has"},
        {R"(a = "\uD800")", R"(1:6: '\uD800' is no Unicode character)"},
        {"a = '\x01'", "1:6: the control character U+0001 is not allowed here"},
    });
}

BOOST_AUTO_TEST_CASE(dates_become_strings_with_one_spelling) {
    check({
        {"a = 2028-02-29 # leap", "{ a=<2028-02-29> }"},
        {"a = 2030-01-31 09:30z", "{ a=<2030-01-31T09:30:00Z> }"},
        {"a = 2030-01-31t09:30:15.25-07:00", "{ a=<2030-01-31T09:30:15.25-07:00> }"},
        {"a = [09:30]", "{ a=[ <09:30:00> ] }"},
        {"a = 2030-02-29", "1:5: there is no such date as 2030-02-29"},
        {"a = 24:00", "1:5: there is no such time as 24:00"},
    });
}

BOOST_AUTO_TEST_CASE(tables) {
    check({
        {"", "{ }"},
        {"a.b = 1\n'a' . \"c\" = 2", "{ a={ b=1 c=2 } }"},
        {"[a.b]\nc = 1\n[a]\nd = 2", "{ a={ b={ c=1 } d=2 } }"},
        {"[[a]]\n[a.b]\nc = 1\n[[a]]\n[a.b]\nc = 2", "{ a=[ { b={ c=1 } } { b={ c=2 } } ] }"},
        {"a = {\n b.c = [{}, [],], # comment\n d = 1,\n}", "{ a={ b={ c=[ { } [ ] ] } d=1 } }"},
    });
}

BOOST_AUTO_TEST_CASE(nothing_is_defined_twice) {
    check({
        {"a = 1\n\"a\" = 2", "2:1: 'a' is already defined"},
        {"[a]\n[a]", "2:2: 'a' is already defined"},
        {"[a]\n[[a]]", "2:3: 'a' is already defined"},
        {"a.b = 1\n[a]", "2:2: 'a' is already defined"},
        {"a = {}\na.b = 1", "2:1: 'a' is already defined"},
        {"a = []\n[[a]]", "2:3: 'a' is already defined"},
        {"[a.b]\n[a]\nb.c = 1", "3:1: 'b' is already defined"},
    });
}

BOOST_AUTO_TEST_CASE(what_is_expected_comes_from_the_stage) {
    check({
        {"= 1", "1:1: expected a key, '[', '[[' or the end of the line, found '='"},
        {"a: 1", "1:2: expected '.' or '=', found ':'"},
        {"a = 1,5", "1:6: expected the end of the line, found ','"},
        {"a = [1 2]", "1:8: expected ',' or ']', found '2'"},
        {"a = {b = 1]", "1:11: expected ',' or '}', found ']'"},
        {"a = [1", "1:7: expected ',' or ']', found the end of the text"},
        {"[[a]\n", "1:4: expected '.' or ']]', found ']'"},
        {"a\u00a0= 1", "1:2: expected '.' or '=', found '\u00a0' (U+00A0)"},
        {"a = 007",
         "1:5: expected a string, a number, a boolean, a date, a time, '[' or '{', found '007'"},
    });
}

BOOST_AUTO_TEST_CASE(encodings) {
    check({
        {"\xEF\xBB\xBFx = 1\r\ny = 2\r\n", "{ x=1 y=2 }"},
        {"\xFF\xFEx\0=\0"sv, "1:1: the file is encoded as UTF-16"},
        {"\0x\0="sv, "1:1: the file is encoded as UTF-16"},
        {"a = 'caf\xE9'", "1:9: this text is not valid UTF-8"},
        {"a = 1\rb = 2", "1:6: the control character U+000D is not allowed here"},
    });
}

BOOST_AUTO_TEST_CASE(every_kind_of_nesting_stops_at_256) {
    const auto ways = [](int depth) {
        return std::vector{
            "a = " + repeat("[", depth) + repeat("]", depth),
            "a = " + repeat("{a = ", depth) + "1" + repeat("}", depth),
            repeat("a.", depth) + "a = 1",
            "[" + repeat("a.", depth - 1) + "a]",
            "[[" + repeat("a.", depth - 2) + "a]]",
            "[" + repeat("a.", depth - 3) + "a]\nb.c = []",
        };
    };
    for (const std::string& text : ways(256)) BOOST_TEST(read(text).starts_with('{'));
    for (const int depth : {257, 100'000})
        for (const std::string& text : ways(depth))
            BOOST_TEST(read(text).ends_with("nested deeper than the limit of 256"));
}

// Quadratic time would take minutes over either.
BOOST_AUTO_TEST_CASE(large_documents) {
    constexpr unsigned count = 200'000;
    std::string keys;
    for (unsigned key = 0; key < count; ++key) keys += std::to_string(key) + " = 1\n";
    BOOST_TEST(sasl::read_toml(keys).size() == count);

    const sasl::Inputs inputs = sasl::read_toml("a = \"" + repeat(R"(text\n)", count) + '"');
    BOOST_TEST(std::get<std::string>(inputs.at(0).value.content).size() == 5 * count);
}

BOOST_AUTO_TEST_SUITE_END()

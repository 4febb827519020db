// Patterns: their trees, their rejections, and three matchers that must agree on what they mean.
#include "lexer/automaton.hpp"
#include "lexer/pattern/checked.hpp"
#include "lexer/pattern/matcher.hpp"

#include <boost/test/unit_test.hpp>

#include <random>
#include <regex>

using namespace sasl::lexer;
using namespace sasl::lexer::pattern;

namespace {

using A = Character<'a'>;
using B = Character<'b'>;
using C = Character<'c'>;

template <Text text, class Tree>
constexpr bool gives = std::same_as<Parsed<text>, Tree>;

static_assert(gives<"a", A>);
static_assert(gives<"a*b+c?", Concatenation<Star<A>, B, Star<B>, Alternative<Nothing, C>>>);
static_assert(gives<"ab|c|((a))", Alternative<Concatenation<A, B>, C, A>>);
static_assert(gives<"a(b|c)*", Concatenation<A, Star<Alternative<B, C>>>>);
static_assert(gives<R"(\*\n)", Concatenation<Character<'*'>, Character<'\n'>>>);
static_assert(gives<R"([a-c\]x-])", Set<Bytes::of("abc]x-")>>);
static_assert(gives<"[^-a^]", Set<~Bytes::of("-a^")>>);

template <Text text, Reason reason, std::size_t offset>
constexpr bool rejects = gives<text, Rejected<reason, offset>>;

using enum Reason;
static_assert(rejects<"", expected_something_to_match, 0>);
static_assert(rejects<"a||b", expected_something_to_match, 2>);
static_assert(rejects<"a()", expected_something_to_match, 2>);
static_assert(rejects<"+a", there_is_nothing_to_repeat, 0>);
static_assert(rejects<"a*?", there_is_nothing_to_repeat, 2>);
static_assert(rejects<"(a(b)", group_is_not_closed, 5>);
static_assert(rejects<"a)b", bracket_closes_nothing, 1>);
static_assert(rejects<"a]", bracket_closes_nothing, 1>);
static_assert(rejects<"[a-", class_is_not_closed, 3>);
static_assert(rejects<"[^]", class_is_empty, 2>);
static_assert(rejects<"[a\xC3\xA9]", class_holds_only_ascii, 2>);
static_assert(rejects<"[z-a]", range_is_backwards, 3>);
static_assert(rejects<R"([\d-z])", range_needs_a_character_at_each_end, 4>);
static_assert(rejects<"a\\", escape_is_unfinished, 2>);
static_assert(rejects<R"(a\q)", escape_is_unknown, 2>);
static_assert(rejects<"a{2}", anchors_and_counts_are_not_supported, 1>);

static_assert(matches<"a*b+c?">("aabb") && !matches<"a*b+c?">("aac"));
static_assert(matches<"a?">("") && !matches<"a">(""));
static_assert(matches<"1\xC2\xB0?">("1") && !matches<"1\xC2\xB0?">("1\xC2"));

// Strings of these pieces, which are chosen to come near the pattern.
std::vector<std::string> strings_of(const std::vector<std::string>& pieces) {
    std::mt19937 random(1); // NOLINT(*-msc*): the same strings each time
    std::vector<std::string> strings(3000);
    for (std::string& text : strings)
        for (std::size_t count = random() % 7; count > 0; --count)
            text += pieces[random() % pieces.size()];
    return strings;
}

void require_agreement(std::string_view pattern, bool (*ours)(std::string_view),
                       const TokenPattern& for_spirit, const std::vector<std::string>& pieces) {
    const std::regex reference(pattern.begin(), pattern.end());
    const TokenAutomaton::Row row{for_spirit, TokenKind{1}};
    const TokenAutomaton spirit({&row, 1});
    std::size_t matched = 0;
    for (const std::string& text : strings_of(pieces)) {
        const bool expected = std::regex_match(text, reference);
        const char* cursor = text.data();
        const char* end = cursor + text.size();
        const bool scanned = spirit.scan(cursor, end) && cursor == end;
        BOOST_REQUIRE_MESSAGE(ours(text) == expected, pattern << " on '" << text << "'");
        BOOST_REQUIRE_MESSAGE(scanned == expected, pattern << " in Lex, on '" << text << "'");
        matched += expected ? 1 : 0;
    }
    BOOST_TEST(matched >= 5U, pattern << " matches too few strings to be tested by them");
}

template <Text text>
void compare(const std::vector<std::string>& pieces) {
    require_agreement(text.view(), matches<text>, checked<text>(), pieces);
}

template <TokenKind kind>
void compare(const std::vector<std::string>& pieces) {
    constexpr std::string_view text = definition_of(kind).pattern;
    compare<Text<text.size()>(text)>(pieces);
}

} // namespace

BOOST_AUTO_TEST_SUITE(token_patterns)

BOOST_AUTO_TEST_CASE(operators_mean_what_they_do_to_std_regex) {
    const std::vector<std::string> letters{"a", "b", "c"};
    compare<"a*b+c?">(letters);
    compare<"(a|b)*abb">(letters);
    compare<"(a?b?)*c">(letters);
    compare<"((a*)?|b)c(a?|b+)+">(letters);
    compare<"(ab|a)(bc|c)?|c+">(letters);
    compare<"a?a?a?aaa">(letters);
}

BOOST_AUTO_TEST_CASE(classes_and_escapes_mean_what_they_do_to_std_regex) {
    compare<".+">({"a", "\n", "\r", "\xFF", std::string(1, '\0')});
    compare<"[^a-c][-+][+-]?">({"a", "d", "+", "-", "\n", "\x80"});
    compare<R"([\]\\^]+\.)">({"]", "\\", "^", ".", "["});
    compare<R"(\d\w*\s[\d\s]?)">({"1", "_", "a", " ", "\v", "-"});
    compare<"\"/\"<a> \xC2\xB0">({"\"/\"", "<a> ", "\xC2\xB0", "/"});
}

BOOST_AUTO_TEST_CASE(the_token_table_means_what_it_does_to_std_regex) {
    compare<"block comment"_token>({"/*", "*/", "*", "/", "\n"});
    compare<"type"_token>({"u", "int", "64_t", "2", "x3", "float", "5"});
    compare<"integer"_token>({"0", "1", "9", "x", "b", "F", "u", "l", "L"});
    compare<"floating"_token>({"1", ".", "e", "-", "f"});
    compare<"string"_token>({"\"", "\\", "a", "\n", "\xC3"});
    compare<"malformed number"_token>({"1", ".", "e", "+", "_"});
}

// One that backtracked would not finish.
BOOST_AUTO_TEST_CASE(matching_is_linear) {
    const std::string text(200'000, 'a');
    BOOST_TEST(!matches<"(a|aa|a*)*b">(text));
    BOOST_TEST(matches<"(a|aa|a*)*b">(text + 'b'));
}

BOOST_AUTO_TEST_SUITE_END()

// Matching, building and rewriting trees.
#include "test/syntax/parsed.hpp"

#include <sasl/syntax_tree.hpp>

#include <boost/test/unit_test.hpp>

using namespace sasl;
using test::repeated;
using test::shape_of;

namespace {

// The text of each match, or of one of its holes.
std::string found(const TreePattern& pattern, std::string_view source, std::string_view hole = "") {
    const SyntaxTree tree(source);
    std::string texts;
    for (const Match& match : pattern.find_all(tree.root()))
        texts += '<' + std::string(tree.text_of(hole.empty() ? *match.node : match[hole])) + '>';
    return texts;
}

std::size_t rewrite(SyntaxTree& tree, const TreePattern& from, const TreePattern& to) {
    std::size_t count = 0;
    tree.apply([&](const NodeBuilder& build, Node& script) {
        count = grammar::rewrite(build, script, from, to);
    });
    return count;
}

bool becomes(std::string_view before, const TreePattern& from, const TreePattern& to,
             std::string_view after) {
    SyntaxTree tree(before);
    rewrite(tree, from, to);
    return tree.root() == SyntaxTree(after).root();
}

} // namespace

BOOST_AUTO_TEST_SUITE(rewriting)

BOOST_AUTO_TEST_CASE(a_pattern_matches_structure_and_not_text) {
    BOOST_TEST(found("$x * 2", "a*2; (b + c) * (2); 2 * d; e * 2.0; f / 2; g + h * 2", "x")
               == "<a><(b + c)><h>");
    BOOST_TEST(found("f($x)", "f(); f(1); f(1, 2); g(1)") == "<f(1)>");
    BOOST_TEST(found("\"$x\"", "\"_x\"; \"$x\"; a") == "<\"$x\">");
}

BOOST_AUTO_TEST_CASE(matches_inside_matches_are_found) {
    BOOST_TEST(found("f($x)", "f(g(f(f(1))))", "x") == "<g(f(f(1)))><f(1)><1>");
}

BOOST_AUTO_TEST_CASE(a_hole_that_comes_twice_matches_equal_trees) {
    BOOST_TEST(found("$x - $x", "a - b; v[i+1] - (v[i + 1]); v[i] - v[j]", "x") == "<v[i+1]>");
}

BOOST_AUTO_TEST_CASE(holes_stand_for_statements_types_and_names) {
    BOOST_TEST(found("if ($c) $body;", "if (a) { b; } if (c) d; else e;", "body") == "<{ b; }>");
    BOOST_TEST(found("const $type $name = 0;", "const int a = 0; int b = 0;", "type") == "<int>");
    BOOST_TEST(found("$a.$field + $b.$field", "p.x + q.y; p.z + q.z") == "<p.z + q.z>");
    BOOST_TEST(found("for (int $i = 0; $i < $n; ++$i) $body;",
                     "for (int i = 0; i < 3; ++i) ; for (int j = 0; j < 4; ++i) ;", "n")
               == "<3>");
}

BOOST_AUTO_TEST_CASE(a_bad_pattern_or_hole_says_what_is_wrong) {
    const auto says = [](const char* words) {
        return [=](const std::exception& error) {
            return std::string_view(error.what()).find(words) != std::string_view::npos;
        };
    };
    SyntaxTree tree("a + 1");
    BOOST_CHECK_EXCEPTION(TreePattern("$x +"), std::invalid_argument, says("<pattern>:1:5: error"));
    BOOST_CHECK_EXCEPTION(TreePattern("a; b;"), std::invalid_argument, says("one statement"));
    BOOST_CHECK_EXCEPTION(rewrite(tree, "$x + 1", "$y"), std::invalid_argument, says("hole $y"));
}

BOOST_AUTO_TEST_CASE(rewriting_goes_from_the_leaves_up_and_only_once) {
    BOOST_TEST(becomes("f(a * 1 * 1) * 1", "$x * 1", "$x", "f(a)"));
    BOOST_TEST(becomes("f(f(a))", "f($x)", "f(f($x))", "f(f(f(f(a))))"));
    BOOST_TEST(becomes("g(a) * b", "g($x)", "$x + 1", "(a + 1) * b"));
    BOOST_TEST(becomes("while (a) b;", "while ($c) $s;", "for (; $c;) $s;", "for (; a;) b;"));
}

BOOST_AUTO_TEST_CASE(a_subtree_with_two_parents_is_rewritten_once_for_each) {
    SyntaxTree tree("square(g(h(1)))");
    rewrite(tree, "square($x)", "$x * $x");
    BOOST_TEST(rewrite(tree, "1", "1 + 1") == 2U);
    BOOST_TEST((tree.root() == SyntaxTree("g(h(1 + 1)) * g(h(1 + 1))").root()));
}

BOOST_AUTO_TEST_CASE(a_replacer_may_decline_or_report) {
    SyntaxTree tree("f(1) + f(a)");
    tree.apply([](const NodeBuilder& build, Node& script) {
        grammar::rewrite(build, script, "f($x)", [](const NodeBuilder& at, const Match& match) {
            return match["x"].kind == NodeKind::integer ? at.integer(-5) : nullptr;
        });
    });
    BOOST_TEST(shape_of(tree.root()[0][0]) == "(+ (- 5) (call f a))");
    BOOST_CHECK_THROW(tree.apply([](const NodeBuilder& build, Node&) { build.error("no"); }),
                      CompileError);
}

BOOST_AUTO_TEST_CASE(new_nodes_stand_at_the_match_and_kept_ones_where_they_were) {
    SyntaxTree tree("1 +\n  twice(abc)");
    rewrite(tree, "twice($x)", "2 * $x");
    const Node& product = tree.root()[0][0][1];
    BOOST_TEST(shape_of(product) == "(* 2 abc)");
    BOOST_TEST(tree.text_of(product) == "twice(abc)");
    BOOST_TEST(tree.text_of(product[0]) == "twice(abc)");
    BOOST_TEST(tree.text_of(product[1]) == "abc");
    BOOST_TEST(tree.position_of(product[1]).line == 2U);
    BOOST_TEST(tree.position_of(product[1]).column == 9U);
}

BOOST_AUTO_TEST_CASE(each_use_of_a_pattern_declares_its_own_names) {
    SyntaxTree tree("f(a); f(b);");
    rewrite(tree, "f($x);", "{ auto $t = $x; g($t); }");
    BOOST_TEST(shape_of(tree.root()[1])
               == "(block (declaration auto (declarator:t`2 b)) (statement (call g t`2)))");
}

BOOST_AUTO_TEST_CASE(a_copy_has_attributes_of_its_own_which_patterns_ignore) {
    static constexpr grammar::Attribute<int> cost{"cost"};
    SyntaxTree("a + b").apply([](const NodeBuilder& build, Node& script) {
        Node* first = build.copy(script[0][0]);
        first->set(build.arena(), cost, 1);
        Node* second = build.copy(*first);
        BOOST_TEST((*first == *second));
        second->set(build.arena(), cost, 2);
        BOOST_TEST(first->get(cost) == 1);
        BOOST_TEST(TreePattern("a + b").match(*first).has_value());
    });
}

BOOST_AUTO_TEST_CASE(a_tree_200000_deep_is_matched_and_rewritten) {
    SyntaxTree tree("a" + repeated("+0", 200'000));
    BOOST_TEST(rewrite(tree, "$x + 0", "$x") == 200'000U);
    BOOST_TEST(shape_of(tree.root()) == "(script (result a))");
}

BOOST_AUTO_TEST_CASE(a_picture_has_an_edge_to_each_child_and_escapes_its_labels) {
    const std::string graph = draw_tree(SyntaxTree(R"(-a && "\n")").root()[0][0]);
    BOOST_TEST(graph.substr(graph.find("    0 ")) == R"(    0 [label="binary &amp;&amp;"]
    1 [label="prefix -"]
    0 -> 1
    2 [label="name a"]
    1 -> 2
    3 [label="string \"\\n\""]
    0 -> 3
}
)");
}

BOOST_AUTO_TEST_SUITE_END()

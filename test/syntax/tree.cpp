// Nodes: their attributes, their equality and their memory.
#include "grammar/traversal.hpp"
#include "grammar/tree_listing.hpp"
#include "test/syntax/parsed.hpp"

#include <boost/test/unit_test.hpp>

using namespace sasl::grammar;
using namespace sasl::test;

namespace {

constexpr Attribute<int> cost{"cost"};
constexpr Attribute<int> other_cost{"cost"};
constexpr Attribute<std::shared_ptr<int>> shared{"shared"};

bool are_equal(const std::string& a, const std::string& b) {
    return Parsed(a).script() == Parsed(b).script();
}

} // namespace

BOOST_AUTO_TEST_SUITE(trees)

BOOST_AUTO_TEST_CASE(an_attribute_is_known_by_its_key_and_not_its_name) {
    Arena arena;
    Node node(NodeKind::empty, {});
    BOOST_TEST(node.find(cost) == nullptr);
    BOOST_TEST(node.get(cost) == 0);

    node.set(arena, cost, 1);
    node.set(arena, other_cost, 2);
    node.set(arena, cost, 3);
    BOOST_TEST(node.get(cost) == 3);
    BOOST_TEST(node.get(other_cost) == 2);
}

BOOST_AUTO_TEST_CASE(the_arena_destroys_attributes) {
    const auto value = std::make_shared<int>(7);
    {
        Arena arena;
        arena.make(Node(NodeKind::empty, {}))->set(arena, shared, value);
        BOOST_TEST(value.use_count() == 2);
    }
    BOOST_TEST(value.use_count() == 1);
}

BOOST_AUTO_TEST_CASE(lists_that_grow_in_turn_keep_their_items) {
    Arena arena;
    ArenaList<int> up;
    ArenaList<int> down;
    std::vector<int> expected;
    for (int item = 0; item < 5000; ++item) {
        up.append(arena, item);
        down.append(arena, -item);
        expected.push_back(item);
    }
    BOOST_TEST(std::ranges::equal(up, expected));
    BOOST_TEST(std::ranges::equal(down, expected, {}, std::negate()));
}

BOOST_AUTO_TEST_CASE(equality_is_of_structure_and_not_of_position) {
    BOOST_TEST(are_equal("a+b*c", " (a) + /* */ (b * c)"));
    BOOST_TEST(!are_equal("a + b", "a - b"));
    BOOST_TEST(!are_equal("a + b", "a + c"));
    BOOST_TEST(!are_equal("a + b + c", "a + (b + c)"));
    BOOST_TEST(!are_equal("f(g(a), b)", "f(g(a, b))"));
    BOOST_TEST(!are_equal("const int a = 1;", "int a = 1;"));
}

BOOST_AUTO_TEST_CASE(equality_sees_added_attributes_in_any_order) {
    Parsed a("x");
    Parsed b("x");
    a.result().set(a.arena, cost, 1);
    BOOST_TEST((a.script() != b.script()));
    BOOST_TEST((b.script() != a.script()));

    a.result().set(a.arena, other_cost, 2);
    b.result().set(b.arena, other_cost, 2);
    b.result().set(b.arena, cost, 1);
    BOOST_TEST((a.script() == b.script()));
}

BOOST_AUTO_TEST_CASE(a_tree_200000_deep_is_walked_compared_and_listed) {
    constexpr std::size_t depth = 200'000;
    const std::string tail = repeated("+1", depth);
    const Parsed sum("1" + tail);
    BOOST_TEST(std::ranges::distance(preorder(sum.result())) == 2 * depth + 1);
    BOOST_TEST((sum.script() != Parsed("2" + tail).script()));
    BOOST_TEST(list_tree(sum.script()).size() < 256 * depth);
}

BOOST_AUTO_TEST_SUITE_END()

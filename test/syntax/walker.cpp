// The pull walker and its matchers, and the visitor and iterator that are made from it.
#include "grammar/traversal.hpp"
#include "test/syntax/parsed.hpp"

#include <boost/test/unit_test.hpp>

using namespace sasl::grammar;
using namespace sasl::lexer::literals;
using namespace sasl::test;

namespace {

// `<a` enters the name `a`, and `a>` leaves it.
std::string describe(const Event& event) {
    if (event.node == nullptr) return event.type == EventType::start ? "start" : "finish";
    const auto* text = event.node->find(attribute::text);
    const std::string label(text != nullptr ? *text : name_of(event.node->kind));
    return event.type == EventType::enter ? '<' + label : label + '>';
}

struct Sum {
    template <class Test>
    [[nodiscard]] std::string events(const Matcher<Test>& matcher) const {
        std::string found;
        for (Walker walker(root); walker.next();)
            if (walker.is(matcher)) found += describe(walker.event()) + ' ';
        return found;
    }

    Parsed parsed{"f(a, 1) + b"};
    const Node& root = parsed.result();
    const Node& call = root[0];
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(walkers, Sum)

BOOST_AUTO_TEST_CASE(events_come_in_source_order_between_start_and_finish) {
    Walker walker(root);
    std::string all = describe(walker.event());
    while (walker.next()) all += ' ' + describe(walker.event());
    BOOST_TEST(all == "start <binary <call <f f> <a a> <1 1> call> <b b> binary>");
    BOOST_TEST(describe(walker.event()) == "finish");
    BOOST_TEST(!walker.next());
}

BOOST_AUTO_TEST_CASE(each_matcher) {
    BOOST_TEST(events(of_type(EventType::leave)) == "f> a> 1> call> b> binary> ");
    BOOST_TEST(events(of_kind(NodeKind::call)) == "<call call> ");
    BOOST_TEST(events(same_node(call[1])) == "<a a> ");
    BOOST_TEST(events(has(attribute::symbol)) == "<binary binary> ");
    BOOST_TEST(events(has(attribute::text, "b")) == "<b b> ");
    BOOST_TEST(events(enters(NodeKind::name)) == "<f <a <b ");
    BOOST_TEST(events(enters_with(attribute::text)) == "<f <a <1 <b ");
    BOOST_TEST(events(enters_with(attribute::symbol, "+"_token)) == "<binary ");
    BOOST_TEST(events(leave_of(call)) == "call> ");
}

BOOST_AUTO_TEST_CASE(matchers_combine) {
    BOOST_TEST(events(enters(NodeKind::name) && !same_node(call[0])) == "<a <b ");
    BOOST_TEST(events(enters(NodeKind::integer) || leave_of(root)) == "<1 binary> ");
}

BOOST_AUTO_TEST_CASE(skip_to_moves_on_even_from_a_match) {
    Walker walker(root);
    BOOST_TEST(walker.skip_to(enters(NodeKind::name)));
    BOOST_TEST(walker.skip_to(enters(NodeKind::name)));
    BOOST_TEST(describe(walker.event()) == "<a");
    BOOST_TEST(walker.depth() == 2U);
    BOOST_TEST(!walker.skip_to(enters(NodeKind::call)));
    BOOST_TEST(describe(walker.event()) == "finish");
}

BOOST_AUTO_TEST_CASE(skipping_to_a_leave_does_not_visit_what_remains) {
    // With the call inside itself, a walk through the rest of it would never end.
    root.children[0]->children.append(parsed.arena, root.children[0]);

    Walker walker(root);
    walker.skip_to(enters_with(attribute::text, "a"));
    BOOST_TEST(walker.skip_to(leave_of(call)));
    BOOST_TEST(describe(walker.event()) == "call>");
    BOOST_TEST(walker.depth() == 1U);
    walker.next();
    BOOST_TEST(describe(walker.event()) == "<b");
}

BOOST_AUTO_TEST_CASE(a_leave_may_be_ahead_but_not_behind) {
    Walker walker(root);
    BOOST_TEST(walker.skip_to(leave_of(root[1])));
    BOOST_TEST(describe(walker.event()) == "b>");
    BOOST_TEST(!walker.skip_to(leave_of(call)));
}

BOOST_AUTO_TEST_CASE(require_gives_the_event_or_throws) {
    Walker walker(root);
    walker.next();
    BOOST_TEST(walker.require(enters(NodeKind::binary)).node == &root);
    BOOST_CHECK_THROW(walker.require(enters(NodeKind::call)), std::logic_error);
}

BOOST_AUTO_TEST_CASE(a_visitor_enters_and_leaves_each_node) {
    struct {
        void enter(const Node& node) { seen += describe({EventType::enter, &node}); }
        void leave(const Node& /*node*/) { seen += '>'; }
        std::string seen;
    } visitor;
    visit(root, visitor);
    BOOST_TEST(visitor.seen == "<binary<call<f><a><1>><b>>");
}

BOOST_AUTO_TEST_CASE(the_iterator_works_with_the_standard_algorithms) {
    static_assert(std::input_iterator<NodeIterator>);
    const Preorder nodes = preorder(root);
    BOOST_TEST(std::ranges::count(nodes, NodeKind::name, &Node::kind) == 3);
    BOOST_TEST(&*std::ranges::find(nodes, NodeKind::integer, &Node::kind) == &call[2]);
}

BOOST_AUTO_TEST_SUITE_END()

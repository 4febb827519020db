// A tree as a stream of events that the caller pulls, one at a time:
//
//     for (Walker walker(root); walker.skip_to(enters(NodeKind::call));)
//         use(walker.node());
//
// It keeps its own stack, so a tree of any depth is safe.
#pragma once

#include "grammar/node.hpp"

#include <concepts>
#include <stdexcept>
#include <vector>

namespace sasl::grammar {

enum class EventType : std::uint8_t { start, enter, leave, finish };

struct Event {
    EventType type = EventType::start;
    const Node* node = nullptr; // null at the start and the finish
};

// A test of an event. Matchers combine with &&, || and !.
template <std::predicate<const Event&> Test>
struct Matcher {
    Test matches;
};

template <class Test>
Matcher(Test) -> Matcher<Test>;

template <class A, class B>
auto operator&&(Matcher<A> a, Matcher<B> b) {
    return Matcher{[=](const Event& event) { return a.matches(event) && b.matches(event); }};
}

template <class A, class B>
auto operator||(Matcher<A> a, Matcher<B> b) {
    return Matcher{[=](const Event& event) { return a.matches(event) || b.matches(event); }};
}

template <class A>
auto operator!(Matcher<A> a) {
    return Matcher{[=](const Event& event) { return !a.matches(event); }};
}

inline auto of_type(EventType type) {
    return Matcher{[=](const Event& event) { return event.type == type; }};
}

inline auto of_kind(NodeKind kind) {
    return Matcher{[=](const Event& event) { return event.node && event.node->kind == kind; }};
}

inline auto same_node(const Node& node) {
    return Matcher{[wanted = &node](const Event& event) { return event.node == wanted; }};
}

template <class T>
auto has(const Attribute<T>& key) {
    return Matcher{[&key](const Event& event) { return event.node && event.node->find(key); }};
}

template <class T>
auto has(const Attribute<T>& key, std::type_identity_t<T> value) {
    return has(key) && Matcher{[&key, value](const Event& event) {
               return *event.node->find(key) == value;
           }};
}

inline auto enters(NodeKind kind) {
    return of_type(EventType::enter) && of_kind(kind);
}

template <class T, class... Value>
auto enters_with(const Attribute<T>& key, const Value&... value) {
    return of_type(EventType::enter) && has(key, value...);
}

// A type of its own, so that `skip_to` can go straight there.
struct LeaveTest {
    const Node* node;

    bool operator()(const Event& event) const {
        return event.type == EventType::leave && event.node == node;
    }
};

inline Matcher<LeaveTest> leave_of(const Node& node) {
    return {{&node}};
}

class Walker {
public:
    Walker() = default;
    explicit Walker(const Node& root) : root_(&root) {}

    [[nodiscard]] const Event& event() const { return event_; }
    [[nodiscard]] const Node& node() const { return *event_.node; }
    // How many ancestors the current node has.
    [[nodiscard]] std::size_t depth() const { return path_.size() - 1; }

    // Moves to the next event. False once that is the finish.
    bool next();

    template <class Test>
    [[nodiscard]] bool is(const Matcher<Test>& matcher) const {
        return matcher.matches(event_);
    }

    // Throws std::logic_error unless the current event matches.
    template <class Test>
    const Event& require(const Matcher<Test>& matcher) const {
        if (!is(matcher)) throw std::logic_error("the tree is not of the required shape");
        return event_;
    }

    // Moves on, by at least one event, to the next that matches. False if there is none.
    template <class Test>
    bool skip_to(const Matcher<Test>& matcher) {
        while (next())
            if (is(matcher)) return true;
        return is(matcher);
    }

    // Leaves the current node, or an ancestor, without visiting what remains of it.
    bool skip_to(const Matcher<LeaveTest>& matcher);

private:
    struct Level {
        const Node* node = nullptr;
        std::size_t next_child = 0;
    };

    const Node* root_ = nullptr;
    std::vector<Level> path_;
    Event event_;
};

} // namespace sasl::grammar

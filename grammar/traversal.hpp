// Two simpler ways through a tree than the walker that both are made from.
#pragma once

#include "grammar/walker.hpp"

#include <iterator>

namespace sasl::grammar {

template <class T>
concept Visitor = requires(T& visitor, const Node& node) {
    visitor.enter(node);
    visitor.leave(node);
};

void visit(const Node& root, Visitor auto& visitor) {
    for (Walker walker(root); walker.next();) {
        if (walker.is(of_type(EventType::enter)))
            visitor.enter(walker.node());
        else
            visitor.leave(walker.node());
    }
}

// Each node before its children.
class NodeIterator {
public:
    using value_type = Node;
    using difference_type = std::ptrdiff_t;

    NodeIterator() = default;
    explicit NodeIterator(const Node& root) : walker_(root) { walker_.next(); }

    const Node& operator*() const { return walker_.node(); }
    NodeIterator& operator++() {
        walker_.skip_to(of_type(EventType::enter));
        return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const {
        return walker_.is(of_type(EventType::finish));
    }

private:
    Walker walker_;
};

struct Preorder {
    const Node* root;

    [[nodiscard]] NodeIterator begin() const { return NodeIterator(*root); }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
};

inline Preorder preorder(const Node& root) {
    return {&root};
}

} // namespace sasl::grammar

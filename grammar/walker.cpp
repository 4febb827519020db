#include "grammar/walker.hpp"

namespace sasl::grammar {

bool Walker::next() {
    if (event_.type == EventType::leave) path_.pop_back();

    const Node* entered = nullptr;
    if (event_.type == EventType::start)
        entered = root_;
    else if (!path_.empty() && path_.back().next_child < path_.back().node->children.size())
        entered = path_.back().node->children[path_.back().next_child++];

    if (entered != nullptr) {
        path_.push_back({entered});
        event_ = {EventType::enter, entered};
    } else if (!path_.empty()) {
        event_ = {EventType::leave, path_.back().node};
    } else {
        event_ = {EventType::finish};
    }
    return event_.type != EventType::finish;
}

bool Walker::skip_to(const Matcher<LeaveTest>& matcher) {
    const Node* target = matcher.matches.node;
    std::size_t open = path_.size() - (event_.type == EventType::leave ? 1 : 0);
    while (open > 0 && path_[open - 1].node != target) --open;

    if (open > 0)
        path_.resize(open);
    else if (!skip_to(same_node(*target)))
        return false;
    event_ = {EventType::leave, target};
    return true;
}

} // namespace sasl::grammar

// Makes and finds handlers for two steps in a row, given which sets of actions go together.
#pragma once

#include "vm/interpreter/handlers.hpp"

#include <bitset>
#include <span>
#include <unordered_map>
#include <vector>

namespace sasl::vm::interpreter {

// The second step keeps its own handler, for whatever jumps straight to it.
template <Action first, Action second>
Flow both(Machine& m) {
    const Flow flow = first(m);
    if (flow != Flow::next) return flow;
    ++m.ip;
    return second(m);
}

template <Action... members>
struct Set {
    static constexpr std::array alone{&handler<members>...};
    template <Action first>
    static constexpr std::array after{&handler<both<first, members>>...};

    template <Action... others>
    constexpr Set<members..., others...> operator+(Set<others...> /*others*/) const {
        return {};
    }
};

template <class Actions>
struct Family {
    std::string_view name;
    Actions actions;
};

template <class Actions>
Family(std::string_view, Actions) -> Family<Actions>;

class PairTable {
public:
    static constexpr std::size_t max_groups = 128;

    // Each of the first actions, followed by each of the second.
    template <Action... firsts, class Seconds>
    void add(Set<firsts...> /*firsts*/, Seconds /*seconds*/) {
        static constexpr std::array rows{Seconds::template after<firsts>.data()...};
        add({Set<firsts...>::alone, Seconds::alone, rows.data()});
    }

    // Null if there is none.
    [[nodiscard]] Handler find(Handler first, Handler second) const {
        const auto row = roles_.find(first);
        const auto column = roles_.find(second);
        if (row == roles_.end() || column == roles_.end()) return nullptr;
        const std::bitset shared = row->second.first_in & column->second.second_in;
        if (shared.none()) return nullptr;
        std::size_t index = 0;
        while (!shared[index]) ++index;
        const Group& group = groups_[index];
        return group.rows[index_in(group.firsts, first)][index_in(group.seconds, second)];
    }

private:
    struct Group {
        std::span<const Handler> firsts;
        std::span<const Handler> seconds;
        const Handler* const* rows;
    };
    // A bit for each group.
    struct Roles {
        std::bitset<max_groups> first_in;
        std::bitset<max_groups> second_in;
    };

    [[gnu::noinline]] void add(const Group& group) {
        for (const Handler first : group.firsts) roles_[first].first_in.set(groups_.size());
        for (const Handler second : group.seconds) roles_[second].second_in.set(groups_.size());
        groups_.push_back(group);
    }

    std::vector<Group> groups_;
    std::unordered_map<Handler, Roles> roles_;
};

} // namespace sasl::vm::interpreter

// A table-driven push-down automaton. Its state is the top of its stack, and its table says what
// to do with each symbol in each state.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sasl::lexer {

enum class Move : std::uint8_t { accept, error, push, pop };

// States and symbols are enumerations that count from zero. The first state is the bottom of the
// stack, and a pair that is never set is accepted.
template <class StateType, std::size_t state_count, class SymbolType, std::size_t symbol_count>
class TransitionTable {
public:
    using State = StateType;
    using Symbol = SymbolType;

    struct Transition {
        Move move = Move::accept;
        State pushed{};
    };

    constexpr void set(State state, Symbol symbol, Transition transition) {
        cells_[static_cast<std::size_t>(state)][static_cast<std::size_t>(symbol)] = transition;
    }
    constexpr void set_in_every_state(Symbol symbol, Transition transition) {
        for (auto& row : cells_) row[static_cast<std::size_t>(symbol)] = transition;
    }
    [[nodiscard]] constexpr Transition at(State state, Symbol symbol) const {
        return cells_[static_cast<std::size_t>(state)][static_cast<std::size_t>(symbol)];
    }

private:
    std::array<std::array<Transition, symbol_count>, state_count> cells_{};
};

enum class Outcome : std::uint8_t { taken, rejected, too_deep };

// Each state on the stack keeps the `Mark` that was fed with its symbol: where it opened, say.
template <class Table, class Mark>
class PushDownAutomaton {
public:
    PushDownAutomaton(const Table& table, std::size_t max_depth)
        : table_(&table), max_depth_(max_depth) {}

    // A symbol that is not taken changes nothing.
    Outcome feed(typename Table::Symbol symbol, const Mark& mark) {
        const auto transition = table_->at(state(), symbol);
        switch (transition.move) {
        case Move::accept: break;
        case Move::error: return Outcome::rejected;
        case Move::pop: stack_.pop_back(); break;
        case Move::push:
            if (depth() == max_depth_) return Outcome::too_deep;
            stack_.push_back({transition.pushed, mark});
        }
        return Outcome::taken;
    }

    [[nodiscard]] typename Table::State state() const { return stack_.back().state; }
    [[nodiscard]] const Mark& mark() const { return stack_.back().mark; }
    [[nodiscard]] std::size_t depth() const { return stack_.size() - 1; }

private:
    struct Entry {
        typename Table::State state{};
        Mark mark{};
    };

    const Table* table_;
    std::size_t max_depth_;
    std::vector<Entry> stack_{Entry{}};
};

} // namespace sasl::lexer

// What recognisers are made of: states, and the state that each character leads to from each.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace sasl::toml {

// `no` and `yes` are final. All others are made by a StateTable, and mean "maybe".
enum class State : std::uint8_t { no, yes };

// As between the brackets of a regular expression: "a-z_-".
using Characters = std::string_view;

// Filled in at compile time. A character with no rule leads to `no`, and of two rules for one
// character the later counts, so exceptions follow the general case.
class StateTable {
public:
    constexpr State state() { return static_cast<State>(size_++); }

    template <std::size_t count>
    constexpr std::array<State, count> states() {
        std::array<State, count> made{};
        for (State& each : made) each = state();
        return made;
    }

    constexpr void on(State from, Characters characters, State to) {
        while (!characters.empty()) {
            const bool is_range = characters.size() >= 3 && characters[1] == '-';
            const std::size_t last = column_of(characters[is_range ? 2 : 0]);
            for (std::size_t column = column_of(characters[0]); column <= last; ++column)
                rows_.at(static_cast<std::size_t>(from))[column] = to;
            characters.remove_prefix(is_range ? 3 : 1);
        }
    }
    constexpr void on(std::initializer_list<State> from, Characters characters, State to) {
        for (const State each : from) on(each, characters, to);
    }

    // A new state, from which `count` of these characters lead to `to`.
    constexpr State expect(Characters characters, State to, int count = 1) {
        for (; count > 0; --count) {
            const State from = state();
            on(from, characters, to);
            to = from;
        }
        return to;
    }

    // A new state, from which this word leads to `to`. A '#' stands for any digit.
    constexpr State spell(std::string_view word, State to) {
        for (; !word.empty(); word.remove_suffix(1))
            to = expect(word.back() == '#' ? "0-9" : word.substr(word.size() - 1), to);
        return to;
    }

    [[nodiscard]] constexpr State next(State from, char character) const {
        return rows_[static_cast<std::size_t>(from)][column_of(character)];
    }

private:
    static constexpr std::size_t column_of(char byte) { return static_cast<unsigned char>(byte); }

    // Too few rows is a compile error.
    std::array<std::array<State, 256>, 200> rows_{};
    std::size_t size_ = 2;
};

} // namespace sasl::toml

// A table with one cell for each combination of some template arguments, filled while compiling.
// It is how a value known only at run time picks a template's instance.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

namespace sasl::vm {

// `Cell::at<i, j, ...>()` gives the cell for each index within the extents.
template <class Cell, std::size_t... extents>
class Tabulated {
public:
    static auto at(auto... indices) {
        std::size_t flat = 0;
        ((flat = flat * extents + static_cast<std::size_t>(indices)), ...);
        return cells[flat];
    }

private:
    static constexpr std::size_t digit(std::size_t flat, std::size_t position) {
        constexpr std::array sizes{extents...};
        for (std::size_t later = position + 1; later < sizes.size(); ++later) flat /= sizes[later];
        return flat % sizes[position];
    }

    template <std::size_t flat, std::size_t... positions>
    static constexpr auto cell(std::index_sequence<positions...> /*positions*/) {
        return Cell::template at<digit(flat, positions)...>();
    }

    template <std::size_t... flat>
    static constexpr auto fill(std::index_sequence<flat...> /*cells*/) {
        constexpr auto positions = std::make_index_sequence<sizeof...(extents)>();
        return std::array<decltype(cell<0>(positions)), sizeof...(flat)>{cell<flat>(positions)...};
    }

    static constexpr auto cells = fill(std::make_index_sequence<(extents * ...)>());
};

} // namespace sasl::vm

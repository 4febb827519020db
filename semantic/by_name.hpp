// For tables that are keyed by a script's names.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <cstdint>
#include <string_view>

namespace sasl::semantic {

struct NameHash {
    using is_avalanching = void;

    // An address differs in each process, so no script can be made of names that collide.
    static constexpr char seed = 0;

    std::size_t operator()(std::string_view name) const {
        return XXH3_64bits_withSeed(name.data(), name.size(), std::bit_cast<std::uintptr_t>(&seed));
    }
};

template <class T>
using ByName = boost::unordered_flat_map<std::string_view, T, NameHash>;

} // namespace sasl::semantic

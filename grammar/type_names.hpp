// The names that a script has declared as types, which tell `(Real) -x` from `(a) - x`.
#pragma once

#include "lexer/name_hash.hpp"

#include <algorithm>
#include <unordered_map>

namespace sasl::grammar {

// Bodies may be parsed out of turn, so each name is known only from where it is declared.
class TypeNames {
public:
    void add(std::string_view name, std::uint32_t offset) {
        std::uint32_t& first = first_offsets_.emplace(name, offset).first->second;
        first = std::min(first, offset);
    }

    [[nodiscard]] bool has(std::string_view name, std::uint32_t offset) const {
        const auto found = first_offsets_.find(name);
        return found != first_offsets_.end() && found->second <= offset;
    }

private:
    std::unordered_map<std::string_view, std::uint32_t, lexer::NameHash> first_offsets_;
};

} // namespace sasl::grammar

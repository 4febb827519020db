// What a script's use of an undeclared name says of its type. In `ok && region == "North" ? x : 0`,
// `ok` is a bool, `region` a string and `x` a double. A table's cells have no say, so a formula
// means the same on any table.
#pragma once

#include "sasl/syntax_tree.hpp"

#include <functional>
#include <map>

namespace sasl::command {

// Of two uses of one name, the later here counts.
enum class Use : std::uint8_t { condition, number, text };

using Uses = std::map<std::string_view, Use>;

// `is_given_text` picks out the undeclared names that are known to be strings.
Uses find_uses(const grammar::Node& script,
               const std::function<bool(std::string_view name)>& is_given_text);

} // namespace sasl::command

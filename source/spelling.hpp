// "Did you mean ...?"
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace sasl::source {

// The candidate that `word` is most likely a slip for, if any is close enough.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates);

} // namespace sasl::source

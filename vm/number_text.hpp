// Scalars to and from text, whatever the locale.
#pragma once

#include "scalar.hpp"

#include <optional>
#include <string>

namespace sasl::vm {

// The shortest text that reads back as the same value.
std::string scalar_text(Scalar scalar, Bits bits);
// The same, written in place. Gives its end.
char* write_scalar_text(Scalar scalar, const void* value, char* first);
inline constexpr std::size_t longest_scalar_text = 24;

// Nothing unless all of the text is a value that the scalar can hold: `1e3` is an int, `1.5` not.
std::optional<Bits> parse_scalar(std::string_view text, Scalar scalar);

} // namespace sasl::vm

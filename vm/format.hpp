// The `format` builtin. fmt formats each scalar; the fields are found here, so that a width can be
// checked against the memory limit first, and so that one field can take a vector or a list.
#pragma once

#include "vm/text_writer.hpp"

namespace sasl::vm {

// `arguments` is a struct with a field for each. Throws a Fault if the pattern does not fit them.
void write_formatted(TextWriter& writer, std::string_view pattern, const Type& arguments,
                     const std::byte* values);

// Why the pattern cannot fit arguments of these types, whatever their values.
std::optional<std::string> check_format(std::string_view pattern, const Type& arguments);

} // namespace sasl::vm

// The `format` builtin: finds the fields of a pattern. One field can take a whole vector or list.
#pragma once

#include "vm/text_writer.hpp"

namespace sasl::vm {

// `arguments` is a struct with a field for each. Throws a Fault if the pattern does not fit them.
void write_formatted(TextWriter& writer, std::string_view pattern, const Type& arguments,
                     const std::byte* values);

// What a pattern does with arguments of some types, whatever their values.
struct FormatCheck {
    enum class Use : std::uint8_t { none, plain, as_floating_point };

    std::optional<std::string> problem; // why it cannot fit them
    std::vector<Use> uses{};            // of each
};

FormatCheck check_format(std::string_view pattern, const Type& arguments);

} // namespace sasl::vm

// A diagnostic as people read it: `file:line:column: error: ...`, then the line with a caret.
#pragma once

#include "source/diagnostics.hpp"
#include "source/sources.hpp"

#include <span>
#include <string>

namespace sasl::source {

enum class Colour : std::uint8_t { off, on };

std::string render(const Sources& sources, std::span<const Diagnostic> diagnostics, Colour colour);

// Replaces what a terminal would act on or garble: control characters and broken UTF-8.
std::string printable(std::string_view text);

} // namespace sasl::source

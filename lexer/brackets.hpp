// Checks ()[]{} before parsing, so that a message can show both ends of a bad pair, and the parser
// can rely on every bracket having its partner.
#pragma once

#include "lexer/token.hpp"
#include "source/diagnostics.hpp"

#include <span>

namespace sasl::lexer {

// More text could complete what is `unfinished`, but not what is `wrong`.
enum class Balance : std::uint8_t { balanced, unfinished, wrong };

Balance check_brackets(std::span<const Token> tokens, source::Diagnostics& diagnostics);

} // namespace sasl::lexer

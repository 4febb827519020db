// The table that `sasl emit tokens` shows.
#pragma once

#include "lexer/token.hpp"

#include <span>
#include <string>

namespace sasl::lexer {

std::string list_tokens(const source::Source& source, std::span<const Token> tokens);

} // namespace sasl::lexer

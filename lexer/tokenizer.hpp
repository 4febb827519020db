// Text to tokens.
#pragma once

#include "lexer/diagnostics.hpp"
#include "lexer/token.hpp"

#include <vector>

namespace sasl::lexer {

class Vocabulary;

enum class Skipped : std::uint8_t { drop, keep };

// The last token is always "end of input". Whatever is no token is reported and left out.
std::vector<Token> tokenize(const Source& source, Diagnostics& diagnostics,
                            Skipped skipped = Skipped::drop);

// The same, with a host's tokens too.
std::vector<Token> tokenize(const Source& source, const Vocabulary& added,
                            Diagnostics& diagnostics);

} // namespace sasl::lexer

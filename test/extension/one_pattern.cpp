// The tests compile this with malformed patterns, and read what the C++ compiler says.
#include "lexer/pattern/checked.hpp"

#ifndef PATTERN
#define PATTERN "[0-9]+deg"_pattern
#endif

sasl::lexer::TokenPattern one_pattern() {
    using namespace sasl::lexer::literals;
    return PATTERN;
}

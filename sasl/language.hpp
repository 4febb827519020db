// The words of the language, for highlighting, completion and help. docs/tooling.md is its guide.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sasl {

struct Token {
    // Its row of the token table: "name", "type", "string", or its own text, as for "while" or "+".
    std::string_view kind;
    std::string text;
    std::uint32_t offset = 0; // in bytes, after any byte-order mark
};

// Comments and whatever is no token are left out, so any text will do.
std::vector<Token> tokens_of(std::string_view source);

// The keywords, and the names of the usual types.
std::vector<std::string_view> reserved_words();

struct Builtin {
    std::string_view name;
    std::string declaration; // "clamp(number x, number low, number high)"
    std::string_view summary;
    std::string_view formula;     // in SASL, if it is defined by one
    std::string explanation;      // of words such as "number" in the declaration
    std::vector<bool> takes_text; // for each parameter; the last also stands for any after it
};

std::vector<std::string_view> builtin_names();
// Its overloads; none if it is no builtin.
std::vector<Builtin> builtins_named(std::string_view name);

} // namespace sasl

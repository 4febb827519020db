// The words of the language, taken from its tables.
#pragma once

#include <string>
#include <vector>

namespace sasl::fuzz {

struct Words {
    std::vector<std::string> tokens{}; // those with one spelling
    std::vector<std::string> operators{};
    std::vector<std::string> types{};
    std::vector<std::string> builtins{};
    std::vector<std::string> numbers{}; // at the edges of the types and the limits
};

const Words& words();

} // namespace sasl::fuzz

// A calculator: each line that you type is a script.
#include <sasl/sasl.hpp>

#include <iostream>

// clang-format off
int main() {
    for (std::string line; std::getline(std::cin, line);)
        try { std::cout << sasl::eval<double>(line) << '\n'; }
        catch (const sasl::Error& error) { std::cerr << error.what() << '\n'; }
}

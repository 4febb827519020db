// Writes docs/builtins.md, for `./dev docs`.
#include "semantic/builtins.hpp"

#include <iostream>

int main() {
    std::cout << sasl::semantic::builtin_reference();
}

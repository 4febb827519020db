// sasl-run-scripts PATH...: runs the scripts in those files or directories, and shows each whose
// result differs from what it states. Handy while writing them.
#include "test/support/scripts.hpp"

#include <iostream>
#include <span>

int main(int count, char** arguments) {
    int passed = 0;
    int failed = 0;
    for (const char* path : std::span(arguments + 1, arguments + count)) {
        for (const sasl::test::Script& script : sasl::test::scripts_in(path)) {
            for (const sasl::Engine engine : sasl::test::engines()) {
                const std::string actual = sasl::test::run(script, engine).transcript;
                if (actual == script.expected && !actual.empty()) {
                    ++passed;
                    continue;
                }
                ++failed;
                std::cout << script.name << " (" << sasl::test::name_of(engine) << ')'
                          << "\n--- stated\n"
                          << script.expected << "--- actual\n"
                          << actual << '\n';
            }
        }
    }
    std::cout << passed << " passed, " << failed << " failed\n";
    return failed == 0 && passed > 0 ? 0 : 1;
}

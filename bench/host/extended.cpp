// bench-extended FILE: as `sasl check`, in a language that has one operator more.
#include <sasl/extension.hpp>

#include <fmt/core.h>

#include <fstream>
#include <sstream>

int main(int count, char** arguments) try {
    using namespace sasl;
    if (count != 2) throw std::runtime_error("usage: bench-extended FILE");
    std::ostringstream source;
    if (!(source << std::ifstream(arguments[1]).rdbuf()))
        throw std::runtime_error("cannot read the file");

    Compiler compiler;
    compiler.extend([](Extension& language) {
        language.binary(language.token("^^"), Precedence::power, Grouping::right,
                        [](const NodeBuilder& build, const Node* left, const Node* right) {
                            return build.from("pow($x, $y)", {{"x", left}, {"y", right}});
                        });
    });
    static_cast<void>(compiler.compile(source.view()));
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "bench-extended: {}\n", error.what());
    return 1;
}

// Chapter 3: `^` as a power.
#include "run.hpp"

#include <sasl/extension.hpp>

using namespace sasl;

const Node* make_power(const NodeBuilder& build, const Node* base, const Node* exponent) {
    return build.from("$base ** $exponent", {{"base", base}, {"exponent", exponent}});
}

void add_power(Extension& language) {
    const TokenKind caret = language.token("^");
    language.binary(caret, Precedence::power, Grouping::right, make_power);
}

int main(int count, char** arguments) {
    Compiler compiler;
    compiler.extend(add_power);
    return run(compiler, count, arguments);
}

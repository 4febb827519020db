// Chapter 5: the statement `repeat (n) { ... }`.
#include "run.hpp"

#include <sasl/extension.hpp>

using namespace sasl;
using namespace sasl::rules;

const Node* make_repeat(const NodeBuilder& build, const Node* count, const Node* body) {
    return build.from("for (int64_t $left = $count; $left > 0; --$left) $body;",
                      {{"count", count}, {"body", body}});
}

void add_repeat(Extension& language) {
    const TokenKind repeat = language.token("repeat");
    const auto& standard = standard_rules();
    language.statement(repeat) = (token(repeat) >> standard.condition(state)
                                  >> standard.body(state))[make<&make_repeat>(_1, _2, _3)];
}

int main(int count, char** arguments) {
    Compiler compiler;
    compiler.extend(add_repeat);
    return run(compiler, count, arguments);
}

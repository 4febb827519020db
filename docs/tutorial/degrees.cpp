// Chapter 4: the literal `90deg`.
#include "run.hpp"

#include <sasl/extension.hpp>

#include <charconv>
#include <numbers>

using namespace sasl;
using namespace sasl::rules;

const Node* make_angle(const NodeBuilder& build) {
    const std::string_view text = build.text();
    double degrees = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), degrees).ec != std::errc{}
        || degrees > 360) {
        build.error("this angle is more than a full turn").help("angles go from 0deg to 360deg");
        return nullptr;
    }
    return build.floating(degrees / 180 * std::numbers::pi);
}

void add_degrees(Extension& language) {
    const TokenKind angle = language.token("angle", R"([0-9]+(\.[0-9]+)?deg)"_pattern);
    language.literal(angle) = token(angle)[make<&make_angle>(_1)];
}

int main(int count, char** arguments) {
    Compiler compiler;
    compiler.extend(add_degrees);
    return run(compiler, count, arguments);
}

#include "sasl/text.hpp"

#include "lexer/tokenizer.hpp"

#include <fmt/compile.h>

#include <cmath>

namespace sasl {

std::string spell_name(std::string_view name) {
    return lexer::spell_name(name);
}

bool loses_digits(std::string_view text, double value) {
    if (std::fabs(value) < 0x1p53 || !std::isfinite(value)) return false;
    std::string plain(text.substr(text.find_first_not_of("+-")));
    const std::string held = fmt::format(FMT_COMPILE("{:.0f}"), std::fabs(value));
    if (const auto whole = parse_scalar(plain, vm::Scalar::uint64))
        return scalar_text(vm::Scalar::uint64, *whole) != held;
    const std::size_t exponent = plain.find_first_of("eE");
    plain = plain.substr(0, exponent);
    std::erase(plain, '.');
    plain.erase(0, plain.find_first_not_of('0'));
    return (exponent == std::string::npos || plain.size() >= held.size())
           && !plain.starts_with(held);
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    const auto meant = nearest(name, known);
    return meant ? "; did you mean '" + std::string(*meant) + "'?" : "";
}

} // namespace sasl

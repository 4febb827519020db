#include "vm/number_text.hpp"

#include <fmt/compile.h>

#include <charconv>
#include <cmath>
#include <limits>

namespace sasl::vm {
namespace {

template <class T>
std::optional<T> read_whole(std::string_view text, auto... base) {
    T value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
    if (error != std::errc{} || end != text.end()) return std::nullopt;
    return value;
}

std::optional<std::uint64_t> read_whole_number(std::string_view digits) {
    const std::string_view prefix = digits.substr(0, 2);
    if (prefix == "0x" || prefix == "0X") return read_whole<std::uint64_t>(digits.substr(2), 16);
    if (prefix == "0b" || prefix == "0B") return read_whole<std::uint64_t>(digits.substr(2), 2);
    if (const auto decimal = read_whole<std::uint64_t>(digits)) return decimal;

    // From 2^53 a double may have rounded what was written.
    const auto real = read_whole<double>(digits);
    if (!real || *real != std::floor(*real) || *real >= 0x1p53) return std::nullopt;
    return static_cast<std::uint64_t>(*real);
}

template <class T>
std::optional<Bits> parse_as(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.starts_with('-')) return std::nullopt;

    if constexpr (std::floating_point<T>) {
        std::optional<T> value = read_whole<T>(text);
        if (!value)
            if (const auto whole = read_whole_number(text)) value = static_cast<T>(*whole);
        if (!value) return std::nullopt;
        return to_bits(negative ? -*value : *value);
    } else {
        const auto magnitude = read_whole_number(text);
        const auto most = static_cast<std::uint64_t>(std::numeric_limits<T>::max());
        const std::uint64_t most_negative = std::is_signed_v<T> ? most + 1 : 0;
        if (!magnitude || *magnitude > (negative ? most_negative : most)) return std::nullopt;
        return to_bits(static_cast<T>(negative ? -*magnitude : *magnitude));
    }
}

} // namespace

char* write_scalar_text(Scalar scalar, const void* value, char* first) {
    return with_native(scalar, [&]<class T>(T /*type*/) {
        auto number = load<T>(value);
        // The sign of a NaN differs between engines, and means nothing.
        if constexpr (std::floating_point<T>)
            if (std::isnan(number)) number = std::fabs(number);
        return fmt::format_to(first, FMT_COMPILE("{}"), number);
    });
}

std::string scalar_text(Scalar scalar, Bits bits) {
    std::array<char, longest_scalar_text> text{};
    return {text.data(), write_scalar_text(scalar, &bits, text.data())};
}

std::optional<Bits> parse_scalar(std::string_view text, Scalar scalar) {
    if (scalar == Scalar::boolean && (text == "true" || text == "false"))
        return to_bits(text == "true");
    return with_native(scalar, [&]<class T>(T /*type*/) { return parse_as<T>(text); });
}

} // namespace sasl::vm

// SASL's answers where C++ has none: overflow, wide shifts, and conversions out of range.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace sasl::vm::arithmetic {

// Unsigned arithmetic wraps.
template <class T>
constexpr auto wrapping(T value) {
    if constexpr (std::integral<T>)
        return static_cast<std::make_unsigned_t<T>>(value);
    else
        return value;
}

template <class T>
constexpr T divide(T dividend, T divisor) {
    if constexpr (std::signed_integral<T>)
        if (divisor == -1) [[unlikely]]
            return static_cast<T>(-wrapping(dividend));
    return dividend / divisor;
}

template <class T>
constexpr T remainder(T dividend, T divisor) {
    if constexpr (std::floating_point<T>)
        return std::fmod(dividend, divisor);
    else if (std::signed_integral<T> && divisor == static_cast<T>(-1)) [[unlikely]]
        return 0;
    else
        return dividend % divisor;
}

template <class T>
constexpr T absolute(T value) {
    if constexpr (std::floating_point<T>)
        return std::fabs(value);
    else if constexpr (std::signed_integral<T>)
        return value < 0 ? static_cast<T>(-wrapping(value)) : value;
    else
        return value;
}

template <class T>
constexpr unsigned shift_count(T count) {
    return static_cast<unsigned>(count) % (8 * sizeof(T));
}

template <class To, class From>
constexpr To convert(From value) {
    if constexpr (std::floating_point<From> && std::integral<To> && !std::same_as<To, bool>) {
        using Limits = std::numeric_limits<To>;
        if (value >= static_cast<From>(Limits::max())) return Limits::max();
        if (value > static_cast<From>(Limits::min())) return static_cast<To>(value);
        return std::isnan(value) ? 0 : Limits::min();
    } else {
        return static_cast<To>(value);
    }
}

template <std::integral T>
constexpr T reverse_bits(T value) {
    auto bits = wrapping(value);
    auto mask = ~decltype(bits){};
    for (unsigned width = 4 * sizeof(T); width > 0; width /= 2) {
        mask ^= mask << width;
        bits = ((bits >> width) & mask) | ((bits << width) & ~mask);
    }
    return static_cast<T>(bits);
}

} // namespace sasl::vm::arithmetic

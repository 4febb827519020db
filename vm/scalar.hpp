// The kinds of value that fit in one place on the VM's stack.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace sasl::vm {

struct Object;

// The language's own come first, in the order in which they convert upwards.
enum class Scalar : std::uint8_t {
    boolean,
    int32,
    uint32,
    int64,
    uint64,
    float32,
    float64,
    object,  // a list or a string
    address, // of a variable or a part of one
};

inline constexpr std::size_t language_scalars = 7;

template <Scalar scalar>
using Native = std::tuple_element_t<static_cast<std::size_t>(scalar),
                                    std::tuple<bool, std::int32_t, std::uint32_t, std::int64_t,
                                               std::uint64_t, float, double, Object*, std::byte*>>;

template <class T, Scalar candidate = Scalar::boolean>
consteval Scalar scalar_of() {
    if constexpr (std::is_same_v<T, Native<candidate>>)
        return candidate;
    else
        return scalar_of<T, static_cast<Scalar>(static_cast<int>(candidate) + 1)>();
}

constexpr std::string_view name_of(Scalar scalar) {
    constexpr auto names = std::to_array<std::string_view>(
        {"bool", "int", "uint", "int64_t", "uint64_t", "float", "double", "object", "address"});
    return names[static_cast<std::size_t>(scalar)];
}

constexpr std::uint32_t size_of(Scalar scalar) {
    if (scalar == Scalar::boolean) return 1;
    return scalar <= Scalar::uint32 || scalar == Scalar::float32 ? 4 : 8;
}

constexpr bool is_integer(Scalar scalar) {
    return scalar >= Scalar::int32 && scalar <= Scalar::uint64;
}

constexpr bool is_signed(Scalar scalar) {
    return scalar == Scalar::int32 || scalar == Scalar::int64;
}

constexpr bool is_floating(Scalar scalar) {
    return scalar == Scalar::float32 || scalar == Scalar::float64;
}

// Calls `function` with a zero of the C++ type of one of the language's scalars.
template <class Function>
constexpr decltype(auto) with_native(Scalar scalar, Function&& function) {
    switch (scalar) {
    case Scalar::boolean: return function(false);
    case Scalar::int32: return function(std::int32_t{});
    case Scalar::uint32: return function(std::uint32_t{});
    case Scalar::int64: return function(std::int64_t{});
    case Scalar::uint64: return function(std::uint64_t{});
    case Scalar::float32: return function(float{});
    default: return function(double{});
    }
}

// Script memory is plain bytes, laid out as C would lay it out.
template <class T>
T load(const void* address) {
    T value;
    std::memcpy(static_cast<void*>(&value), address, sizeof(T)); // NOLINT(*-sizeof-expression)
    return value;
}

template <class T>
void store(void* address, const T& value) {
    std::memcpy(address, static_cast<const void*>(&value),
                sizeof(T)); // NOLINT(*-sizeof-expression)
}

// Any scalar: its bytes, then zeros.
using Bits = std::uint64_t;
static_assert(std::endian::native == std::endian::little && sizeof(void*) == sizeof(Bits));

template <class T>
Bits to_bits(T value) {
    Bits bits = 0;
    store(&bits, value);
    return bits;
}

template <class T>
T from_bits(Bits bits) {
    return load<T>(&bits);
}

constexpr std::uint64_t round_up(std::uint64_t size, std::uint64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

} // namespace sasl::vm

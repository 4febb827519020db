// SASL's vectors and matrices, for passing to and from scripts.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace sasl {

template <class T, std::size_t size>
struct Vector;

template <class T>
struct Vector<T, 2> {
    T x{}, y{};
    bool operator==(const Vector&) const = default;
};

template <class T>
struct Vector<T, 3> {
    T x{}, y{}, z{};
    bool operator==(const Vector&) const = default;
};

template <class T>
struct Vector<T, 4> {
    T x{}, y{}, z{}, w{};
    bool operator==(const Vector&) const = default;
};

template <class T, std::size_t row_count, std::size_t column_count>
struct Matrix {
    std::array<Vector<T, column_count>, row_count> rows{};
    bool operator==(const Matrix&) const = default;
};

// As scripts spell them
using float2 = Vector<float, 2>;
using float3 = Vector<float, 3>;
using float4 = Vector<float, 4>;
using double2 = Vector<double, 2>;
using double3 = Vector<double, 3>;
using double4 = Vector<double, 4>;
using int2 = Vector<std::int32_t, 2>;
using int3 = Vector<std::int32_t, 3>;
using int4 = Vector<std::int32_t, 4>;
using uint2 = Vector<std::uint32_t, 2>;
using uint3 = Vector<std::uint32_t, 3>;
using uint4 = Vector<std::uint32_t, 4>;
using float2x2 = Matrix<float, 2, 2>;
using float3x3 = Matrix<float, 3, 3>;
using float4x4 = Matrix<float, 4, 4>;

} // namespace sasl

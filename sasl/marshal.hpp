// How C++ values become script values and back. `Marshal<T>` gives T's script type, its size and
// alignment in script memory, and `read` and `write`.
#pragma once

#include "sasl/type.hpp"
#include "sasl/vectors.hpp"

#include <algorithm>
#include <concepts>
#include <cstring>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace sasl {

namespace vm {
class Context;
} // namespace vm

template <class Struct, class T>
struct Field {
    const char* name;
    T Struct::* member;
};

template <class Struct, class T>
constexpr Field<Struct, T> field(const char* name, T Struct::* member) {
    return {name, member};
}

template <class... Fields>
struct Structure {
    const char* name;
    std::tuple<Fields...> fields;
};

template <class... Fields>
constexpr Structure<Fields...> structure(const char* name, Fields... fields) {
    return {name, {fields...}};
}

// For a type of the host's that is laid out just as `Twin` is, such as its own 3D vector.
template <class Twin>
struct SameAs {
    using Other = Twin;
};

// Specialise this to let scripts use one of the host's types:
//
//     template <>
//     inline constexpr auto sasl::describe<Ball> =
//         sasl::structure("Ball", sasl::field("at", &Ball::at), sasl::field("mass", &Ball::mass));
template <class T>
inline constexpr auto describe = nullptr;

namespace detail {

// Reading borrows the contents. Writing makes a new object, and gives it to `owner`.
std::string_view read_string(const std::byte* owner);
void write_string(vm::Context& context, std::byte* owner, std::string_view text);
struct Elements {
    std::byte* first;
    std::size_t count;
};
Elements read_list(const std::byte* owner);
std::byte* write_list(vm::Context& context, std::byte* owner, const Type& element,
                      std::size_t count);
// A list may hold one string a million times, and the host's copy would then hold a million
// strings. This stops the script if a copy would be larger than its memory limit.
void require_room_to_copy(vm::Context& context, const Type& type, const std::byte* at);

constexpr std::size_t round_up(std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

template <class T>
struct Marshal {
    static_assert(sizeof(T) == 0,
                  "SASL has no such type: text is a std::string or std::string_view, a number has "
                  "32 or 64 bits, and a struct or an enum needs sasl::describe");
};

template <class T>
void update(T& value, Marshal<T> marshal, const std::byte* at) {
    if constexpr (requires { marshal.read_into(value, at); })
        marshal.read_into(value, at);
    else
        value = marshal.read(at);
}

// Its bytes are the same in C++ and in a script.
template <class T>
struct Plain {
    static constexpr std::size_t size = sizeof(T);
    static constexpr bool is_plain = true;

    static T read(const std::byte* at) {
        T value{};
        std::memcpy(static_cast<void*>(&value), at, size);
        return value;
    }
    static void write(vm::Context& /*context*/, std::byte* at, const T& value) {
        std::memcpy(at, &value, size);
    }
};

template <class T>
concept Number =
    std::is_same_v<T, bool> || (std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8));

template <class T>
using TwinOf = typename decltype(describe<T>)::Other;

// A function returns one of these in its frame, and anything else through a pointer.
template <class T>
inline constexpr bool is_scalar = Number<T>;
template <class T>
    requires requires { typename TwinOf<T>; }
inline constexpr bool is_scalar<T> = is_scalar<TwinOf<T>>;

template <Number T>
constexpr Type::Scalar scalar_of() {
    using enum Type::Scalar;
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? float32 : float64;
    if (std::is_signed_v<T>) return sizeof(T) == 4 ? int32 : int64;
    if (std::is_same_v<T, bool>) return boolean;
    return sizeof(T) == 4 ? uint32 : uint64;
}

template <class T, Number Lane, unsigned rows, unsigned columns>
struct Numeric : Plain<T> {
    static constexpr std::size_t alignment = sizeof(Lane);
    static constexpr bool is_by_value = true;
    static Type type() { return Type::numeric(scalar_of<Lane>(), rows, columns); }
};

template <Number T>
struct Marshal<T> : Numeric<T, T, 1, 1> {};

template <class T, std::size_t lanes>
struct Marshal<Vector<T, lanes>> : Numeric<Vector<T, lanes>, T, 1, lanes> {};

template <class T, std::size_t rows, std::size_t columns>
struct Marshal<Matrix<T, rows, columns>> : Numeric<Matrix<T, rows, columns>, T, rows, columns> {};

template <class T>
    requires requires { typename TwinOf<T>; }
struct Marshal<T> : Plain<T> {
    using Twin = Marshal<TwinOf<T>>;
    static_assert(sizeof(T) == Twin::size && Twin::is_plain && std::is_trivially_copyable_v<T>);
    static constexpr std::size_t alignment = Twin::alignment;
    static constexpr bool is_by_value = Twin::is_by_value;
    static Type type() { return Twin::type(); }
};

struct Reference {
    static constexpr std::size_t size = sizeof(void*);
    static constexpr std::size_t alignment = size;
    static constexpr bool is_plain = false;
    static constexpr bool is_by_value = true;
};

template <class T>
    requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct Marshal<T> : Reference {
    static Type type() { return Type::string(); }
    static T read(const std::byte* at) { return T(read_string(at)); }
    static void write(vm::Context& context, std::byte* at, std::string_view text) {
        write_string(context, at, text);
    }
};

// A list points to its element type for as long as it lives, so this one is never destroyed.
template <class T>
const Type& lasting_type() {
    static const Type* const type = new Type(Marshal<T>::type());
    return *type;
}

// Gives `at`, once it is known that the value there is safe to copy.
template <class T>
const std::byte* checked(vm::Context& context, const std::byte* at) {
    if constexpr (!Marshal<T>::is_plain) require_room_to_copy(context, lasting_type<T>(), at);
    return at;
}

template <class T>
struct List : Reference {
    static Type type() { return Type::list_of(lasting_type<T>()); }
    static void write(vm::Context& context, std::byte* at, const auto& items) {
        std::byte* next = write_list(context, at, lasting_type<T>(), items.size());
        for (const auto& item : items)
            Marshal<T>::write(context, std::exchange(next, next + Marshal<T>::size), item);
    }
};

template <class T>
struct Marshal<std::vector<T>> : List<T> {
    static std::vector<T> read(const std::byte* at) {
        const auto [first, count] = read_list(at);
        std::vector<T> items;
        items.reserve(count);
        for (std::size_t index = 0; index < count; ++index)
            items.push_back(Marshal<T>::read(first + index * Marshal<T>::size));
        return items;
    }
};

template <class T>
struct Marshal<std::span<T>> : List<std::remove_const_t<T>> {
    static std::span<T> read(const std::byte* at) {
        static_assert(
            Marshal<std::remove_const_t<T>>::is_plain && alignof(T) <= alignof(void*),
            "a span can see only numbers and vectors in a script's list; use std::vector");
        const auto [first, count] = read_list(at);
        return {reinterpret_cast<T*>(first), count};
    }
};

template <class T, std::size_t count>
struct Marshal<std::array<T, count>> {
    static constexpr std::size_t size = count * Marshal<T>::size;
    static constexpr std::size_t alignment = Marshal<T>::alignment;
    static constexpr bool is_plain = Marshal<T>::is_plain;
    static constexpr bool is_by_value = false;

    static Type type() { return Type::array_of(Marshal<T>::type(), count); }
    static std::array<T, count> read(const std::byte* at) {
        std::array<T, count> items{};
        for (T& item : items) item = Marshal<T>::read(std::exchange(at, at + Marshal<T>::size));
        return items;
    }
    static void write(vm::Context& context, std::byte* at, const std::array<T, count>& items) {
        for (const T& item : items)
            Marshal<T>::write(context, std::exchange(at, at + Marshal<T>::size), item);
    }
};

// Calls `visit(field, marshal, offset)` for each field, and returns where the last one ends.
template <class T>
constexpr std::size_t for_each_field(const auto& visit) {
    std::size_t end = 0;
    const auto next = [&]<class Owner, class Member>(const Field<Owner, Member>& field) {
        const std::size_t offset = round_up(end, Marshal<Member>::alignment);
        visit(field, Marshal<Member>{}, offset);
        end = offset + Marshal<Member>::size;
    };
    std::apply([&](const auto&... fields) { (next(fields), ...); }, describe<T>.fields);
    return end;
}

template <class T>
    requires requires { describe<T>.fields; }
struct Marshal<T> {
    static constexpr std::size_t alignment = [] {
        std::size_t widest = 1;
        for_each_field<T>(
            [&](auto, auto marshal, auto) { widest = std::max(widest, marshal.alignment); });
        return widest;
    }();
    static constexpr std::size_t size =
        round_up(std::max<std::size_t>(1, for_each_field<T>([](auto...) {})), alignment);
    static constexpr bool is_plain = false;
    static constexpr bool is_by_value = false;

    static Type type() {
        std::vector<Type::Field> fields;
        for_each_field<T>([&](auto field, auto marshal, auto) {
            fields.emplace_back(field.name, marshal.type());
        });
        return Type::structure(describe<T>.name, fields);
    }
    static T read(const std::byte* at) {
        T value{};
        read_into(value, at);
        return value;
    }
    // Leaves alone the members that are not described.
    static void read_into(T& value, const std::byte* at) {
        for_each_field<T>([&](auto field, auto marshal, std::size_t offset) {
            update(value.*field.member, marshal, at + offset);
        });
    }
    static void write(vm::Context& context, std::byte* at, const T& value) {
        for_each_field<T>([&](auto field, auto marshal, std::size_t offset) {
            marshal.write(context, at + offset, value.*field.member);
        });
    }
};

// Reading one of these borrows from the script, which is safe only while a host function runs.
template <class T>
inline constexpr bool is_view = std::is_same_v<T, std::string_view>;
template <class T>
inline constexpr bool is_view<std::span<T>> = true;
template <class T>
inline constexpr bool is_view<std::vector<T>> = is_view<T>;
template <class T, std::size_t count>
inline constexpr bool is_view<std::array<T, count>> = is_view<T>;
template <class T>
    requires requires { describe<T>.fields; }
inline constexpr bool is_view<T> = [] {
    bool has_view = false;
    for_each_field<T>(
        [&]<class Member>(auto, Marshal<Member>, auto) { has_view |= is_view<Member>; });
    return has_view;
}();

// A parameter that is a reference to something changeable is `inout`.
template <class P>
inline constexpr bool is_inout =
    std::is_lvalue_reference_v<P> && !std::is_const_v<std::remove_reference_t<P>>;

template <class P>
using MarshalOf = Marshal<std::remove_cvref_t<P>>;

} // namespace detail

template <class T>
Type type_of() {
    if constexpr (std::is_void_v<T>)
        return {};
    else
        return detail::MarshalOf<T>::type();
}

namespace detail {

template <class Result, class... Parameters>
Signature signature_of(std::string_view name) {
    using enum Parameter::Direction;
    return {std::string(name),
            type_of<Result>(),
            {Parameter{"", type_of<Parameters>(), is_inout<Parameters> ? inout : in}...}};
}

// Where each argument lies in a frame, and then where they end.
template <class Result, class... Parameters>
constexpr auto argument_offsets() {
    constexpr std::size_t word = sizeof(void*);
    std::array<std::size_t, sizeof...(Parameters) + 1> offsets{
        std::is_void_v<Result> || is_scalar<Result> ? 0 : word};
    [[maybe_unused]] std::size_t index = 0;
    ((offsets[index + 1] = offsets[index]
                           + (MarshalOf<Parameters>::is_by_value && !is_inout<Parameters>
                                  ? round_up(MarshalOf<Parameters>::size, word)
                                  : word),
      ++index),
     ...);
    return offsets;
}

} // namespace detail
} // namespace sasl

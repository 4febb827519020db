// How C++ values become script values and back. `Marshal<T>` gives T's script type, its `layout` in
// script memory, and `read` and `write`.
#pragma once

#include "sasl/type.hpp"
#include "sasl/vectors.hpp"
#include "vm/view.hpp"

#include <algorithm>
#include <concepts>
#include <cstring>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace sasl {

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

// A list may hold one string a million times, and the host's copy would then hold a million
// strings. This stops the script if a copy would be larger than its memory limit.
void require_room_to_copy(vm::Context& context, vm::View value);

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
    static constexpr bool is_plain = true;

    static T read(const std::byte* at) {
        T value{};
        std::memcpy(static_cast<void*>(&value), at, sizeof(T));
        return value;
    }
    static void write(vm::Context& /*context*/, std::byte* at, const T& value) {
        std::memcpy(at, &value, sizeof(T));
    }
};

template <class T>
concept Number =
    std::is_same_v<T, bool> || (std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8));

template <class T>
using TwinOf = typename decltype(describe<T>)::Other;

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
    static constexpr vm::Type layout = vm::layout::numeric(scalar_of<Lane>(), rows, columns);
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
    static_assert(sizeof(T) == Twin::layout.size && Twin::is_plain
                  && std::is_trivially_copyable_v<T>);
    static constexpr vm::Type layout = Twin::layout;
    static Type type() { return Twin::type(); }
};

template <class T>
    requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct Marshal<T> {
    static constexpr vm::Type layout = vm::layout::reference(Type::Kind::string);
    static constexpr bool is_plain = false;

    static Type type() { return Type::string(); }
    static T read(const std::byte* at) { return T(vm::View(layout, at).text()); }
    static void write(vm::Context& context, std::byte* at, std::string_view text) {
        vm::Place(context, layout, at).set_text(text);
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
    if constexpr (!Marshal<T>::is_plain) require_room_to_copy(context, {*lasting_type<T>(), at});
    return at;
}

template <class T>
struct List {
    static constexpr vm::Type layout = vm::layout::reference(Type::Kind::list);
    static constexpr bool is_plain = false;
    static constexpr std::size_t stride = Marshal<T>::layout.size;

    static Type type() { return Type::list_of(lasting_type<T>()); }
    static vm::View view(const std::byte* at) { return {*lasting_type<std::vector<T>>(), at}; }
    static void write(vm::Context& context, std::byte* at, const auto& items) {
        const vm::Place list(context, view(at).type(), at);
        list.set_list(items.size());
        std::byte* next = list[0].data();
        for (const auto& item : items)
            Marshal<T>::write(context, std::exchange(next, next + stride), item);
    }
};

template <class T>
struct Marshal<std::vector<T>> : List<T> {
    static std::vector<T> read(const std::byte* at) {
        const std::size_t count = List<T>::view(at).size();
        const std::byte* first = List<T>::view(at)[0].bytes();
        std::vector<T> items;
        items.reserve(count);
        for (std::size_t index = 0; index < count; ++index)
            items.push_back(Marshal<T>::read(first + index * List<T>::stride));
        return items;
    }
};

template <class T>
struct Marshal<std::span<T>> : List<std::remove_const_t<T>> {
    static std::span<T> read(const std::byte* at) {
        static_assert(
            Marshal<std::remove_const_t<T>>::is_plain && alignof(T) <= alignof(void*),
            "a span can see only numbers and vectors in a script's list; use std::vector");
        const vm::View list = Marshal::view(at);
        // NOLINTNEXTLINE(*-const-cast): a host function may change the elements of a list
        return {reinterpret_cast<T*>(const_cast<std::byte*>(list[0].bytes())), list.size()};
    }
};

template <class T, std::size_t count>
struct Marshal<std::array<T, count>> {
    static constexpr vm::Type layout = vm::layout::array(Marshal<T>::layout, count);
    static constexpr bool is_plain = Marshal<T>::is_plain;
    static constexpr std::size_t stride = Marshal<T>::layout.size;

    static Type type() { return Type::array_of(Marshal<T>::type(), count); }
    static std::array<T, count> read(const std::byte* at) {
        std::array<T, count> items{};
        for (T& item : items) item = Marshal<T>::read(std::exchange(at, at + stride));
        return items;
    }
    static void write(vm::Context& context, std::byte* at, const std::array<T, count>& items) {
        for (const T& item : items)
            Marshal<T>::write(context, std::exchange(at, at + stride), item);
    }
};

// Calls `visit(field, marshal, offset)` for each field, and gives the layout of the whole.
template <class T>
constexpr vm::Type for_each_field(const auto& visit) {
    vm::layout::Struct whole;
    const auto next = [&]<class Owner, class Member>(const Field<Owner, Member>& field) {
        visit(field, Marshal<Member>{}, whole.add(Marshal<Member>::layout));
    };
    std::apply([&](const auto&... fields) { (next(fields), ...); }, describe<T>.fields);
    return whole.type;
}

template <class T>
    requires requires { describe<T>.fields; }
struct Marshal<T> {
    static constexpr vm::Type layout = for_each_field<T>([](auto...) {});
    static constexpr bool is_plain = false;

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
inline constexpr vm::Direction direction_of =
    is_inout<P> ? vm::Direction::inout : vm::Direction::in;

template <class P>
using MarshalOf = Marshal<std::remove_cvref_t<P>>;

template <class P>
inline constexpr vm::Type layout_of = MarshalOf<P>::layout;
template <>
inline constexpr vm::Type layout_of<void>{};

template <class P>
inline constexpr bool is_by_address = vm::is_passed_by_address(layout_of<P>, direction_of<P>);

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
    return {std::string(name),
            type_of<Result>(),
            {Parameter{"", type_of<Parameters>(), direction_of<Parameters>}...}};
}

// Where each argument lies in a frame.
template <class Result, class... Parameters>
inline constexpr auto argument_offsets = [] {
    vm::Convention convention;
    convention.add_result(layout_of<Result>);
    return std::array<std::size_t, sizeof...(Parameters)>{
        convention.add_parameter(layout_of<Parameters>, direction_of<Parameters>)...};
}();

} // namespace detail
} // namespace sasl

// The runtime's table: what is too long for an opcode. Both engines call these same functions.
// Code names a row as `"sort"_routine`.
#pragma once

#include "vm/context.hpp"

#include <array>
#include <type_traits>
#include <utility>

namespace sasl::vm {

// A routine's parameters say how it is called. Besides scalars and objects, it can take:
struct Target { // the address to write its result to
    std::byte* at;
};
struct Value { // any value, as its address and its type
    std::byte* at;
    const Type& type;
};

namespace routines {

void copy(Context& context, Value from, Target to);
void reset(Context& context, Value value);
void release(Context& context, Value value);

void resize(Context& context, Object* list, std::int64_t size);
void pop(Context& context, Target last, Object* list);
void clone(Context& context, Target copy, Object* list);
void sort(Context& context, Object* list);

// Appends up to four pieces, which spares most expressions a string for their partial results.
void concatenate(Context& context, Object* first, Object* second, Object* third, Object* fourth,
                 Target string);
std::int32_t compare(Context& context, Object* left, Object* right);
void substring(Context& context, Target part, Object* string, std::int64_t start,
               std::int64_t count);
std::int32_t find(Context& context, Object* string, Object* part);
void parse(Context& context, Value number, Object* string);

void to_text(Context& context, Target text, Value value);
void format(Context& context, Target text, Object* pattern, Value arguments);
void print(Context& context, Value arguments);
void fail(Context& context, Object* message);

} // namespace routines

// What a script can see a routine do, besides giving its result.
enum class Effect : std::uint8_t { none, changes_list, outward };

struct RoutineInfo {
    enum class Takes : std::uint8_t { scalar, target, value };
    struct Parameter {
        Takes takes = Takes::scalar;
        Scalar scalar = Scalar::address;
    };

    std::string_view name;
    bool (*call)(Context& context, std::byte* arguments) noexcept;
    std::span<const Parameter> parameters;
    std::optional<Scalar> result;
    Effect effect;
};

template <auto function>
struct RoutineAdapter;

// Unpacks the arguments that an engine laid out, eight bytes each.
template <class Result, class... Parameters, Result (*function)(Context&, Parameters...)>
struct RoutineAdapter<function> {
    template <class T>
    static constexpr RoutineInfo::Parameter describe() {
        if constexpr (std::is_same_v<T, Target>)
            return {RoutineInfo::Takes::target};
        else if constexpr (std::is_same_v<T, Value>)
            return {RoutineInfo::Takes::value};
        else
            return {RoutineInfo::Takes::scalar, scalar_of<T>()};
    }

    template <class T>
    static T take(const Context& context, const std::byte*& next) {
        if constexpr (std::is_same_v<T, Value>)
            return {take<std::byte*>(context, next),
                    context.module().types[take<std::uint32_t>(context, next)]};
        else
            return load<T>(std::exchange(next, next + sizeof(Bits)));
    }

    static bool call(Context& context, std::byte* arguments) noexcept {
        return context.guard([&] {
            const std::byte* next = arguments;
            // Braces evaluate from left to right.
            const std::tuple<Context&, Parameters...> all{context,
                                                          take<Parameters>(context, next)...};
            if constexpr (std::is_void_v<Result>)
                std::apply(function, all);
            else
                store(arguments, std::apply(function, all));
        });
    }

    static constexpr std::array parameters{describe<Parameters>()...};

    static constexpr RoutineInfo row(std::string_view name, Effect effect = Effect::none) {
        if constexpr (std::is_void_v<Result>)
            return {name, &call, parameters, std::nullopt, effect};
        else
            return {name, &call, parameters, scalar_of<Result>(), effect};
    }
};

inline constexpr std::array routine_table{
    RoutineAdapter<routines::copy>::row("copy"),
    RoutineAdapter<routines::reset>::row("reset"),
    RoutineAdapter<routines::release>::row("release"),
    RoutineAdapter<routines::resize>::row("resize", Effect::changes_list),
    RoutineAdapter<routines::pop>::row("pop", Effect::changes_list),
    RoutineAdapter<routines::clone>::row("clone"),
    RoutineAdapter<routines::sort>::row("sort", Effect::changes_list),
    RoutineAdapter<routines::concatenate>::row("concatenate"),
    RoutineAdapter<routines::compare>::row("compare"),
    RoutineAdapter<routines::substring>::row("substring"),
    RoutineAdapter<routines::find>::row("find"),
    RoutineAdapter<routines::parse>::row("parse"),
    RoutineAdapter<routines::to_text>::row("to_text"),
    RoutineAdapter<routines::format>::row("format"),
    RoutineAdapter<routines::print>::row("print", Effect::outward),
    RoutineAdapter<routines::fail>::row("fail", Effect::outward),
};

// A row of the routine table.
enum class Routine : std::uint8_t {};

inline namespace literals {
consteval Routine operator""_routine(const char* name, std::size_t length) {
    return Routine{row_named(routine_table, {name, length})};
}
} // namespace literals

constexpr const RoutineInfo& info_of(Routine routine) {
    return routine_table[static_cast<std::size_t>(routine)];
}

const Convention& convention_of(Routine routine);

} // namespace sasl::vm

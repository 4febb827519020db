// A value for an input, before it is known what type the script wants.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace sasl {

class Value {
public:
    // As typed on a command line: "55" is a number, unless the script declares a string.
    struct Text {
        std::string characters;
    };
    struct Member;
    using Array = std::vector<Value>;  // for a vector, matrix, array or list
    using Table = std::vector<Member>; // for a struct
    using Content =
        std::variant<bool, std::int64_t, std::uint64_t, double, std::string, Text, Array, Table>;

    // NOLINTBEGIN(*-explicit-*): so that `{{"a", 55}, {"name", "Ada"}}` reads as it should
    template <std::integral T>
    Value(T number) {
        if constexpr (std::is_same_v<T, bool>)
            content = number;
        else
            content = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{number};
    }
    Value(std::floating_point auto number) : content(static_cast<double>(number)) {}
    Value(const char* string) : content(std::string(string)) {}
    Value(std::string_view string) : content(std::string(string)) {}
    Value(std::string string) : content(std::move(string)) {}
    Value(Text text) : content(std::move(text)) {}
    Value(Array items) : content(std::move(items)) {}
    Value(Table members);
    // NOLINTEND(*-explicit-*)

    Content content;
};

struct Value::Member {
    std::string name;
    Value value;
};

inline Value::Value(Table members) : content(std::move(members)) {}

// Where two have one name, the later counts.
using Inputs = std::vector<Value::Member>;

} // namespace sasl

#include "sasl/internal/input_values.hpp"

#include "sasl/internal/reports.hpp"
#include "source/diagnostics.hpp"
#include "source/spelling.hpp"
#include "vm/number_text.hpp"
#include "vm/operations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace sasl::internal {
namespace {

using vm::Bits;
using vm::Scalar;

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

std::string describe(const Value& value) {
    return std::visit(
        Overloaded{
            [](const std::string& string) {
                return fmt::format("the string {:?}", source::abbreviate(string));
            },
            [](const Value::Text& text) {
                return fmt::format("'{}'", source::abbreviate(text.characters));
            },
            [](const Value::Array& items) { return fmt::format("an array of {}", items.size()); },
            [](const Value::Table&) { return std::string("a table"); },
            [](auto scalar) { return fmt::to_string(scalar); }},
        value.content);
}

[[noreturn]] void refuse_at(const source::Source* source, Value::Origin::Bytes bytes,
                            const std::string& message) {
    if (source == nullptr) throw InputError(message);
    const source::Diagnostic diagnostic{"bad-input", source::Range{bytes.begin, bytes.end},
                                        message};
    throw InputError(make_report(*source, {&diagnostic, 1}));
}

[[noreturn]] void refuse(const Value& value, const std::string& message) {
    refuse_at(value.origin.source.get(), value.origin.value, message);
}

std::optional<Bits> convert_number(Scalar from, Bits bits, Scalar to) {
    if (to == Scalar::boolean || from == Scalar::boolean)
        return vm::parse_scalar(vm::scalar_text(from, bits), to);
    const auto convert = [](Scalar source, Bits value, Scalar target) {
        return evaluate(vm::conversion_to(target), source, value).value_or(0);
    };
    // A long double holds every value of every scalar.
    const auto exactly = [](Scalar scalar, Bits value) {
        return vm::with_native(
            scalar, [&]<class T>(T) { return static_cast<long double>(vm::from_bits<T>(value)); });
    };
    const Bits result = convert(from, bits, to);
    const long double before = exactly(from, bits);
    const long double after = exactly(to, result);
    const bool holds = is_floating(to) ? std::isinf(after) == std::isinf(before) : after == before;
    return holds ? std::optional(result) : std::nullopt;
}

std::optional<Bits> to_scalar(const Value& value, Scalar scalar) {
    return std::visit(
        [&]<class T>(const T& content) -> std::optional<Bits> {
            if constexpr (std::is_arithmetic_v<T>)
                return convert_number(vm::scalar_of<T>(), vm::to_bits(content), scalar);
            else if constexpr (std::is_same_v<T, Value::Text>)
                return vm::parse_scalar(content.characters, scalar);
            else
                return std::nullopt;
        },
        value.content);
}

bool starts_like_a_number(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    if (text.starts_with('.')) text.remove_prefix(1);
    return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

// A whole number that a double would round.
bool loses_digits(const Value& value, double rounded) {
    if (const auto* text = std::get_if<Value::Text>(&value.content)) {
        if (rounded == 0) return false;
        const std::string digits =
            text->characters.substr(text->characters.find_first_not_of("+-0"));
        if (digits.find_first_not_of("0123456789") == std::string_view::npos)
            return digits != fmt::format("{:.0f}", std::fabs(rounded));
        if (digits.find_first_of("xXbB") == std::string_view::npos) return false;
    }
    const auto differs_as = [&](Scalar scalar) {
        const auto exact = to_scalar(value, scalar);
        return exact && convert_number(Scalar::float64, vm::to_bits(rounded), scalar) != exact;
    };
    return differs_as(Scalar::int64) || differs_as(Scalar::uint64);
}

class InputStore {
public:
    InputStore(vm::Context& context, std::string_view name)
        : context_(context), path_(source::abbreviate(name)) {}

    void store(const Value& value, const vm::Type& type, std::byte* at) {
        if (type.is_scalar()) {
            const auto bits = to_scalar(value, type.scalar);
            if (!bits) mismatch(value, type);
            std::memcpy(at, &*bits, type.size);
        } else if (type.kind == vm::Type::Kind::string) {
            store_string(value, at);
        } else if (const auto* text = std::get_if<Value::Text>(&value.content)) {
            store(read_aggregate(text->characters, value, type), type, at);
        } else if (type.kind == vm::Type::Kind::structure) {
            store_struct(value, type, at);
        } else {
            store_items(value, type, at);
        }
    }

private:
    using FieldIndex = std::map<std::string_view, std::size_t>;

    [[noreturn]] void mismatch(const Value& value, const vm::Type& type,
                               std::string_view advice = "") const {
        refuse(value, fmt::format("'{}' is of type '{}', which cannot hold {}{}", path_,
                                  name_of(type), describe(value), advice));
    }

    // On a command line, what has parts is written in TOML.
    [[nodiscard]] Value read_aggregate(std::string_view text, const Value& value,
                                       const vm::Type& type) const {
        const bool is_struct = type.kind == vm::Type::Kind::structure;
        if (text.find(is_struct ? '{' : '[') == std::string_view::npos)
            mismatch(value, type,
                     is_struct ? "; write a table in quotes, as in '{x = 1, y = 2}'"
                               : "; write an array, as in [1,2,3]");
        return read_toml_value(text, fmt::format("<value of {}>", path_));
    }

    void store_part(std::string_view step, const Value& value, const vm::Type& type,
                    std::byte* at) {
        const std::size_t length = path_.size();
        path_ += step;
        store(value, type, at);
        path_.resize(length);
    }

    void store_string(const Value& value, std::byte* at) {
        const auto* text = std::get_if<Value::Text>(&value.content);
        const std::string* string =
            text != nullptr ? &text->characters : std::get_if<std::string>(&value.content);
        if (string == nullptr) mismatch(value, vm::string_type());
        context_.heap.create_string(at, *string);
    }

    void store_struct(const Value& value, const vm::Type& type, std::byte* at) {
        const auto* table = std::get_if<Value::Table>(&value.content);
        if (table == nullptr) mismatch(value, type);
        const FieldIndex& index = index_of_fields(type);
        std::vector<bool> is_given(type.fields.size());
        for (const auto& [name, member] : *table) {
            const auto found = index.find(name);
            if (found == index.end()) refuse_unknown_field(member, name, type);
            const vm::Field& field = type.fields[found->second];
            store_part("." + name, member, *field.type, at + field.offset);
            is_given[found->second] = true;
        }
        if (const auto missing = std::find(is_given.begin(), is_given.end(), false);
            missing != is_given.end())
            refuse(value, fmt::format("'{}' lacks the field '{}' of '{}'", path_,
                                      type.fields[missing - is_given.begin()].name, name_of(type)));
    }

    // Searching a wide struct for each key would take a thousand times as long as reading them.
    const FieldIndex& index_of_fields(const vm::Type& type) {
        const auto [found, is_new] = field_indices_.try_emplace(&type);
        for (std::size_t index = 0; is_new && index < type.fields.size(); ++index)
            found->second.emplace(type.fields[index].name, index);
        return found->second;
    }

    [[noreturn]] void refuse_unknown_field(const Value& value, std::string_view name,
                                           const vm::Type& type) const {
        std::vector<std::string_view> names;
        for (const vm::Field& field : type.fields) names.emplace_back(field.name);
        const auto nearest = source::nearest(name, names);
        refuse_name(value,
                    fmt::format("'{}' is of type '{}', which has no field '{}'{}", path_,
                                name_of(type), source::abbreviate(name),
                                nearest ? fmt::format("; did you mean '{}'?", *nearest) : ""));
    }

    void store_items(const Value& value, const vm::Type& type, std::byte* at) {
        const auto* items = std::get_if<Value::Array>(&value.content);
        if (items == nullptr) mismatch(value, type);
        // A matrix takes its rows, or all of its numbers in a row.
        const bool takes_rows = type.is_matrix() && items->size() == type.rows;
        const vm::Type& element =
            type.is_numeric() ? vm::numeric_type(type.scalar, 1, takes_rows ? type.columns : 1)
                              : *type.element;
        if (type.kind == vm::Type::Kind::list) {
            vm::Object& list = context_.heap.create(at, &element, items->size());
            context_.heap.resize(list, items->size());
            at = list.data;
        } else if (items->size() * element.size != type.size) {
            mismatch(value, type);
        }
        for (std::size_t index = 0; index < items->size(); ++index)
            store_part(fmt::format("[{}]", index), (*items)[index], element,
                       at + index * element.size);
    }

    vm::Context& context_;
    std::string path_;
    std::map<const vm::Type*, FieldIndex> field_indices_;
};

} // namespace

const vm::Type& type_of_undeclared(std::string_view name, const Value& value) {
    const auto* text = std::get_if<Value::Text>(&value.content);
    if (std::holds_alternative<bool>(value.content)
        || (text != nullptr && (text->characters == "true" || text->characters == "false")))
        return vm::numeric_type(Scalar::boolean);
    if (std::holds_alternative<std::string>(value.content)
        || (text != nullptr && !starts_like_a_number(text->characters)))
        return vm::string_type();

    if (std::holds_alternative<Value::Table>(value.content))
        refuse(value, fmt::format("'{0}' is a table, so the script must declare a struct for it, "
                                  "and then 'extern TheStruct {0};'",
                                  name));

    const auto number = to_scalar(value, Scalar::float64);
    if (!number && text == nullptr)
        refuse(
            value,
            fmt::format(
                "'{0}' is {1}, so the script must declare its type, as in 'extern double[] {0};'",
                name, describe(value)));
    if (!number)
        refuse(
            value,
            fmt::format(
                "{1} starts like a number but is none, so it is no value for '{0}'; write a number "
                "as 1.5 or 1e3, or if this is text, declare 'extern string {0};'",
                name, describe(value)));
    if (loses_digits(value, vm::from_bits<double>(*number)))
        refuse(value, fmt::format("'{0}' would be a double, which cannot hold {1} exactly; declare "
                                  "'extern int64_t {0};' or 'extern string {0};'",
                                  name, describe(value)));
    return vm::numeric_type(Scalar::float64);
}

void store_input(vm::Context& context, std::string_view name, const Value& value,
                 const vm::Type& type, std::byte* at) {
    InputStore(context, name).store(value, type, at);
}

void refuse_name(const Value& value, const std::string& message) {
    refuse_at(value.origin.source.get(), value.origin.key, message);
}

} // namespace sasl::internal

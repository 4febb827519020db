#include "vm/format.hpp"

#include "vm/number_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace sasl::vm {
namespace {

constexpr std::string_view digits = "0123456789";

// Splits a pattern into text and fields. Throws fmt::format_error.
class PatternReader {
public:
    // Without values, a width that comes from an argument is taken to be 1.
    PatternReader(std::string_view pattern, const Type& arguments, const std::byte* values)
        : rest_(pattern), arguments_(arguments), values_(values) {}

    // `on_field` gets the argument, and a format for it alone: "{:8.2f}", or "" for none.
    void read(const auto& on_text, const auto& on_field) {
        while (true) {
            on_text(take(rest_.find_first_of("{}")));
            if (rest_.empty()) return;
            if (rest_.starts_with("{{") || rest_.starts_with("}}")) {
                on_text(take(2).substr(1));
            } else if (skip('{')) {
                const Field& argument = read_argument();
                const std::string specification = skip(':') ? read_specification() : "";
                close_field();
                on_field(argument, specification.empty() ? "" : "{:" + specification + "}");
            } else {
                throw fmt::format_error("a '}' of its own must be written '}}'");
            }
        }
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool skip(char character) { return rest_.starts_with(character) && !take(1).empty(); }

    void close_field() {
        if (!skip('}')) throw fmt::format_error("a field must look like {}, {0} or {:8.2f}");
    }

    const Field& read_argument() {
        const std::string_view number = take(rest_.find_first_not_of(digits));
        const std::uint64_t index =
            number.empty() ? automatic_++ : parse_scalar(number, Scalar::uint64).value_or(~Bits{});
        numbered_ = numbered_ || !number.empty();
        if (numbered_ && automatic_ != 0) throw fmt::format_error("number every field or none");
        if (!rest_.starts_with(':') && !rest_.starts_with('}')) close_field();
        if (index >= arguments_.fields.size())
            throw fmt::format_error("there are more fields than values");
        return arguments_.fields[index];
    }

    std::string read_specification() {
        std::string specification(take(rest_.find_first_of("{}")));
        while (skip('{')) {
            const Field& width = read_argument();
            close_field();
            if (!width.type->is_scalar() || !is_integer(width.type->scalar))
                throw fmt::format_error("a width or precision must be an integer");
            Bits bits = 1;
            if (values_ != nullptr) std::memcpy(&bits, values_ + width.offset, width.type->size);
            const std::string number = scalar_text(width.type->scalar, bits);
            if (number.starts_with('-'))
                throw fmt::format_error("a width or precision cannot be negative");
            // A width of 0 would read as the flag that pads with zeros.
            if (bits != 0 || specification.ends_with('.')) specification += number;
            specification += take(rest_.find_first_of("{}"));
        }
        // SASL ignores the locale. Only as a fill character may an L come before an alignment.
        const std::size_t letter = specification.rfind('L');
        if (letter != std::string::npos && specification.find_first_of("<^>") != letter + 1)
            specification.erase(letter, 1);
        return specification;
    }

    std::string_view rest_;
    const Type& arguments_;
    const std::byte* values_;
    std::size_t automatic_ = 0;
    bool numbered_ = false;
};

// The largest of the width and the precision, either of which may ask for gigabytes.
std::size_t largest_number_in(std::string_view format) {
    std::uint32_t largest = 0;
    for (const char* next = format.begin(); next != format.end();) {
        std::uint32_t number = 0;
        next = std::max(std::from_chars(next, format.end(), number).ptr, next + 1);
        largest = std::max(largest, number);
    }
    return largest;
}

template <class T>
void check_format_of(std::string_view format) {
    fmt::format_parse_context context(format.substr(2));
    if (*fmt::formatter<T>().parse(context) != '}') throw fmt::format_error("unknown specifier");
}

} // namespace

void write_formatted(TextWriter& writer, std::string_view pattern, const Type& arguments,
                     const std::byte* values) try {
    PatternReader(pattern, arguments, values)
        .read([&](std::string_view text) { writer.write(text); },
              [&](const Field& argument, const std::string& format) {
                  writer.require(largest_number_in(format));
                  writer.write_value(*argument.type, values + argument.offset, format);
              });
} catch (const fmt::format_error& error) {
    throw Fault{Cause::bad_text, fmt::format("bad format string: {}", error.what())};
}

std::optional<std::string> check_format(std::string_view pattern, const Type& arguments) try {
    PatternReader(pattern, arguments, nullptr)
        .read([](std::string_view /*text*/) {},
              [](const Field& argument, const std::string& format) {
                  if (format.empty()) return;
                  if (argument.type->kind == Type::Kind::string)
                      check_format_of<std::string_view>(format);
                  else if (argument.type->is_numeric())
                      with_native(argument.type->scalar,
                                  [&]<class T>(T /*type*/) { check_format_of<T>(format); });
              });
    return std::nullopt;
} catch (const fmt::format_error& error) {
    return error.what();
}

} // namespace sasl::vm

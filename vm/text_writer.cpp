#include "vm/text_writer.hpp"

#include "vm/number_text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sasl::vm {

void TextWriter::write(std::string_view text) {
    // Turning a number into text costs about as much as a step.
    constexpr std::size_t cost_of_a_piece = 64;
    require(text.size());
    context_.charge_for(cost_of_a_piece + text.size());
    text_ += text;
}

void TextWriter::write_value(const Type& type, const std::byte* at, std::string_view format) {
    format_ = format;
    if (type.kind == Type::Kind::string && format.empty())
        write(load<Object*>(at)->text());
    else
        write_part(type, at);
}

void TextWriter::write_part(const Type& type, const std::byte* at) {
    switch (type.kind) {
    case Type::Kind::nothing: return;
    case Type::Kind::numeric:
        if (type.is_scalar()) return write_scalar(type.scalar, at);
        write(name_of(type) + '(');
        write_elements(numeric_type(type.scalar), at, type.lanes());
        return write(")");
    case Type::Kind::string: {
        const std::string_view string = load<Object*>(at)->text();
        return format_.empty() ? write_quoted(string)
                               : write(fmt::format(fmt::runtime(format_), string));
    }
    case Type::Kind::list:
        write("{");
        write_elements(*type.element, load<Object*>(at)->data, load<Object*>(at)->size);
        return write("}");
    case Type::Kind::array:
        write("{");
        write_elements(*type.element, at, type.count);
        return write("}");
    case Type::Kind::structure:
        write("{");
        for (const Field& field : type.fields) {
            if (field.offset != 0) write(", ");
            write_part(*field.type, at + field.offset);
        }
        return write("}");
    }
}

void TextWriter::write_scalar(Scalar scalar, const std::byte* at) {
    std::array<char, longest_scalar_text> text{};
    if (format_.empty()) return write({text.data(), write_scalar_text(scalar, at, text.data())});
    write(with_native(scalar, [&]<class T>(T /*type*/) {
        auto value = load<T>(at);
        std::string format(format_);
        if constexpr (std::is_floating_point_v<T>) {
            if (std::isnan(value)) value = std::fabs(value);
            // fmt 9 would put these on the left, unlike every other number.
            if (!std::isfinite(value) && format.find_first_of("<^>") == std::string::npos)
                format.insert(2, ">");
        }
        return fmt::format(fmt::runtime(format), value);
    }));
}

// As a literal that reads back to the same string.
void TextWriter::write_quoted(std::string_view string) {
    constexpr std::string_view special = "\"\\\n\t\r";
    constexpr std::string_view escapes = R"(\"\\\n\t\r)";
    write("\"");
    for (std::size_t at = 0; (at = string.find_first_of(special)) != std::string_view::npos;) {
        write(string.substr(0, at));
        write(escapes.substr(2 * special.find(string[at]), 2));
        string.remove_prefix(at + 1);
    }
    write(string);
    write("\"");
}

void TextWriter::write_elements(const Type& element, const std::byte* first, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        if (index != 0) write(", ");
        write_part(element, first + index * element.size);
    }
}

} // namespace sasl::vm

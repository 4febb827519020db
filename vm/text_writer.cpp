#include "vm/text_writer.hpp"

#include "vm/field_format.hpp"
#include "vm/number_text.hpp"

#include <algorithm>

namespace sasl::vm {

// Gives where the new bytes go.
char* TextWriter::extend(std::size_t bytes) {
    context_.heap.reserve(*string_, string_->size + bytes);
    // Turning a number into text costs about as much as a step.
    constexpr std::size_t cost_of_a_piece = 64;
    context_.charge_for(cost_of_a_piece + bytes);
    string_->size += static_cast<std::uint32_t>(bytes);
    return reinterpret_cast<char*>(string_->data + string_->size - bytes);
}

void TextWriter::write(std::string_view text) {
    std::ranges::copy(text, extend(text.size()));
}

void TextWriter::write_repeated(std::string_view text, std::size_t count) {
    if (count == 0) return;
    char* next = extend(text.size() * count);
    for (; count > 0; --count) next = std::ranges::copy(text, next).out;
}

void TextWriter::write_value(const Type& type, const std::byte* at, const FieldFormat* format) {
    format_ = format;
    if (type.kind == Type::Kind::string && format == nullptr)
        write(load<Object*>(at)->text());
    else
        write_part(type, at);
}

void TextWriter::write_part(const Type& type, const std::byte* at) {
    if (format_ != nullptr && (type.is_scalar() || type.kind == Type::Kind::string))
        return format_->write(*this, type, at);
    switch (type.kind) {
    case Type::Kind::nothing: return;
    case Type::Kind::numeric:
        if (type.is_scalar()) return write_scalar(type.scalar, at);
        write(name_of(type) + '(');
        write_elements(numeric_type(type.scalar), at, type.lanes());
        return write(")");
    case Type::Kind::string: return write_quoted(load<Object*>(at)->text());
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
    write({text.data(), write_scalar_text(scalar, at, text.data())});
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

// Values as `print` shows them.
#pragma once

#include "vm/context.hpp"

#include <string>

namespace sasl::vm {

class FieldFormat;

// The text counts against the context's memory and step limits while it grows: a small list can
// share its parts so many times over that it would print for years.
class TextWriter {
public:
    explicit TextWriter(Context& context) : context_(context) {}

    void write(std::string_view text);
    void write_repeated(std::string_view text, std::size_t count);
    // The format applies to each scalar and string within the value.
    void write_value(const Type& type, const std::byte* at, const FieldFormat* format = nullptr);
    // Checks that so much more would fit.
    void require(std::size_t bytes) const { context_.heap.require(text_.size() + bytes); }

    [[nodiscard]] std::string_view text() const { return text_; }

private:
    void write_part(const Type& type, const std::byte* at);
    void write_scalar(Scalar scalar, const std::byte* at);
    void write_quoted(std::string_view string);
    void write_elements(const Type& element, const std::byte* first, std::size_t count);

    Context& context_;
    std::string text_;
    const FieldFormat* format_ = nullptr;
};

} // namespace sasl::vm

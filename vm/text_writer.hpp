// Values as `print` shows them.
#pragma once

#include "vm/context.hpp"
#include "vm/view.hpp"

#include <string>

namespace sasl::vm {

class FieldFormat;

// The text is a string on the heap, and counts against the memory and step limits while it grows: a
// small list can share its parts so many times over that it would print for years.
class TextWriter {
public:
    explicit TextWriter(Context& context) : context_(context) {
        context.heap.create(static_cast<void*>(&string_), nullptr);
    }
    TextWriter(const TextWriter&) = delete;
    TextWriter& operator=(const TextWriter&) = delete;
    ~TextWriter() { context_.heap.release(string_); }

    void write(std::string_view text);
    void write_repeated(std::string_view text, std::size_t count);
    // The format applies to each scalar and string within the value.
    void write_value(View value, const FieldFormat* format = nullptr);
    // Checks that so much more would fit.
    void require(std::size_t bytes) const { context_.heap.require(bytes); }

    [[nodiscard]] Object* string() const { return string_; }

private:
    char* extend(std::size_t bytes);
    void write_part(View value);
    void write_parts(View whole);
    void write_quoted(std::string_view string);

    Context& context_;
    Object* string_ = nullptr;
    const FieldFormat* format_ = nullptr;
};

} // namespace sasl::vm

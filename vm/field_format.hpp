// What follows the colon in a field of `format`, such as the `*>8.2f` of `{:*>8.2f}`. fmt makes the
// digits. Padding is done here, as a few bytes of pattern can ask for gigabytes of it.
#pragma once

#include "vm/text_writer.hpp"

#include <optional>

namespace sasl::vm {

// Its members throw fmt::format_error.
class FieldFormat {
public:
    // The text must outlive it.
    explicit FieldFormat(std::string_view text);

    // Throws unless it can show values of this scalar or string type.
    void require_suits(const Type& type) const;
    // Whether it shows an integer as floating point.
    [[nodiscard]] bool is_floating() const;

    void write(TextWriter& writer, const Type& type, const std::byte* at) const;

private:
    // A number's text is `start`, `digits`, `zeros` more zeros, and `exponent`.
    struct Parts {
        std::string_view start;
        std::string_view digits;
        std::size_t zeros = 0;
        std::string_view exponent{};
    };

    [[nodiscard]] bool is_integral() const;
    [[nodiscard]] std::string flags() const;
    void write_string(TextWriter& writer, std::string_view string) const;
    void write_whole(TextWriter& writer, long double number) const;
    template <class Floating>
    void write_floating(TextWriter& writer, Floating number) const;
    void write_number(TextWriter& writer, const Parts& parts, bool is_finite = true) const;
    void pad(TextWriter& writer, std::size_t columns, char usual_side, const auto& write) const;

    std::string_view fill_ = " ";
    char side_ = 0; // each of these is 0 unless it is given
    char sign_ = 0;
    char letter_ = 0;
    bool is_alternate_ = false;
    bool pads_with_zeros_ = false;
    std::size_t width_ = 0;
    std::optional<std::size_t> precision_;
};

} // namespace sasl::vm

// Scalars to and from text, whatever the locale.
#pragma once

#include "vm/scalar.hpp"

#include <optional>
#include <string>

namespace sasl::vm {

// The shortest text that reads back as the same value.
class ScalarText {
public:
    ScalarText(Scalar scalar, const void* value);

    [[nodiscard]] std::string_view view() const { return {characters_.data(), size_}; }

private:
    std::array<char, 32> characters_; // NOLINT(*-member-init)
    std::size_t size_;
};

inline std::string scalar_text(Scalar scalar, Bits bits) {
    return std::string(ScalarText(scalar, &bits).view());
}

// Nothing unless all of the text is a value that the scalar can hold: `1e3` is an int, `1.5` not.
std::optional<Bits> parse_scalar(std::string_view text, Scalar scalar);

} // namespace sasl::vm

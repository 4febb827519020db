// A script's text, and positions in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sasl::source {

inline constexpr std::size_t max_source_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_nesting = 256;

// The bytes [begin, end). A message puts its caret under `caret`: the `+` of `a + b`.
struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t caret = begin;

    bool operator==(const Range&) const = default;
};

class Source {
public:
    // Drops a byte-order mark.
    // `is_quotable` is false for text that only keeps the lines and columns of a script.
    Source(std::string name, std::string text, bool is_quotable = true);

    [[nodiscard]] bool is_quotable() const { return is_quotable_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(Range range) const {
        return text().substr(range.begin, range.end - range.begin);
    }

private:
    std::string name_;
    std::string text_;
    bool is_quotable_;
};

// Both count from 1. A column is one character, however many bytes it takes.
struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    bool operator==(const Position&) const = default;
};

// Turns offsets into lines and columns. Only messages and listings pay for building one.
class LineIndex {
public:
    explicit LineIndex(const Source& source);

    [[nodiscard]] std::uint32_t line_of(std::uint32_t offset) const;
    [[nodiscard]] Position position_of(std::uint32_t offset);
    // Without the line end.
    [[nodiscard]] Range range_of_line(std::uint32_t line) const;

private:
    std::string_view text_;
    std::vector<std::uint32_t> line_starts_{0};
    // Counting resumes from the last answer, so listing one long line stays linear.
    std::uint32_t last_offset_ = 0;
    Position last_position_;
};

constexpr bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

} // namespace sasl::source

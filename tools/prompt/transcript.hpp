// All that has been typed, as one text, so that a position means the same for the whole session.
// An entry is the lines that are compiled together; the last one is still open.
#pragma once

#include "source/source.hpp"

namespace sasl::command::prompt {

enum class Progress : std::uint8_t {
    open_bracket,    // or an open comment
    mid_statement,   // as after `if (x)` or `1 +`
    lacks_semicolon, // whole, but for that
    may_take_else,
    finished, // or wrong in a way that more text cannot mend
};

class Transcript {
public:
    // The first `hidden` bytes are a command such as `:type`, which the compiler must not see.
    void add_line(std::string_view line, std::size_t hidden = 0);
    [[nodiscard]] Progress progress() const;
    // Supplies a last `;` if the open entry needs one.
    void complete_entry();

    // Both start a new entry. A kept one is parsed again with each later one, for its functions.
    void keep_entry();
    void drop_entry();

    [[nodiscard]] std::uint32_t entry_begin() const { return entry_begin_; }
    [[nodiscard]] std::uint32_t next_line_number() const { return line_count_ + 1; }
    // For messages to quote.
    [[nodiscard]] source::Source typed() const;
    // For the parser: the same length, with blanks for what was dropped, and `;` added.
    [[nodiscard]] source::Source code() const;

private:
    [[nodiscard]] std::uint32_t end_of_last_token() const;

    std::string typed_;
    std::string code_;
    std::uint32_t entry_begin_ = 0;
    std::uint32_t line_count_ = 0;
};

// Whether a line that was pasted after an entry which could stand alone is really more of it.
bool carries_on(Progress progress, std::string_view line);

} // namespace sasl::command::prompt

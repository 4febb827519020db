// Collects compile errors. Their wording is in messages.hpp.
#pragma once

#include "source/messages.hpp"
#include "source/source.hpp"

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace sasl::source {

inline constexpr std::size_t max_errors = 20;

struct Note {
    std::optional<Range> range;
    std::string text;
    std::string_view label = "note";
    bool shows_line = true;
};

// A change to the script that a help suggests.
struct Edit {
    Range range;
    std::string replacement;
};

struct Diagnostic {
    std::string_view id;
    std::optional<Range> range; // none when the whole file is at fault
    std::string message;
    std::vector<Note> notes{};
    std::vector<Edit> fixes{}; // any one of them mends it

    Diagnostic& note(std::optional<Range> where, std::string text);
    Diagnostic& help(std::string text);
    Diagnostic& help(std::string text, Edit edit);
    // The help "PURPOSE, write REPLACEMENT".
    Diagnostic& fix(std::string_view purpose, Edit edit);
};

// A row of the message table. It does not compile unless the row takes `count` arguments.
template <std::size_t count>
struct MessageId {
    consteval MessageId(const char* id) { // NOLINT(*-explicit-*): written as a plain string
        while (message_table.at(row).id != id) ++row;
        if (message_table.at(row).argument_count() != count) row = message_table.size();
        static_cast<void>(message_table.at(row));
    }

    std::size_t row = 0;
};

// Thrown at the limit, to stop the compiler wherever it is.
struct TooManyErrors {};

// Shortens a piece of a script to what a message can quote.
std::string abbreviate(std::string_view text);

class Diagnostics {
public:
    Diagnostics() = default;
    explicit Diagnostics(std::size_t limit) : limit_(limit) {}

    // The result can be given notes until the next error.
    template <class... Arguments>
    Diagnostic& error(MessageId<sizeof...(Arguments)> id, std::optional<Range> range,
                      const Arguments&... arguments) {
        return add(message_table[id.row], range, {to_text(arguments)...});
    }

    // One whose wording is not in the table: a host's.
    Diagnostic& add(Diagnostic diagnostic);

    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] const std::vector<Diagnostic>& list() const { return list_; }

private:
    static std::string to_text(std::string_view text) { return abbreviate(text); }
    static std::string to_text(std::integral auto number) { return std::to_string(number); }

    Diagnostic& add(const Message& message, std::optional<Range> range,
                    std::initializer_list<std::string> arguments);

    std::vector<Diagnostic> list_;
    std::size_t limit_ = max_errors;
};

} // namespace sasl::source

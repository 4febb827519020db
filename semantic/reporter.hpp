// How the checker gives up on a statement.
#pragma once

#include "source/diagnostics.hpp"

namespace sasl::semantic {

// Unwinds to the enclosing statement. One error for each statement means no cascades.
struct Abandoned {};

[[noreturn]] inline void abandon(const source::Diagnostic& /*reported*/) {
    throw Abandoned{};
}

struct Reporter {
    const source::Source& source;
    source::Diagnostics& diagnostics;

    [[nodiscard]] std::string text(source::Range range) const {
        return std::string(source.text(range));
    }

    template <class... Arguments>
    source::Diagnostic& error(source::MessageId<sizeof...(Arguments)> id, source::Range range,
                              const Arguments&... arguments) const {
        return diagnostics.error(id, range, spell(arguments)...);
    }

    // Out of line, so that the checker's frames stay small as it recurses.
    template <class... Arguments>
    [[noreturn, gnu::cold, gnu::noinline]] void fail(source::MessageId<sizeof...(Arguments)> id,
                                                     source::Range range,
                                                     const Arguments&... arguments) const {
        abandon(error(id, range, arguments...));
    }

private:
    // A message may be given a type for its name, or a range for its text.
    template <class T>
    [[nodiscard]] decltype(auto) spell(const T& argument) const {
        if constexpr (std::is_same_v<T, source::Range>)
            return source.text(argument);
        else if constexpr (requires { name_of(argument); })
            return name_of(argument);
        else
            return argument;
    }
};

} // namespace sasl::semantic

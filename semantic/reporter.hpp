// How the passes report an error, and how the type checker gives up on a node.
#pragma once

#include "source/diagnostics.hpp"
#include "source/sources.hpp"

namespace sasl::semantic {

// Unwinds to the enclosing expression or declaration, which then has the error type.
struct Abandoned {};

[[noreturn]] inline void abandon(const source::Diagnostic& /*reported*/) {
    throw Abandoned{};
}

struct Reporter {
    const source::Sources& sources;
    source::Diagnostics& diagnostics;

    [[nodiscard]] std::string text(source::Range range) const {
        return std::string(sources.text(range));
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
            return sources.text(argument);
        else if constexpr (requires { name_of(argument); })
            return name_of(argument);
        else
            return argument;
    }
};

} // namespace sasl::semantic

#include "source/diagnostics.hpp"

#include <fmt/args.h>

#include <algorithm>
#include <utility>

namespace sasl::source {

Diagnostic& Diagnostic::note(std::optional<Range> where, std::string text) {
    notes.push_back({where, std::move(text)});
    return *this;
}

Diagnostic& Diagnostic::help(std::string text) {
    notes.push_back({std::nullopt, std::move(text), "help"});
    return *this;
}

Diagnostic& Diagnostic::help(std::string text, Edit edit) {
    fixes.push_back(std::move(edit));
    return help(std::move(text));
}

Diagnostic& Diagnostic::fix(std::string_view purpose, Edit edit) {
    std::string text = fmt::format("{}, write {}", purpose, abbreviate(edit.replacement));
    return help(std::move(text), std::move(edit));
}

std::string abbreviate(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::size_t length = std::min(text.substr(0, longest).find_first_of("\r\n"), longest);
    if (length >= text.size()) return std::string(text);
    while (length > 0 && !starts_character(text[length])) --length;
    return std::string(text.substr(0, length)) + "...";
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
    if (list_.size() == limit_) throw TooManyErrors{};
    return list_.emplace_back(std::move(diagnostic));
}

Diagnostic& Diagnostics::add(const Message& message, std::optional<Range> range,
                             std::initializer_list<std::string> arguments) {
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const std::string& argument : arguments) store.push_back(argument);
    Diagnostic& diagnostic = add({message.id, range, fmt::vformat(message.text, store)});
    return message.help.empty() ? diagnostic : diagnostic.help(fmt::vformat(message.help, store));
}

} // namespace sasl::source

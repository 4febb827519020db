#include "tools/prompt/completion.hpp"

#include "sasl/language.hpp"
#include "sasl/text.hpp"
#include "tools/prompt/commands.hpp"

#include <algorithm>
#include <set>

namespace sasl::command::prompt {
namespace {

using Names = std::vector<std::string_view>;

bool is_in_name(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    return code > 0x7F || continues_name(code);
}

// Removes it from the text.
std::string_view take_last_word(std::string_view& text) {
    const std::string_view whole = text;
    while (!text.empty() && is_in_name(text.back())) text.remove_suffix(1);
    return whole.substr(text.size());
}

void drop_last_index(std::string_view& text) {
    for (int depth = 0; !text.empty() && (depth > 0 || text.back() == ']'); text.remove_suffix(1))
        depth += int{text.back() == ']'} - int{text.back() == '['};
}

// Those of the struct, if any, of a path such as `world.balls[i]` at the end of the text.
std::vector<Type::Field> fields_at_end(const Session& session, std::string_view text) {
    Names path;
    for (bool has_more = true; has_more;) {
        drop_last_index(text);
        path.push_back(take_last_word(text));
        has_more = text.ends_with('.');
        if (has_more) text.remove_suffix(1);
    }
    for (Type type = session.type_of(path.back()).value_or(Type());;) {
        while (type.element() != Type()) type = type.element();
        std::vector<Type::Field> fields = type.fields();
        path.pop_back();
        if (path.empty()) return fields;
        const auto field = std::ranges::find(fields, path.back(), &Type::Field::first);
        if (field == fields.end()) return {};
        type = field->second;
    }
}

std::vector<std::string> names_after(const Session& session, std::string_view before) {
    std::vector<std::string> names;
    if (before == ":") {
        for (const Command& command : command_table()) names.emplace_back(command.name.substr(1));
    } else if (before.ends_with('.')) {
        before.remove_suffix(1);
        for (const auto& [name, type] : fields_at_end(session, before)) names.push_back(name);
    } else {
        for (const Names& words : {described_names(session), reserved_words()})
            names.insert(names.end(), words.begin(), words.end());
    }
    return names;
}

} // namespace

Names described_names(const Session& session) {
    Names names = session.names();
    names.emplace_back("pi");
    std::ranges::copy(builtin_names(), std::back_inserter(names));
    return names;
}

Completions complete(const Session& session, std::string_view line) {
    const bool is_quoted = std::ranges::count(line, '`') % 2 == 1;
    const std::string_view start =
        is_quoted ? line.substr(line.rfind('`') + 1) : take_last_word(line);
    if (is_quoted) line.remove_suffix(start.size() + 1);
    std::set<std::string> matches;
    for (const std::string_view name : names_after(session, line))
        if (name.starts_with(start) && (is_quoted || name_length(name) == name.size()))
            matches.insert(std::string(name) + (is_quoted ? "`" : ""));
    return {start.size(), std::vector<std::string>(matches.begin(), matches.end())};
}

} // namespace sasl::command::prompt

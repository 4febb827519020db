#include "tools/prompt/completion.hpp"

#include "sasl/language.hpp"
#include "sasl/text.hpp"
#include "tools/prompt/commands.hpp"
#include "tools/prompt/session.hpp"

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

// The struct, if any, of a path such as `world.balls[i]` at the end of the text.
const vm::Type* struct_at_end(const Definitions& definitions, std::string_view text) {
    Names path;
    for (bool has_more = true; has_more;) {
        drop_last_index(text);
        path.push_back(take_last_word(text));
        has_more = text.ends_with('.');
        if (has_more) text.remove_suffix(1);
    }
    const auto variable = definitions.variables.find(path.back());
    if (variable == definitions.variables.end()) return nullptr;
    for (const vm::Type* type = variable->second.type;;) {
        while (type->element != nullptr) type = type->element;
        path.pop_back();
        if (path.empty()) return type;
        const auto field = std::ranges::find(type->fields, path.back(), &vm::Field::name);
        if (field == type->fields.end()) return nullptr;
        type = field->type;
    }
}

Names names_after(const Session& session, std::string_view before) {
    Names names;
    if (before == ":") {
        for (const Command& command : command_table()) names.push_back(command.name.substr(1));
    } else if (before.ends_with('.')) {
        before.remove_suffix(1);
        if (const vm::Type* type = struct_at_end(session.definitions, before))
            for (const vm::Field& field : type->fields) names.emplace_back(field.name);
    } else {
        names = described_names(session);
        for (const Value::Member& input : session.inputs) names.emplace_back(input.name);
        std::ranges::copy(reserved_words(), std::back_inserter(names));
    }
    return names;
}

} // namespace

Names described_names(const Session& session) {
    Names names{"pi"};
    for (const auto& [name, variable] : session.definitions.variables) names.emplace_back(name);
    for (const auto& [name, type] : session.definitions.type_names) names.emplace_back(name);
    for (const auto& function : session.definitions.functions) names.emplace_back(function.name);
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

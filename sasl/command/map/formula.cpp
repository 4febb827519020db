#include "sasl/command/map/formula.hpp"

#include "lexer/diagnostics.hpp"
#include "lexer/spelling.hpp"
#include "lexer/tokenizer.hpp"
#include "sasl/toml.hpp"
#include "vm/type.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sasl::command {
namespace {

// As in `total = price * quantity`, which other tools take as the way to name a new column.
bool starts_by_assigning(const lexer::Source& formula, std::string_view name) {
    using namespace lexer::literals;
    lexer::Diagnostics diagnostics;
    const lexer::Tokens tokens = tokenize(formula, diagnostics);
    return tokens.size() > 1 && tokens[1].kind == "="_token
           && formula.text({tokens[0].begin, tokens[0].end}) == name;
}

[[noreturn]] void refuse_missing(const std::string& name, const Header& header,
                                 const std::string& table) {
    constexpr std::size_t most_listed = 20;
    std::vector<std::string_view> names;
    std::string list;
    for (const std::string& identifier : header.identifiers) {
        if (identifier.empty()) continue;
        names.emplace_back(identifier);
        if (names.size() <= most_listed)
            list += (list.empty() ? "" : ", ") + lexer::abbreviate(identifier);
    }
    if (names.size() > most_listed) list += ", ...";
    // Only a title that is a number, or starts with one, gives such a name.
    const auto is_numeral = [](std::string_view identifier) {
        return identifier.size() > 1 && identifier[0] == '_' && identifier[1] >= '0'
               && identifier[1] <= '9';
    };
    if (!names.empty() && std::ranges::all_of(names, is_numeral))
        list += "; is the line of titles missing?";
    const auto nearest = lexer::nearest(name, names);
    throw InputError(
        fmt::format("'{}' has no column '{}'; {} Its header has {}", table, name,
                    nearest ? fmt::format("did you mean '{}'?", *nearest)
                            : fmt::format("for one value in all rows, add {}=VALUE.", name),
                    list.empty() ? "no names" : list));
}

} // namespace

FormulaDraft::FormulaDraft(const Script& script) : script_(script.open()) {
    bool has_undeclared = false;
    const auto type_of_column = [&](std::string_view name) {
        has_undeclared = has_undeclared || name != "pi";
        uses_pi_ = uses_pi_ || name == "pi";
        return name == "pi" ? nullptr : &vm::numeric_type(vm::Scalar::float64);
    };
    try {
        inputs_ = script_.compile(type_of_column).inputs();
    } catch (CompileError& error) {
        // The user never wrote that type, and may wonder where it came from.
        if (has_undeclared && error.diagnostics()[0].message.find("double") != std::string::npos)
            error.add_note("a column is a double unless the script declares it, as in 'extern "
                           "string name;' or 'extern int count;'");
        throw;
    }
}

std::vector<std::string> FormulaDraft::open_names() const {
    std::vector<std::string> names;
    for (const Global& input : inputs_)
        if (!script_.is_given(input.name)) names.push_back(input.name);
    return names;
}

Formula FormulaDraft::fit(const Header& header, const std::string& table) const {
    const auto is_spelled = [&](std::string_view name) {
        return std::ranges::count(header.identifiers, name) != 0;
    };
    std::vector<Global> inputs = inputs_;
    if (uses_pi_ && is_spelled("pi"))
        inputs.push_back({"pi", Type::numeric(Type::Scalar::float64), true});

    std::vector<Parameter> parameters;
    std::vector<std::size_t> columns;
    for (const auto& [name, type, is_required] : inputs) {
        if (script_.is_given(name)) {
            if (!is_spelled(name)) continue;
            throw InputError(fmt::format(
                "'{}' is given a value, but is also a column of '{}'; rename one", name, table));
        }
        const std::vector<std::size_t> found = header.find(name);
        if (found.empty() && starts_by_assigning(script_.source, name))
            throw InputError(fmt::format(
                "to name the new column, write --as {0} in the place of '{0} ='", name));
        if (found.empty() && is_required) refuse_missing(name, header, table);
        if (found.empty()) continue;
        if (found.size() > 1)
            throw InputError(fmt::format(
                "'{}' could be column {} ('{}') or column {} ('{}') of '{}'", name, found[0] + 1,
                header.titles[found[0]], found[1] + 1, header.titles[found[1]], table));
        if (!type.layout().is_scalar() && type.kind() != Type::Kind::string)
            throw InputError(
                fmt::format("'{}' is declared as '{}', but a cell holds one number, bool or string",
                            name, type.name()));
        parameters.push_back({name, type});
        columns.push_back(found[0]);
    }
    const Program program =
        Compiler().compile(script_.source.text(), script_.source.name(),
                           {.inputs = script_.inputs, .parameters = parameters});
    refuse_near_misses(script_.inputs, program);
    return {program, {"", program.result_type(), parameters}, columns};
}

} // namespace sasl::command

#include "sasl/toml.hpp"

#include "lexer/name_hash.hpp"
#include "sasl/float_mode.hpp"
#include "sasl/inputs/input_values.hpp"
#include "sasl/program/reports.hpp"
#include "sasl/toml/mistakes.hpp"
#include "sasl/toml/reader.hpp"
#include "source/spelling.hpp"

#include <bit>
#include <unordered_set>

namespace sasl {
namespace {

auto read_with(auto read, std::string_view text, std::string_view name) {
    const detail::StandardFloats floats;
    const auto source =
        std::make_shared<const source::Source>(std::string(name), std::string(text));
    try {
        return read(source);
    } catch (const toml::Mistake& mistake) {
        throw InputError(internal::make_report(*source, {&mistake.diagnostic, 1}));
    }
}

// A bit for each character that occurs, whatever its case.
std::uint64_t characters_in(std::string_view name) {
    std::uint64_t bits = 0;
    for (const unsigned char byte : name)
        bits |= std::uint64_t{1} << ((byte >= 'a' ? byte - 'a' + 'A' : byte) % 64);
    return bits;
}

// Counting edits is too slow for every pair of a large file's keys and a script's inputs. But an
// edit brings in at most one character, and drops at most one, which rules out most pairs at once.
// Names can be chosen to get past that, so after a bounded amount of work it finds nothing more.
class SpellingIndex {
public:
    void add(std::string_view name) { names_.emplace_back(name, characters_in(name)); }

    [[nodiscard]] std::optional<std::string_view> nearest(std::string_view word) {
        if (work_ > most_work) return std::nullopt;
        constexpr int most_edits = 3; // that `source::nearest` forgives
        const std::uint64_t ours = characters_in(word);
        std::vector<std::string_view> candidates;
        for (const auto& [name, theirs] : names_)
            if (std::popcount(ours & ~theirs) <= most_edits
                && std::popcount(theirs & ~ours) <= most_edits)
                candidates.push_back(name);
        work_ += names_.size();
        for (const std::string_view name : candidates) work_ += name.size() * word.size();
        return source::nearest(word, candidates);
    }

private:
    static constexpr std::size_t most_work = 200'000'000; // in pairs of names or of characters

    std::size_t work_ = 0;
    std::vector<std::pair<std::string_view, std::uint64_t>> names_;
};

using Names = std::unordered_set<std::string_view, lexer::NameHash>;

// In TOML every key after a `[header]` belongs to it, however it is indented or set apart.
void refuse_buried_keys(const std::string& top_key, const Value& value, const Names& not_given) {
    if (const auto* items = std::get_if<Value::Array>(&value.content))
        for (const Value& item : *items) refuse_buried_keys(top_key, item, not_given);
    const auto* table = std::get_if<Value::Table>(&value.content);
    if (table == nullptr) return;
    for (const auto& [name, member] : *table) {
        if (not_given.contains(name))
            internal::refuse_name(member, "'" + name + "' is inside '" + source::abbreviate(top_key)
                                              + "', so the input of that name does not get it; "
                                                "give it at the top, before any [header]");
        refuse_buried_keys(top_key, member, not_given);
    }
}

} // namespace

Inputs read_toml(std::string_view text, std::string_view name) {
    return read_with(toml::read_document, text, name);
}

Value internal::read_toml_value(std::string_view text, std::string_view name) {
    return read_with(toml::read_value, text, name);
}

void refuse_near_misses(const Inputs& inputs, const Program& program) {
    const detail::StandardFloats floats; // a hash table's load is a float
    const std::vector<Global> wanted = program.inputs();
    Names not_given;
    for (const Global& input : wanted) not_given.insert(input.name);
    const auto used = not_given;
    for (const Value::Member& input : inputs) not_given.erase(input.name);

    SpellingIndex defaulted;
    for (const Global& input : wanted)
        if (!input.is_required && not_given.contains(input.name)) defaulted.add(input.name);

    for (const auto& [name, value] : inputs) {
        if (used.contains(name)) continue;
        refuse_buried_keys(name, value, not_given);
        if (const auto meant = defaulted.nearest(name))
            internal::refuse_name(value, "the script has no input '" + name + "'; did you mean '"
                                             + std::string(*meant)
                                             + "', which would keep its default?");
    }
}

} // namespace sasl

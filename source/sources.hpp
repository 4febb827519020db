// The files of a program, laid end to end so that one 32-bit number names any place in any of them:
//
//     "a + b" is 0 to 5, "f(x)" is 6 to 10, and so the location 8 is the `x` of the second
//
// Tokens, nodes, opcodes and run-time errors all carry such numbers, and only messages look them
// up.
#pragma once

#include "source/source.hpp"

#include <map>
#include <memory>

namespace sasl::source {

class Sources {
public:
    Sources() = default;
    // A file that stands alone, and that must outlive this.
    Sources(const Source& only) : files_{&only} {} // NOLINT(*-explicit-*): a view, like a span

    // Earlier files and their locations stay as they are. Throws std::length_error past 4 GiB.
    const Source& add(std::string name, std::string text, std::uint32_t first_line = 1);

    [[nodiscard]] const Source& file_at(Location place) const;
    // The file that is blamed for what has no place.
    [[nodiscard]] const Source& latest() const { return *files_.back(); }

    [[nodiscard]] std::string_view text(Range range) const {
        return file_at(range.begin).text(range);
    }
    // The text of its file on each side of a place.
    [[nodiscard]] std::string_view before(Location place) const;
    [[nodiscard]] std::string_view after(Location place) const;

private:
    std::vector<const Source*> files_;
    std::vector<std::unique_ptr<Source>> owned_;
};

// The lines of those files that it is asked about.
class Lines {
public:
    LineIndex& of(const Source& file) { return indices_.try_emplace(&file, file).first->second; }

private:
    std::map<const Source*, LineIndex> indices_;
};

} // namespace sasl::source

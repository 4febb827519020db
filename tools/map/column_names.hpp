// The names by which a script can mean a table's columns.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace sasl::command {

class ColumnNames {
public:
    explicit ColumnNames(const std::vector<std::string>& titles);

    // Names those whose title is empty or repeated by their place, as in `column_3`.
    void number_the_nameless();

    // The columns that fit the name best. More than one is an ambiguity.
    [[nodiscard]] std::vector<std::size_t> find(std::string_view name) const;
    // Whether some title, or its word, is this name in just this case.
    [[nodiscard]] bool has_exactly(std::string_view name) const;
    // Whether the name could be a slip for the column's.
    [[nodiscard]] bool is_near(std::string_view name, std::size_t column) const;
    // Its title as one word, such as `Unit_Price`; or its numbered name.
    [[nodiscard]] std::string_view word_of(std::size_t column) const;
    // What a script would write to mean this column alone.
    [[nodiscard]] std::string spelling_of(std::size_t column) const;

private:
    // A name is tried against each of these in turn. The examples are of `Größe (m)`.
    enum Form : std::uint8_t {
        title,        // Größe (m)
        word,         // Größe_m
        folded_title, // grösse_(m)
        folded_word,  // grösse_m
        folded_ascii, // gr_e_m, which serves even if the title is not UTF-8
        place,        // column_3
        form_count,
    };

    std::vector<std::array<std::string, form_count>> columns_;
};

} // namespace sasl::command

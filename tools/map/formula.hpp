// A script as a function of a table's columns.
#pragma once

#include "sasl/syntax_tree.hpp"
#include "tools/map/column_uses.hpp"
#include "tools/map/header.hpp"
#include "tools/script.hpp"

namespace sasl::command {

struct Formula {
    struct Column {
        std::size_t index; // in the table
        std::size_t parameter;
        bool has_default; // then the parameter before it says whether the cell has a value
        bool is_undeclared;
    };

    Program program;
    Signature signature;
    std::vector<Column> columns;
};

// The script is compiled twice: its names help to find the header, which then gives them meaning.
class FormulaDraft {
public:
    explicit FormulaDraft(const Script& script);

    // The inputs that have been given no value.
    [[nodiscard]] std::vector<std::string> open_names() const;
    // Throws InputError unless each name has one meaning. `table` is for messages.
    [[nodiscard]] Formula fit(const Header& header, const std::string& table) const;

private:
    void explain_types(CompileError& error) const;
    [[nodiscard]] std::optional<std::size_t> column_for(const Global& input, const Header& header,
                                                        const std::string& table) const;

    OpenScript script_;
    SyntaxTree tree_;
    Uses columns_; // those that the script does not declare
    std::vector<Global> inputs_;
};

} // namespace sasl::command

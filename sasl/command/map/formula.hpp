// A script as a function of a table's columns.
#pragma once

#include "sasl/command/map/header.hpp"
#include "sasl/command/script.hpp"

namespace sasl::command {

struct Formula {
    Program program;
    Signature signature;
    std::vector<std::size_t> columns; // one for each parameter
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
    OpenScript script_;
    bool uses_pi_ = false;
    std::vector<Global> inputs_;
};

} // namespace sasl::command

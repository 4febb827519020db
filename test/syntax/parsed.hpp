// A script's syntax tree on one line, for tests to compare: `1 + f(2)` is `(+ 1 (call f 2))`.
#pragma once

#include "grammar/attributes.hpp"
#include "grammar/parser.hpp"

#include <stdexcept>
#include <string>

namespace sasl::test {

// An operator stands for its node, and so does the text of a leaf.
inline std::string shape_of(const grammar::Node& node) {
    using grammar::NodeKind;
    std::string text(node.get(grammar::attribute::text));
    if (node.children.empty() && !text.empty()) return text;

    std::string head(name_of(node.kind));
    if (const auto* symbol = node.find(grammar::attribute::symbol))
        head = (node.kind == NodeKind::postfix ? "postfix" : "")
               + std::string(definition_of(*symbol).name);
    if (!text.empty()) head += ':' + text;
    if (node.children.empty()) return head;
    for (const grammar::Node* child : node.children) head += ' ' + shape_of(*child);
    return '(' + head + ')';
}

inline std::string repeated(std::string_view text, std::size_t count) {
    std::string result;
    for (; count > 0; --count) result += text;
    return result;
}

// A tree, with all that it depends on.
struct Parsed {
    explicit Parsed(std::string text) : source("test.sasl", std::move(text)) {}

    [[nodiscard]] grammar::Node& script() const {
        if (!diagnostics.empty()) throw std::runtime_error(diagnostics.list().at(0).message);
        return *root;
    }
    // The script's last expression.
    [[nodiscard]] grammar::Node& result() const { return *script().children.back()->children[0]; }

    source::Source source;
    source::Sources sources{source};
    source::Arena arena;
    source::Diagnostics diagnostics;
    grammar::Node* root = grammar::parse(source, {sources, arena, diagnostics});
};

} // namespace sasl::test

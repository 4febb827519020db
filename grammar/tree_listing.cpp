#include "grammar/tree_listing.hpp"

#include "grammar/attributes.hpp"
#include "grammar/walker.hpp"
#include "source/diagnostics.hpp"
#include "source/render.hpp"

#include <fmt/core.h>

namespace sasl::grammar {
namespace {

// Past this a line gives its depth as a number, or a long sum would list in quadratic space.
constexpr std::size_t max_indentation = 40;

std::string label_of(const Node& node) {
    std::string label(name_of(node.kind));
    for (const std::string_view word : qualifier_words)
        if (node.get(attribute::qualifiers).has(word)) label += fmt::format(" {}", word);
    if (const auto* text = node.find(attribute::text)) label += fmt::format(" {}", *text);
    if (const auto* symbol = node.find(attribute::symbol))
        label += fmt::format(" {}", definition_of(*symbol).name);
    return label;
}

// Graphviz reads escapes and HTML entities even in a quoted label.
std::string quoted_for_dot(std::string_view label) {
    std::string quoted = "\"";
    for (const char byte : source::printable(source::abbreviate(label))) {
        if (byte == '"' || byte == '\\') quoted += '\\';
        quoted += byte;
        if (byte == '&') quoted += "amp;";
    }
    return quoted + '"';
}

} // namespace

std::string list_tree(const Node& root) {
    std::string outline;
    for (Walker walker(root); walker.skip_to(of_type(EventType::enter));) {
        outline.append(2 * std::min(walker.depth(), max_indentation), ' ');
        if (walker.depth() > max_indentation) outline += fmt::format("[{}] ", walker.depth());
        outline += label_of(walker.node()) + '\n';
    }
    return outline;
}

std::string draw_tree(const Node& root) {
    std::string graph = "digraph ast {\n"
                        "    graph [ordering=out, ranksep=0.3]\n"
                        "    node [shape=box, style=rounded, height=0.3, fontname=Helvetica]\n"
                        "    edge [arrowhead=none]\n";
    std::vector<std::size_t> ancestors;
    std::size_t number = 0;
    for (Walker walker(root); walker.skip_to(of_type(EventType::enter)); ++number) {
        graph +=
            fmt::format("    {} [label={}]\n", number, quoted_for_dot(label_of(walker.node())));
        ancestors.resize(walker.depth());
        if (!ancestors.empty()) graph += fmt::format("    {} -> {}\n", ancestors.back(), number);
        ancestors.push_back(number);
    }
    return graph + "}\n";
}

} // namespace sasl::grammar

#include "grammar/tree_listing.hpp"

#include "grammar/attributes.hpp"
#include "grammar/walker.hpp"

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

} // namespace sasl::grammar

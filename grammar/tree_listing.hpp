// The outline and the picture that `sasl emit ast` shows.
#pragma once

#include "grammar/node.hpp"

#include <string>

namespace sasl::grammar {

std::string list_tree(const Node& root);

// In the language of Graphviz's `dot`.
std::string draw_tree(const Node& root);

} // namespace sasl::grammar

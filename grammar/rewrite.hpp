// Replaces parts of a tree. What is made stands where the part did, and what is kept stays where
// it was written, so later errors still point at the script.
#pragma once

#include "grammar/node_builder.hpp"

#include <functional>

namespace sasl::grammar {

// Gives the replacement, or null to leave the match as it is. The builder is placed at the match.
using Replacer = std::function<const Node*(const NodeBuilder& build, const Match& match)>;

// One sweep from the leaves up: a match sees its parts already rewritten, and a replacement is not
// searched again, so it always ends. Returns how many there were.
std::size_t rewrite(const NodeBuilder& build, Node& root, const TreePattern& pattern,
                    const Replacer& replacer);

// rewrite(build, script, "$x * 1", "$x")
std::size_t rewrite(const NodeBuilder& build, Node& root, const TreePattern& pattern,
                    const TreePattern& replacement);

} // namespace sasl::grammar

// A script's syntax tree, and all that walks, matches and rewrites one. None of it needs Boost.
// docs/extending.md is its guide.
#pragma once

#include "grammar/attributes.hpp"
#include "grammar/operators.hpp"
#include "grammar/rewrite.hpp"
#include "grammar/traversal.hpp"
#include "grammar/tree_listing.hpp"
#include "sasl/compiler.hpp"

namespace sasl {

// The rest, such as the walker's matchers, is in sasl::grammar.
using grammar::Match;
using grammar::Node;
using grammar::NodeBuilder;
using grammar::NodeKind;
using grammar::TreePattern;
using grammar::Walker;

// For tools that read scripts without running them.
class SyntaxTree {
public:
    // Parses as the compiler would, with its extensions and passes. Throws CompileError.
    explicit SyntaxTree(std::string_view source, std::string_view name = "<script>",
                        const Compiler& compiler = {});
    SyntaxTree(const SyntaxTree&) = delete;
    SyntaxTree& operator=(const SyntaxTree&) = delete;
    ~SyntaxTree() = default;

    // Throws CompileError if the pass reports anything.
    void apply(const grammar::Pass& pass);

    [[nodiscard]] const Node& root() const { return *root_; }
    // What the script has where this node stands.
    [[nodiscard]] std::string_view text_of(const Node& node) const {
        return source_.text(node.range);
    }
    [[nodiscard]] Position position_of(const Node& node) const;

private:
    source::Source source_;
    source::Sources sources_{source_};
    source::Arena arena_;
    Node* root_ = nullptr;
};

} // namespace sasl

// Makes nodes for text that the script does not hold. Each is placed at some text that it does
// hold, which is where any error in it is shown.
#pragma once

#include "grammar/tree_pattern.hpp"
#include "source/diagnostics.hpp"
#include "source/sources.hpp"

#include <functional>
#include <span>

namespace sasl::grammar {

// A small handle: copy it freely, while the tree lives.
class NodeBuilder {
public:
    NodeBuilder(const source::Sources& sources, Arena& arena, source::Diagnostics& diagnostics)
        : sources_(&sources), arena_(&arena), diagnostics_(&diagnostics),
          range_{sources.latest().range().begin, sources.latest().range().begin} {}
    NodeBuilder(source::Sources&&, Arena&, source::Diagnostics&) = delete;

    // The same builder, placed elsewhere.
    [[nodiscard]] NodeBuilder at(Range range) const {
        NodeBuilder moved = *this;
        moved.range_ = range;
        return moved;
    }
    [[nodiscard]] NodeBuilder at(const Node& node) const { return at(node.range); }
    // The script's text at this place.
    [[nodiscard]] std::string_view text() const { return sources_->text(range_); }

    // The pattern, with its holes filled. A variable that it declares as `$name`, with nothing
    // given for that hole, gets a fresh name.
    [[nodiscard]] Node* from(const TreePattern& pattern, const Captures& given = {}) const;

    [[nodiscard]] Node* integer(std::int64_t value) const;
    [[nodiscard]] Node* floating(double value) const;
    [[nodiscard]] Node* string(std::string_view bytes) const;
    [[nodiscard]] Node* name(std::string_view text) const;
    // A name that no script can write, so that it neither hides a variable nor is hidden by one.
    [[nodiscard]] Node* fresh_name(std::string_view hint) const;
    // For what has any number of children, such as a call or a block. node_kind.hpp lists them.
    [[nodiscard]] Node* node(NodeKind kind, std::span<const Node* const> children) const;
    [[nodiscard]] Node* node(NodeKind kind, std::initializer_list<const Node*> children) const {
        return node(kind, std::span(children));
    }
    // A node that can be changed without changing this one. It keeps its place and its children.
    [[nodiscard]] Node* copy(const Node& node) const { return node.copy(*arena_); }

    // The script will not compile. The result can be given notes until the next error.
    source::Diagnostic& error(std::string message) const;

    [[nodiscard]] const source::Sources& sources() const { return *sources_; }
    [[nodiscard]] Arena& arena() const { return *arena_; }
    [[nodiscard]] source::Diagnostics& diagnostics() const { return *diagnostics_; }

private:
    [[nodiscard]] Node* leaf(NodeKind kind, std::string_view text) const;
    [[nodiscard]] Node* negated(const Node* operand) const;
    [[nodiscard]] Node* fill(const Node& part, const Captures& holes) const;

    const source::Sources* sources_;
    Arena* arena_;
    source::Diagnostics* diagnostics_;
    Range range_;
};

// Reads or changes a whole script, and may report errors.
using Pass = std::function<void(const NodeBuilder& build, Node& script)>;

} // namespace sasl::grammar

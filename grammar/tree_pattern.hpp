// A piece of SASL with holes in it, such as `pow($x, 2)`. It finds the trees that look like it,
// and a NodeBuilder can fill it in to make one.
//
// A hole stands for an expression, a type or a declared name, and `$body;` for any statement.
// A hole that comes twice matches equal trees.
#pragma once

#include "grammar/node.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sasl::grammar {

// What stands in each hole, by its name without the `$`.
class Captures {
public:
    struct Capture {
        std::string hole;
        const Node* node = nullptr;
    };

    Captures() = default;
    Captures(std::initializer_list<Capture> captures) : list_(captures) {}

    void add(std::string_view hole, const Node* node) {
        list_.push_back({std::string(hole), node});
    }
    // Null if there is no such hole.
    [[nodiscard]] const Node* find(std::string_view hole) const;
    // Throws std::invalid_argument if there is no such hole.
    [[nodiscard]] const Node& operator[](std::string_view hole) const;

private:
    std::vector<Capture> list_;
};

struct Match : Captures {
    const Node* node = nullptr; // the whole of it
};

class TreePattern {
public:
    // One expression or one statement. Throws std::invalid_argument if it does not parse.
    TreePattern(const char* text); // NOLINT(*-explicit-*): written as a plain string

    [[nodiscard]] std::optional<Match> match(const Node& node) const;
    // Each before any that is nested inside it.
    [[nodiscard]] std::vector<Match> find_all(const Node& root) const;

    [[nodiscard]] const Node& root() const { return *root_; }

private:
    std::shared_ptr<const Node> root_; // shares ownership of its text and its arena
};

// The `x` of a node whose text is `$x`, or of the statement `$x;`. Empty for any other node.
std::string_view hole_in(const Node& part_of_pattern);

// Whether such a hole is the node's name alone, as in `int $x = 1` and `v.$x`.
inline bool is_hole_for_name(const Node& hole) {
    return hole.kind != NodeKind::name && hole.kind != NodeKind::type_name
           && hole.kind != NodeKind::expression_statement;
}

} // namespace sasl::grammar

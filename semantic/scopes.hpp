// What each name means, block by block. Variables and types share these names; functions have
// their own.
#pragma once

#include "lexer/name_hash.hpp"
#include "semantic/typed_tree.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <string_view>
#include <vector>

namespace sasl::semantic {

template <class T>
using ByName = boost::unordered_flat_map<std::string_view, T, lexer::NameHash>;

struct Symbol {
    enum class Kind : std::uint8_t {
        variable,
        type,
        unfinished_variable, // its initialiser is being checked
        unfinished_struct,
        broken, // its declaration had an error, so its uses need none
    };

    Kind kind = Kind::broken;
    std::string_view name{};
    Range range{};
    Variable* variable = nullptr;
    const Type* type = nullptr;
};

class Scopes {
public:
    // Names that are declared while it lives go out of scope with it.
    class Block {
    public:
        explicit Block(Scopes& scopes) : scopes_(scopes), outer_start_(scopes.open()) {}
        Block(const Block&) = delete;
        Block& operator=(const Block&) = delete;
        ~Block() { scopes_.close(outer_start_); }

    private:
        Scopes& scopes_;
        std::size_t outer_start_;
    };

    [[nodiscard]] bool is_global() const { return depth_ == 0; }

    // The result stays valid until its block ends.
    Symbol& declare(const Symbol& symbol);
    [[nodiscard]] const Symbol* find(std::string_view name) const;
    [[nodiscard]] const Symbol* find_global(std::string_view name) const;
    // Of one that `find` gave.
    [[nodiscard]] bool is_in_this_block(const Symbol& symbol) const;

    [[nodiscard]] std::vector<std::string_view> names(Symbol::Kind kind) const;

private:
    struct Entry : Symbol {
        std::size_t index;
        bool is_global;
        const Entry* hidden;
    };

    std::size_t open();
    void close(std::size_t outer_start);
    [[nodiscard]] const Entry* innermost(std::string_view name) const;

    std::deque<Entry> entries_;
    ByName<const Entry*> by_name_;
    std::size_t block_start_ = 0;
    std::size_t depth_ = 0;
};

} // namespace sasl::semantic

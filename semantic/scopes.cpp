#include "semantic/scopes.hpp"

#include <utility>

namespace sasl::semantic {

std::size_t Scopes::open() {
    ++depth_;
    return std::exchange(block_start_, entries_.size());
}

void Scopes::close(std::size_t outer_start) {
    for (; entries_.size() > block_start_; entries_.pop_back())
        by_name_.find(entries_.back().name)->second = entries_.back().hidden;
    block_start_ = outer_start;
    --depth_;
}

Symbol& Scopes::declare(const Symbol& symbol) {
    const Entry*& visible = by_name_[symbol.name];
    entries_.push_back({symbol, entries_.size(), is_global(), visible});
    visible = &entries_.back();
    return entries_.back();
}

const Scopes::Entry* Scopes::innermost(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const Symbol* Scopes::find(std::string_view name) const {
    return innermost(name);
}

const Symbol* Scopes::find_global(std::string_view name) const {
    const Entry* entry = innermost(name);
    while (entry != nullptr && !entry->is_global) entry = entry->hidden;
    return entry;
}

bool Scopes::is_in_this_block(const Symbol& symbol) const {
    return static_cast<const Entry&>(symbol).index >= block_start_;
}

std::vector<std::string_view> Scopes::names(Symbol::Kind kind) const {
    std::vector<std::string_view> names;
    for (const Entry& entry : entries_)
        if (entry.kind == kind) names.push_back(entry.name);
    return names;
}

} // namespace sasl::semantic

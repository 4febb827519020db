#include "semantic/scopes.hpp"

#include <utility>

namespace sasl::semantic {

std::size_t Scopes::open() {
    ++depth_;
    return std::exchange(block_start_, entries_.size());
}

void Scopes::close(std::size_t outer_start) {
    for (; entries_.size() > block_start_; entries_.pop_back())
        by_name_.find(entries_.back().symbol.name)->second = entries_.back().hidden;
    block_start_ = outer_start;
    --depth_;
}

Symbol& Scopes::declare(const Symbol& symbol) {
    const Entry*& visible = by_name_[symbol.name];
    entries_.push_back({symbol, entries_.size(), is_global(), visible});
    visible = &entries_.back();
    return entries_.back().symbol;
}

const Scopes::Entry* Scopes::innermost(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const Symbol* Scopes::find(std::string_view name) const {
    const Entry* entry = innermost(name);
    return entry != nullptr ? &entry->symbol : nullptr;
}

const Symbol* Scopes::find_global(std::string_view name) const {
    const Entry* entry = innermost(name);
    while (entry != nullptr && !entry->is_global) entry = entry->hidden;
    return entry != nullptr ? &entry->symbol : nullptr;
}

const Symbol* Scopes::find_in_this_block(std::string_view name) const {
    const Entry* entry = innermost(name);
    return entry != nullptr && entry->index >= block_start_ ? &entry->symbol : nullptr;
}

std::vector<std::string_view> Scopes::names(Symbol::Kind kind) const {
    std::vector<std::string_view> names;
    for (const Entry& entry : entries_)
        if (entry.symbol.kind == kind) names.push_back(entry.symbol.name);
    return names;
}

} // namespace sasl::semantic

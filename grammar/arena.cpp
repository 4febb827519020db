#include "grammar/arena.hpp"

#include <array>

namespace sasl::grammar {

void Arena::add_block(std::size_t at_least) {
    // Small at first, for one-line formulas, and then whole huge pages.
    constexpr auto kibibytes = std::to_array<std::size_t>({4, 16, 64, 256, 2048, 4096, 8192});
    const std::size_t last = blocks_.empty() ? 0 : blocks_.back().get_deleter().size;
    const auto* larger = std::upper_bound(kibibytes.begin(), kibibytes.end() - 1, last / 1024);
    const std::size_t size = std::max(at_least, *larger * 1024);
    Block block(static_cast<std::byte*>(lexer::allocate_block(size)), {size});
    next_ = blocks_.emplace_back(std::move(block)).get();
    end_ = next_ + size;
}

void Arena::clear() {
    owners_.clear();
    if (blocks_.empty()) return;
    blocks_.erase(blocks_.begin(), blocks_.end() - 1);
    next_ = blocks_.back().get();
}

} // namespace sasl::grammar

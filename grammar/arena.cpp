#include "grammar/arena.hpp"

#include <array>

namespace sasl::grammar {

void Arena::add_block(std::size_t at_least) {
    // Small at first, for one-line formulas, and then whole huge pages.
    constexpr auto kibibytes = std::to_array<std::size_t>({4, 16, 64, 256, 2048, 4096, 8192});
    const std::size_t usual = kibibytes[std::min(blocks_.size(), kibibytes.size() - 1)] * 1024;
    const std::size_t size = std::max(at_least, usual);
    Block block(static_cast<std::byte*>(lexer::allocate_block(size)), {size});
    next_ = blocks_.emplace_back(std::move(block)).get();
    end_ = next_ + size;
}

} // namespace sasl::grammar

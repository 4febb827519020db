#include "source/arena.hpp"

namespace sasl::source {

// Small at first, for one-line formulas.
void Arena::add_block(std::size_t at_least) {
    constexpr std::size_t smallest = 4096;
    constexpr std::size_t largest = std::size_t{4} << 20U;
    block_size_ = std::max(at_least, std::clamp(4 * block_size_, smallest, largest));
    Block block(operator new(block_size_));
    next_ = static_cast<std::byte*>(blocks_.emplace_back(std::move(block)).get());
    end_ = next_ + block_size_;
}

} // namespace sasl::source

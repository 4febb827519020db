// A large script's tokens, trees and opcodes fill tens of megabytes, each written just once. Having
// the system supply that memory 4 KiB at a time would take a third of the time to compile it.
#pragma once

#include <cstddef>

namespace sasl::lexer {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

// As `new` and `delete`, but a block of that size or more asks for huge pages.
void* allocate_block(std::size_t bytes);
void free_block(void* block, std::size_t bytes) noexcept;

template <class T>
struct HugePageAllocator {
    using value_type = T;

    static T* allocate(std::size_t count) {
        return static_cast<T*>(allocate_block(count * sizeof(T)));
    }
    static void deallocate(T* block, std::size_t count) { free_block(block, count * sizeof(T)); }
    bool operator==(const HugePageAllocator&) const = default;
};

} // namespace sasl::lexer

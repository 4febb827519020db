#include "lexer/huge_pages.hpp"

#include <sys/mman.h>

#include <new>

namespace sasl::lexer {

void* allocate_block(std::size_t bytes) {
    if (bytes < huge_page_bytes) return operator new(bytes);
    void* block = operator new(bytes, std::align_val_t{huge_page_bytes});
    madvise(block, bytes, MADV_HUGEPAGE); // only advice: the block works as well without
    return block;
}

void free_block(void* block, std::size_t bytes) noexcept {
    if (bytes < huge_page_bytes)
        operator delete(block);
    else
        operator delete(block, std::align_val_t{huge_page_bytes});
}

} // namespace sasl::lexer

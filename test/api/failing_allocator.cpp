#include "test/api/failing_allocator.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <optional>

namespace sasl::test {
namespace {

struct Plan {
    std::size_t first_to_fail;
    Shortage shortage;
    std::size_t asked = 0;
};

std::optional<Plan> plan;
std::ptrdiff_t live = 0;

bool refuses() {
    if (!plan) return false;
    const std::size_t number = plan->asked++;
    if (number < plan->first_to_fail) return false;
    errno = ENOMEM;
    return number == plan->first_to_fail || plan->shortage == Shortage::lasting;
}

void* counted(void* block) {
    live += block != nullptr ? 1 : 0;
    return block;
}

} // namespace

void fail_after(std::size_t allocations, Shortage shortage) {
    plan = {allocations, shortage};
}

bool stop_failing() {
    const bool has_refused = plan->asked > plan->first_to_fail;
    plan.reset();
    return has_refused;
}

std::ptrdiff_t live_blocks() {
    return live;
}

} // namespace sasl::test

using namespace sasl::test;

extern "C" {
decltype(malloc) __real_malloc;
decltype(calloc) __real_calloc;
decltype(realloc) __real_realloc;
decltype(aligned_alloc) __real_aligned_alloc;
decltype(free) __real_free;
decltype(mmap) __real_mmap;
decltype(munmap) __real_munmap;

void* __wrap_malloc(std::size_t size) {
    return refuses() ? nullptr : counted(__real_malloc(size));
}

void* __wrap_calloc(std::size_t count, std::size_t size) {
    return refuses() ? nullptr : counted(__real_calloc(count, size));
}

void* __wrap_realloc(void* block, std::size_t size) {
    if (block == nullptr) return __wrap_malloc(size);
    return refuses() ? nullptr : __real_realloc(block, size);
}

void* __wrap_aligned_alloc(std::size_t alignment, std::size_t size) {
    return refuses() ? nullptr : counted(__real_aligned_alloc(alignment, size));
}

void __wrap_free(void* block) {
    live -= block != nullptr ? 1 : 0;
    __real_free(block);
}

void* __wrap_mmap(void* at, std::size_t size, int protection, int flags, int file, off_t offset) {
    return refuses() ? MAP_FAILED : counted(__real_mmap(at, size, protection, flags, file, offset));
}

int __wrap_munmap(void* at, std::size_t size) {
    --live;
    return __real_munmap(at, size);
}
}

// A sanitizer brings each of these forms, so none can be left to forward to another.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return __wrap_malloc(std::max<std::size_t>(size, 1));
}
void* operator new(std::size_t size) {
    void* block = operator new(size, std::nothrow);
    return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    void* block = __wrap_aligned_alloc(unit, (size / unit + 1) * unit);
    return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new[](std::size_t size) {
    return operator new(size);
}
void operator delete(void* block) noexcept {
    __wrap_free(block);
}
void operator delete(void* block, std::size_t) noexcept {
    __wrap_free(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
    __wrap_free(block);
}
void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    __wrap_free(block);
}
void operator delete[](void* block) noexcept {
    __wrap_free(block);
}
void operator delete[](void* block, std::size_t) noexcept {
    __wrap_free(block);
}

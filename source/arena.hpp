// Memory for the nodes of a tree, which are made one by one and freed all at once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace sasl::source {

class Arena {
public:
    template <class T>
    T* make(T value) {
        return build<T>([&] { return std::move(value); });
    }

    // What `make_value` returns is built in its place, with no copy.
    template <class T>
    T* build(const auto& make_value) {
        T* object = new (allocate<T>(1)) T(make_value());
        if constexpr (!std::is_trivially_destructible_v<T>) {
            Owner owner(object, [](void* made) { std::destroy_at(static_cast<T*>(made)); });
            owners_.push_back(std::move(owner));
        }
        return object;
    }

    // Room for `count` values, which are not initialised.
    template <class T>
    T* allocate(std::size_t count) {
        static_assert(alignof(T) <= alignment);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer
        const std::size_t size = (count * sizeof(T) + alignment - 1) / alignment * alignment;
        if (size > static_cast<std::size_t>(end_ - next_)) [[unlikely]]
            add_block(size);
        void* memory = std::exchange(next_, next_ + size);
        return static_cast<T*>(memory);
    }

    // For what must be unique within one tree.
    std::size_t next_serial_number() { return ++serial_number_; }

private:
    static constexpr std::size_t alignment = alignof(void*);
    using Owner = std::unique_ptr<void, void (*)(void*)>;
    struct FreeBlock {
        void operator()(void* block) const { operator delete(block); }
    };
    using Block = std::unique_ptr<void, FreeBlock>;

    void add_block(std::size_t at_least);

    std::vector<Block> blocks_;
    std::vector<Owner> owners_;
    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::size_t block_size_ = 0;
    std::size_t serial_number_ = 0;
};

// A sequence that grows in an arena. Its room is always a power of two, so it needs no capacity.
template <class T>
class ArenaList {
public:
    void append(Arena& arena, T value) {
        const std::size_t size = items_.size();
        T* items = items_.data();
        if (size == 0)
            items = arena.allocate<T>(2);
        else if (size > 1 && std::has_single_bit(size))
            items = grown(arena);
        items[size] = value;
        items_ = {items, size + 1};
    }

    [[nodiscard]] std::span<const T> view() const { return items_; }
    [[nodiscard]] auto begin() const { return view().begin(); }
    [[nodiscard]] auto end() const { return view().end(); }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] const T& back() const { return items_.back(); }

private:
    [[gnu::noinline]] T* grown(Arena& arena) const {
        T* items = arena.allocate<T>(2 * items_.size());
        std::ranges::copy(items_, items);
        return items;
    }

    std::span<T> items_;
};

} // namespace sasl::source

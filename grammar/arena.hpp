// Memory for the nodes of a tree, which are made one by one and freed all at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace sasl::grammar {

class Arena {
public:
    template <class T>
    T* make(T value) {
        T* object = std::construct_at(allocate<T>(1), std::move(value));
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
        if (size > free_.size()) add_block(size);
        void* memory = free_.data();
        free_ = free_.subspan(size);
        return static_cast<T*>(memory);
    }

    // For what must be unique within one tree.
    std::size_t next_serial_number() { return ++serial_number_; }

private:
    static constexpr std::size_t alignment = alignof(void*);
    using Owner = std::unique_ptr<void, void (*)(void*)>;
    using Block = std::byte[]; // NOLINT(*-c-arrays)

    void add_block(std::size_t at_least) {
        // Small at first, for one-line formulas.
        const std::size_t usual = std::size_t{4096} << std::min<std::size_t>(blocks_.size(), 10);
        const std::size_t size = std::max(at_least, usual);
        free_ = {blocks_.emplace_back(std::make_unique_for_overwrite<Block>(size)).get(), size};
    }

    std::vector<std::unique_ptr<Block>> blocks_;
    std::vector<Owner> owners_;
    std::span<std::byte> free_;
    std::size_t serial_number_ = 0;
};

// A sequence that grows in an arena. Its room is always a power of two, so it needs no capacity.
template <class T>
class ArenaList {
public:
    void append(Arena& arena, T value) {
        const std::size_t size = items_.size();
        T* items = items_.data();
        if (size != 1 && (size & (size - 1)) == 0) {
            items = arena.allocate<T>(std::max<std::size_t>(2, size * 2));
            std::ranges::copy(items_, items);
        }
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
    std::span<T> items_;
};

} // namespace sasl::grammar

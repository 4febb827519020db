// Lists and strings. No type can contain itself, so counting references frees everything.
#pragma once

#include "vm/type.hpp"

#include <limits>
#include <string_view>

namespace sasl::vm {

struct Object {
    static constexpr std::uint32_t max_size = std::numeric_limits<std::int32_t>::max();

    std::uint64_t references = 0; // an immortal object stays at zero
    std::uint32_t size = 0;       // in elements
    std::uint32_t capacity = 0;
    std::byte* data = nullptr;
    const Type* element = nullptr; // null for a string, whose elements are bytes
    // Short contents live here, and need no allocation of their own.
    alignas(Bits) std::array<std::byte, 24> room{};

    static Object immortal(std::string_view text);
    static Object* empty_string();

    [[nodiscard]] std::size_t stride() const { return element != nullptr ? element->size : 1; }
    [[nodiscard]] std::byte* at(std::size_t index) const { return data + index * stride(); }
    [[nodiscard]] std::string_view text() const {
        return {reinterpret_cast<const char*>(data), size};
    }
};

// Throws a Fault rather than pass its limit. A null object is a variable that is out of use.
class Heap {
public:
    explicit Heap(std::size_t limit) : limit_(limit) {}
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    [[nodiscard]] std::size_t used() const { return used_; }
    // Checks that there is room for so many more bytes.
    void require(std::size_t bytes) const {
        if (bytes > limit_ - used_) [[unlikely]]
            throw_memory_limit();
    }
    // Counts memory that lives elsewhere for as long as the heap does.
    void charge(std::size_t bytes);

    // Makes an empty object, with room for `capacity` elements, and gives it to `owner`.
    Object& create(void* owner, const Type* element, std::size_t capacity = 0);
    void create_string(void* owner, std::string_view text);
    void create_list(void* owner, const Type& element, const std::byte* first, std::size_t count);
    // Grows by doubling, so that appending takes linear time overall.
    void reserve(Object& object, std::size_t capacity) {
        if (capacity > object.capacity) grow(object, capacity);
    }
    // New elements are as if just declared.
    void resize(Object& list, std::size_t size);

    // Until the loan ends, the host points into this list, so it is an error to move it.
    void lend(const Object* list) { loans_.push_back(list); }
    void end_loan() { loans_.pop_back(); }

    void assign(void* owner, Object* object) {
        retain(object);
        auto* previous = load<Object*>(owner);
        store(owner, object);
        release(previous);
    }
    static void retain(Object* object) {
        if (object != nullptr && object->references != 0) ++object->references;
    }
    void release(Object* object) {
        if (object == nullptr || object->references == 0) return;
        if (--object->references == 0) destroy(object);
    }
    void destroy(Object* object) noexcept;

    // The same for whole values, at `count` places in a row.
    void copy_values(const Type& type, const std::byte* from, std::byte* to, std::size_t count = 1);
    void release_values(const Type& type, std::byte* at, std::size_t count = 1) noexcept;
    // Makes the value as it is when declared: zeros, empty strings and new empty lists.
    void reset_value(const Type& type, std::byte* at);

private:
    [[noreturn]] void throw_memory_limit() const;
    Object& allocate(const Type* element, std::size_t capacity);
    void grow(Object& object, std::size_t capacity);

    // A few freed objects, to use again without asking the allocator.
    std::array<Object*, 8> spares_{};
    std::size_t spare_count_ = 0;
    std::size_t limit_;
    std::size_t used_ = 0;
    std::vector<const Object*> loans_;
};

} // namespace sasl::vm

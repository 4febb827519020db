// The opcodes' stack, as the translator follows it: not values, but where each can be found.
//
// A `load` only notes the variable here, for a later step to read. So before anything changes that
// variable, the note must be settled: its value copied to a temporary.
#pragma once

#include "vm/interpreter/step.hpp"

#include <span>
#include <vector>

namespace sasl::vm::interpreter {

struct Item {
    enum class Kind : std::uint8_t {
        constant,
        temporary,
        variable,      // in the frame
        global,        // an object among the globals
        frame_address, // these two are known without computing them
        global_address,
    };

    Kind kind{};
    Scalar scalar{};
    bool is_exposed = false;  // a variable that a call, or a write through an address, can change
    std::uint32_t cell = 0;   // that a temporary lies in
    std::int64_t value = 0;   // an offset, or a constant's bits
    std::size_t producer = 0; // the number of the step that computes a temporary, from 1

    [[nodiscard]] bool is_in_frame() const {
        return kind == Kind::temporary || kind == Kind::variable;
    }
};

// Whether the lanes lie side by side in the frame, or are all the same.
bool is_contiguous(std::span<const Item> lanes);
bool is_repeated(std::span<const Item> lanes);

class OperandStack {
public:
    explicit OperandStack(std::vector<Step>& steps) : steps_(steps) {}

    // Temporaries go from this offset up.
    void start(std::int64_t first_free);
    [[nodiscard]] std::int64_t frame_size() const { return frame_size_; }

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    // The top `count` entries, deepest first. Valid until the next push.
    std::span<Item> top(std::size_t count) { return std::span(entries_).last(count); }
    Item& top() { return entries_.back(); }

    void push(const Item& entry);
    void pop(std::size_t count = 1);
    // Replaces the top `count` entries, which the new ones may be copies of.
    void replace(std::size_t count, std::span<const Item> entries);

    // Adds the step with a new temporary as its result, and gives that result's lanes.
    Item produce(Step step);
    static Item lane_of(Item first, unsigned lane);

    // The entry as a step's operand, after computing it if need be.
    Operand operand(Item& entry);
    Operand slot(Item& entry);
    // Where the entry points; or, for an object, where it is kept.
    Location pointee(Item& address);
    Location owner(Item& object);

    // The step that computed these lanes, if nothing else needs them.
    Step* sole_producer(std::span<const Item> lanes);
    Step* last_step_if_sole_producer(std::span<const Item> lanes);

    // Settles the notes, but for the top `spared`, that satisfy `at_risk`.
    void settle(std::size_t spared, const auto& at_risk) {
        for (std::size_t index = settled_; index + spared < entries_.size(); ++index)
            if (is_note(entries_[index]) && at_risk(entries_[index])) materialise(entries_[index]);
    }
    void settle_all(std::size_t spared) {
        settle(spared, [](const Item&) { return true; });
    }
    void settle_exposed(std::size_t spared) {
        settle(spared, [](const Item& entry) { return entry.is_exposed; });
    }
    void materialise(Item& entry);

private:
    // Room for one scalar, or for one vector.
    struct Cell {
        std::int64_t offset;
        bool is_vector;
        std::uint32_t users = 0;
    };

    static bool is_note(const Item& entry) {
        return entry.kind == Item::Kind::variable || entry.kind == Item::Kind::global;
    }
    void hold(const Item& entry);
    void drop(const Item& entry);

    std::vector<Step>& steps_;
    std::vector<Item> entries_;
    std::size_t settled_ = 0; // no entry below this is a note
    std::vector<Cell> cells_;
    std::array<std::vector<std::uint32_t>, 2> free_cells_;
    std::int64_t frame_size_ = 0;
};

} // namespace sasl::vm::interpreter

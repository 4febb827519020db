// The VM's stack while its opcodes are translated: each item is the IR that gives that value.
#pragma once

#include "codegen/llvm/ir.hpp"

namespace sasl::codegen::native {

// An `Item` is a `value`, and whatever else a translator knows of it.
template <class Item>
class ValueStack {
protected:
    void push(const Item& item) { items_.push_back(item); }
    void push(Value* value) { push(Item{value}); }

    Value* pop() { return pop(1)[0].value; }
    llvm::SmallVector<Item> pop(std::size_t count) {
        llvm::SmallVector<Item> items(llvm::ArrayRef<Item>(items_).take_back(count));
        items_.resize(items_.size() - count);
        return items;
    }

    // These two opcodes make no code.
    void push_constant(Builder& ir, const vm::Instruction& constant) {
        items_.insert(items_.end(), constant.lanes, {ir.constant(constant.scalar, constant.value)});
    }
    void shuffle(const vm::Instruction& instruction) {
        const auto items = pop(instruction.index);
        for (unsigned lane = 0; lane < instruction.lanes; ++lane)
            push(items[vm::source_lane(instruction.value, lane)]);
    }

private:
    std::vector<Item> items_;
};

} // namespace sasl::codegen::native

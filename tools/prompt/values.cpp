#include "tools/prompt/values.hpp"

#include "sasl/internal/types.hpp"

#include <algorithm>
#include <limits>

namespace sasl::command::prompt {

Values::~Values() {
    for (auto& [key, value] : values_) release(value);
}

void Values::release(Value& value) {
    // A heap only counts its objects, so any heap can free them.
    vm::Heap heap(std::numeric_limits<std::size_t>::max());
    heap.charge(object_bytes_);
    heap.release_values(*value.type, value.bytes.data());
    object_bytes_ = heap.used();
}

void Values::keep_literals_of(std::shared_ptr<const internal::ProgramState> program) {
    if (!program->module.texts.empty()) literals_.push_back(std::move(program));
}

void Values::release_unless(const std::function<bool(std::uint32_t position)>& is_needed) {
    for (auto next = values_.begin(); next != values_.end();) {
        if (is_needed(next->first.position)) {
            ++next;
        } else {
            release(next->second);
            next = values_.erase(next);
        }
    }
}

Values::Loan::Loan(Values& values, vm::Context& context) : values_(values), context_(context) {
    const std::vector<vm::Variable>& globals = context.module().globals;
    std::size_t absent_bytes = 0;
    for (const auto& [key, value] : values.values_) absent_bytes += value.bytes.size();

    std::vector<std::pair<Value*, std::uint32_t>> moves;
    for (std::uint32_t index = 0; index < globals.size(); ++index) {
        const vm::Variable& global = globals[index];
        const bool is_flag = index > 0 && globals[index - 1].is_static; // it follows its variable
        if (global.name.empty() && !is_flag) continue;
        const Key key{globals[is_flag ? index - 1 : index].position, is_flag};
        globals_.emplace_back(key, index);

        // A static local starts afresh, flag and all, once its type has come to mean another.
        const auto found = values.values_.find(key);
        const bool is_kept = found != values.values_.end()
                             && (is_flag ? !moves.empty() && moves.back().second == index - 1
                                         : are_alike(*found->second.type, *global.type));
        if (!is_kept) continue;
        moves.emplace_back(&found->second, index);
        absent_bytes -= found->second.bytes.size();
        context.heap.release_values(*global.type, context.global(index));
    }
    context.heap.charge(absent_bytes + values.object_bytes_);
    fixed_bytes_ = absent_bytes + context.module().globals_size;

    for (const auto& [value, index] : moves) {
        std::ranges::copy(value->bytes, context.global(index));
        std::ranges::fill(value->bytes, std::byte{});
    }
}

Values::Loan::~Loan() {
    values_.object_bytes_ = context_.heap.used() - fixed_bytes_;
    for (const auto& [key, index] : globals_) {
        const vm::Type& type = *context_.module().globals[index].type;
        const std::span bytes(context_.global(index), type.size);
        Value& value = values_.values_[key];
        if (value.type != nullptr) values_.release(value);
        value.type = &type;
        value.bytes.assign(bytes.begin(), bytes.end());
        // Or the context would release what it no longer owns.
        if (type.holds_references) std::ranges::fill(bytes, std::byte{});
    }
}

} // namespace sasl::command::prompt

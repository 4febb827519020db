// The values of variables between entries, when there is no instance to hold them.
#pragma once

#include "sasl/internal/program_state.hpp"
#include "vm/context.hpp"

#include <map>

namespace sasl::command::prompt {

// Each entry runs in an instance of its own. Values move in before it runs and out afterwards, but
// the lists and strings that they refer to stay where they are, and so stay shared.
class Values {
public:
    // A variable is known by where it was declared. A static local has a second value at that
    // position: whether its initialiser has run.
    struct Key {
        std::uint32_t position = 0;
        bool is_flag = false;

        auto operator<=>(const Key&) const = default;
    };

    Values() = default;
    Values(const Values&) = delete;
    Values& operator=(const Values&) = delete;
    ~Values();

    // While one lives, the context has the values that its program uses, and its memory limit
    // counts all of them. Throws a Fault, with nothing moved, if they do not fit.
    class Loan {
    public:
        Loan(Values& values, vm::Context& context);
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan();

    private:
        Values& values_;
        vm::Context& context_;
        std::vector<std::pair<Key, std::uint32_t>> globals_;
        std::size_t fixed_bytes_ = 0; // what the heap counts that is no list or string
    };

    // A string may be one of this program's literals, which must then outlive it.
    void keep_literals_of(std::shared_ptr<const internal::ProgramState> program);
    void release_unless(const std::function<bool(std::uint32_t position)>& is_needed);

private:
    struct Value {
        const vm::Type* type = nullptr;
        std::vector<std::byte> bytes;
    };

    void release(Value& value);

    std::vector<std::shared_ptr<const internal::ProgramState>> literals_;
    std::map<Key, Value> values_;
    std::size_t object_bytes_ = 0; // of the lists and strings
};

} // namespace sasl::command::prompt

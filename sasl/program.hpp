// A compiled script. It never changes, so any number of instances and threads can share it.
#pragma once

#include "sasl/type.hpp"

namespace sasl {

namespace internal {
class ProgramState;
} // namespace internal

struct Global {
    std::string name;
    Type type;
    bool is_required = false; // an input that has no default
};

class Program {
public:
    explicit Program(std::shared_ptr<const internal::ProgramState> state)
        : state_(std::move(state)) {}

    // Those that the script declares `extern`, and the undeclared ones that it uses.
    [[nodiscard]] std::vector<Global> inputs() const;
    [[nodiscard]] std::vector<Global> globals() const;
    [[nodiscard]] std::vector<Signature> functions() const;
    // Of the last expression; void if there is none.
    [[nodiscard]] Type result_type() const;

    [[nodiscard]] const std::shared_ptr<const internal::ProgramState>& state() const {
        return state_;
    }

private:
    std::shared_ptr<const internal::ProgramState> state_;
};

} // namespace sasl

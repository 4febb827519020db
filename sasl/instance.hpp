// One running copy of a program, with its own globals, heap and limits.
#pragma once

#include "sasl/errors.hpp"
#include "sasl/function.hpp"
#include "sasl/program.hpp"
#include "sasl/value.hpp"

namespace sasl {

namespace internal {
class InstanceState;
} // namespace internal

enum class Engine : std::uint8_t {
    vm,
    native,
    plain, // a slow interpreter that is written to be read, and that the others are tested against
};

// Whether SASL was built with its LLVM back end.
#ifdef SASL_LLVM
inline constexpr bool has_native_engine = true;
#else
inline constexpr bool has_native_engine = false;
#endif

struct Options {
    Engine engine = Engine::vm;
    // For each call from the host. A step is a call, a turn of a loop, or a builtin's work on
    // about 64 bytes.
    std::optional<std::uint64_t> max_steps{};
    std::size_t max_memory = std::size_t{1} << 30U; // for globals, lists, strings and large locals
    std::size_t max_stack = std::size_t{64} << 20U;
    // Native code is faster if it need not watch for `interrupt()`, and has no step limit.
    bool interruptible = true;
    // The most that `map` may use; 0 for one on each core.
    unsigned threads = 0;
};

// For one thread at a time, `interrupt` apart. A copy is another handle to the same instance.
class Instance {
public:
    explicit Instance(const Program& program, const Options& options = {});

    // Runs the script's top level, afresh but for its inputs. Whatever else needs the globals does
    // this first, if it has not been done.
    void run();
    // The same, and gives the last expression.
    template <class Result>
    Result run() {
        return formula<Result()>()();
    }
    // What the command does: runs the script, and its `main` if it has only declarations, and
    // prints the result. An `int` from `main` is returned instead.
    int run_as_command();

    // Throws BindError unless the script has this function with just these types.
    template <class Signature>
    [[nodiscard]] Function<Signature> function(std::string_view name) const {
        return Function<Signature>(bind(Function<Signature>::signature(name)));
    }

    // A program that was compiled with `parameters`, as a function of them.
    template <class Signature>
    [[nodiscard]] Function<Signature> formula() const {
        return Function<Signature>(bind_top_level(Function<Signature>::signature("")));
    }

    // An input or a global.
    template <class T>
    [[nodiscard]] T get(std::string_view name) const {
        static_assert(!detail::is_view<T>, "use std::string or std::vector");
        return detail::Marshal<T>::read(locate(name, type_of<T>()));
    }

    // A number may be of any type, so long as the variable can hold it; else this is an InputError.
    void set(std::string_view name, const Value& value);
    template <class T>
        requires(!std::convertible_to<T, Value>)
    void set(std::string_view name, const T& value) {
        assign(name, type_of<T>(), [&](const detail::Slots& slots) {
            detail::Marshal<T>::write(slots.context, slots[0], value);
        });
    }

    // Takes each line that the script prints, with its line end, in the place of standard output.
    // It must not use this instance.
    void on_print(std::function<void(std::string_view)> receiver);

    // From any thread, or a signal handler: stops the call that is running, if one is.
    void interrupt() const;

    // The bytes that count against `max_memory` now.
    [[nodiscard]] std::size_t memory_used() const;

    // The untyped forms of the above, for when types are known only at run time.
    [[nodiscard]] std::shared_ptr<const detail::Binding> bind(const Signature& signature) const;
    [[nodiscard]] std::shared_ptr<const detail::Binding>
    bind_top_level(const Signature& signature) const;
    [[nodiscard]] const std::byte* locate(std::string_view name, const Type& type) const;
    void assign(std::string_view name, const Type& type, const detail::Transfer& write);
    [[nodiscard]] const std::shared_ptr<internal::InstanceState>& state() const { return state_; }

private:
    std::shared_ptr<internal::InstanceState> state_;
};

} // namespace sasl

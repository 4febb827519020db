// Lets a script call any C++ function or lambda.
#pragma once

#include "sasl/marshal.hpp"

#include <functional>
#include <memory>

namespace sasl::detail {

struct HostFunction {
    Signature signature;
    bool (*call)(void* closure, vm::Context& context, std::byte* arguments) noexcept;
    std::shared_ptr<void> closure;
};

// Called in a `catch`: keeps the exception, to be thrown again once the script has unwound.
void keep_host_exception(vm::Context& context) noexcept;

// While the host has a span of a list, a script that it calls back cannot move that list.
class Loan {
public:
    Loan(vm::Context& context, const std::byte* owner);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

private:
    vm::Context& context_;
};

struct NoLoan {
    NoLoan(vm::Context& /*context*/, const std::byte* /*owner*/) {}
};

// One argument of a host function, for the length of the call.
template <class P>
class HostArgument {
public:
    using T = std::remove_cvref_t<P>;
    static constexpr bool is_span = is_view<T> && requires(T view) { view.subspan(0); };
    static_assert(!is_view<T> || ((is_span || std::is_same_v<T, std::string_view>) && !is_inout<P>),
                  "take a std::string_view or a std::span by itself, and by value");

    HostArgument(vm::Context& context, std::byte* slot)
        : context_(context), at_(is_by_address<P> ? vm::load<std::byte*>(slot) : slot),
          loan_(context, at_), value_(Marshal<T>::read(checked<T>(context, at_))) {}

    P&& get() { return static_cast<P&&>(value_); }
    void copy_out() {
        if constexpr (is_inout<P>) Marshal<T>::write(context_, at_, value_);
    }

private:
    vm::Context& context_;
    std::byte* at_;
    std::conditional_t<is_span, Loan, NoLoan> loan_;
    T value_;
};

template <class Callable, class Result, class... Parameters>
struct HostAdapter {
    using Returned = std::remove_cvref_t<Result>;
    static constexpr bool is_in_frame = layout_of<Returned>.is_scalar();

    static void run(Callable& callable, vm::Context& context, std::byte* frame,
                    HostArgument<Parameters>&&... arguments) {
        if constexpr (std::is_void_v<Result>)
            callable(arguments.get()...);
        else
            Marshal<Returned>::write(context, is_in_frame ? frame : vm::load<std::byte*>(frame),
                                     callable(arguments.get()...));
        (arguments.copy_out(), ...);
    }

    static bool call(void* closure, vm::Context& context, std::byte* frame) noexcept try {
        [&]<std::size_t... index>(std::index_sequence<index...>) {
            [[maybe_unused]] constexpr auto offsets = argument_offsets<Returned, Parameters...>;
            // Loans end in the reverse of the order they began, whichever that is.
            run(*static_cast<Callable*>(closure), context, frame,
                {context, frame + offsets[index]}...);
        }(std::index_sequence_for<Parameters...>());
        return true;
    } catch (...) {
        keep_host_exception(context);
        return false;
    }
};

// std::function's deduction guides find the signature of any function or lambda.
template <class Callable, class Result, class... Parameters>
HostFunction make_host_function(std::string_view name, Callable callable,
                                const std::function<Result(Parameters...)>* /*deduced*/) {
    return {signature_of<Result, Parameters...>(name),
            &HostAdapter<Callable, Result, Parameters...>::call,
            std::make_shared<Callable>(std::move(callable))};
}

} // namespace sasl::detail

// Fibers that take turns on one thread, and wait inside a host function or a receiver of print.
#include "test/api/hosting.hpp"

#include <ucontext.h>

using namespace sasl;
using namespace sasl::test;

namespace {

class Fibers {
public:
    explicit Fibers(const Options& options)
        : script(Compiler().define("wait", [this](std::span<int> /*lent*/) { wait(); }).compile(R"(
                        int hosted(int n) { int[] held = {n}; wait(held); return held[0]; }
                        int printing(int n) { string held = str(n); print(held); return int(held); }
                        int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }
                        int twice(int n) { return 2 * n; }
                        int total = 7;)"),
                 options) {
        script.on_print([this](std::string_view /*line*/) { wait(); });
        script.run();
    }

    // Runs the call until it waits.
    void start(int index, const char* function) {
        Fiber& fiber = fibers_.at(index);
        fiber.work = [=, this] { return script.function<int(int)>(function)(10 + index); };
        getcontext(&fiber.context);
        fiber.context.uc_stack = {fiber.stack.data(), 0, fiber.stack.size()};
        fiber.context.uc_link = &home_;
        makecontext(&fiber.context, &Fibers::run, 0);
        resume(index);
    }

    // Gives its result or its error, if it ends.
    std::string resume(int index) {
        running = &fibers_.at(index);
        swapcontext(&home_, &running->context);
        return running->outcome;
    }

    void check_all_is_well() {
        BOOST_TEST(script.function<int(int)>("sum")(100) == 5050);
        start(0, "hosted");
        start(1, "hosted");
        BOOST_TEST(resume(1) == "11");
        BOOST_TEST(resume(0) == "10");
        BOOST_TEST(script.get<int>("total") == 7);
        BOOST_TEST(script.memory_used() == memory_at_rest_.value_or(script.memory_used()));
        memory_at_rest_ = script.memory_used();
    }

    Instance script;

private:
    struct Fiber {
        ucontext_t context{};
        std::vector<char> stack = std::vector<char>(std::size_t{1} << 20U);
        std::function<int()> work;
        std::string outcome;
    };

    static void run() try {
        running->outcome = std::to_string(running->work());
    } catch (const BindError& error) {
        running->outcome = error.what();
    }
    void wait() { swapcontext(&running->context, &home_); }

    static inline Fiber* running = nullptr; // as makecontext cannot pass a pointer
    std::array<Fiber, 3> fibers_;
    ucontext_t home_{};
    std::optional<std::size_t> memory_at_rest_;
};

constexpr std::string_view tangled =
    "calls on one instance were interleaved; give each fiber its own instance";

} // namespace

SASL_ENGINE_TEST(interleaved_calls_fail_and_the_instance_recovers) {
    Fibers fibers(options);
    fibers.check_all_is_well();
    const auto twice = fibers.script.function<int(int)>("twice");
    for (const char* innermost : {"hosted", "printing"}) {
        for (const auto [first, second, third] :
             {std::array{0, 1, 2}, std::array{0, 2, 1}, std::array{1, 0, 2}, std::array{1, 2, 0}}) {
            fibers.start(0, "hosted");
            fibers.start(1, "hosted");
            fibers.start(2, innermost);
            BOOST_TEST(fibers.resume(first) == tangled);
            BOOST_CHECK_THROW(twice(1), BindError);
            BOOST_TEST(fibers.resume(second) == tangled);
            BOOST_CHECK_THROW(twice(1), BindError);
            BOOST_CHECK_THROW(fibers.script.set("total", 1), BindError);
            BOOST_TEST(fibers.resume(third) == tangled);
            BOOST_TEST(twice(21) == 42);
            fibers.check_all_is_well();
        }
    }
}

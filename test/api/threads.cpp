// Many threads at once, and one with little stack. Boost.Test is used from the main thread only.
#include "test/api/hosting.hpp"

#include <pthread.h>

#include <atomic>
#include <future>
#include <thread>

using namespace sasl;
using namespace sasl::test;
using namespace std::chrono_literals;

namespace {

std::vector<std::string> on_threads(const std::function<std::string(int)>& work) {
    std::vector<std::future<std::string>> futures;
    for (int index = 0; index < 4; ++index)
        futures.push_back(std::async(std::launch::async, work, index));
    std::vector<std::string> results;
    for (auto& future : futures) results.push_back(future.get());
    return results;
}

#ifdef SASL_SANITIZED
constexpr std::size_t small_stack = std::size_t{16} << 20U; // their frames are many times larger
#else
constexpr std::size_t small_stack = std::size_t{1} << 20U;
#endif

std::string on_small_stack(std::function<std::string()> work) {
    std::packaged_task task(std::move(work));
    auto result = task.get_future();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, small_stack);
    pthread_t thread{};
    const auto start = [](void* data) -> void* {
        (*static_cast<decltype(task)*>(data))();
        return nullptr;
    };
    BOOST_REQUIRE(pthread_create(&thread, &attributes, start, &task) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return result.get();
}

// A script is `before`, `opening` so many times, `middle`, `closing` as often, and `after`.
struct Nesting {
    std::string before, opening, middle, closing, after;

    [[nodiscard]] std::string script(std::size_t depth) const {
        return "int x = 1; int a[2]; int f(int n) { return n; }\n" + before + repeat(opening, depth)
               + middle + repeat(closing, depth) + after;
    }
};

} // namespace

// First, so that the threads also race to set up the grammars and load the back end.
SASL_ENGINE_TEST(threads_compile_with_one_compiler) {
    Compiler compiler;
    compiler.define("twice", [](const std::vector<int>& items) { return 2 * items.at(0); });
    const auto results = on_threads([&](int index) {
        const std::string number = std::to_string(index);
        return message_of<CompileError>([&] { compiler.eval<void>("wrong" + number); })
               + compiler.eval<std::string>("str(twice({" + number + "}))", {}, options);
    });
    for (int index = 0; index < 4; ++index)
        BOOST_TEST(results[index]
                   == "unknown name 'wrong" + std::to_string(index) + "'"
                          + std::to_string(2 * index));
}

SASL_ENGINE_TEST(threads_share_one_program) {
    std::atomic<int> calls = 0;
    const Program program = Compiler().define("note", [&] { ++calls; }).compile(R"(
        string[] words;
        string add(int n) { note(); push(words, "word"); return words[0] + str(len(words) / n); })");
    const auto results = on_threads([&](int index) {
        const auto add = Instance(program, options).function<std::string(int)>("add");
        for (int call = 0; call < 998; ++call) add(1);
        const std::string error = message_of<RuntimeError>([&] { add(0); });
        return add(index + 1) + error;
    });
    for (int index = 0; index < 4; ++index)
        BOOST_TEST(results[index]
                   == "word" + std::to_string(1000 / (index + 1)) + "division by zero");
    BOOST_TEST(calls == 4000);
}

SASL_ENGINE_TEST(another_thread_can_interrupt_any_runaway) {
    for (const char* runaway : {"while (true) {}", "do { continue; } while (true);", "fork(60);",
                                "int[] l; resize(l, 100000); while (true) sort(l);"}) {
        BOOST_TEST_INFO_SCOPE(runaway);
        std::promise<void> started;
        Compiler compiler;
        compiler.define("started", [&] { started.set_value(); });
        const Instance script(
            compiler.compile("int fork(int n) { return n < 2 ? n : fork(n - 1) + fork(n - 2); }"
                             "void spin() { started(); "
                             + std::string(runaway) + " }"),
            options);
        auto cause = std::async(std::launch::async, cause_of, script.function<void()>("spin"));
        started.get_future().wait();
        script.interrupt();
        BOOST_REQUIRE(cause.wait_for(20s) == std::future_status::ready);
        BOOST_CHECK(cause.get() == Cause::interrupted);
        BOOST_TEST(script.function<int(int)>("fork")(20) == 6765);
    }
}

SASL_ENGINE_TEST(a_small_stack_is_enough_for_the_deepest_nesting) {
    const std::vector<Nesting> nestings{
        {"", "(", "x", ")", ""},
        {"", "x + (", "x", ")", ""},
        {"", "x || x && x | x ^ true & x == x << x + x * (", "x", ")", ""},
        {"", "f(", "x", ")", ""},
        {"", "abs(", "x", ")", ""},
        {"", "smoothstep(0, 2, ", "x", ")", ""},
        {"", "float2(1, ", "x", ").y", ""},
        {"", "a[", "0", "]", ""},
        {"", "- ", "x", "", ""},
        {"", "(int)", "x", "", ""},
        {"", "x += ", "1", "", ""},
        {"", "x ? ", "1", " : 0", ""},
        {"", "!x ? 0 : ", "1", "", ""},
        {"", "", "x", ".x", ""},
        {"", "{", "++x;", "}", ""},
        {"", "if (x) ", "++x;", "", ""},
        {"", "if (!x) {} else ", "++x;", "", ""},
        {"", "while (x) ", "x = 0;", "", ""},
        {"", "for (; x;) {", "x = 0;", "}", ""},
        {"", "do ", "++x;", " while (false);", ""},
        {"", "switch (x) { case 1: ", "++x;", "}", ""},
        // Brackets and bodies without them are counted apart, so both can be at their limits.
        {"", "if (x) { if (x) ", "x = x" + repeat(".x", 250) + ";", "}", ""},
        {"", "switch (x) { default: for (; x;) ", "x = 0;", "}", ""},
        {"int", "[]", " list; list", "", ""},
        {"int array", "[1]", "; array", "", ""}};
    for (const Nesting& nesting : nestings) {
        BOOST_TEST_INFO_SCOPE(nesting.script(2));
        const std::string transcript = on_small_stack([&] {
            // Some ways take several levels at a time, and some are chains that have no limit.
            std::size_t accepted = 1;
            for (std::size_t step = 256; step > 0; step /= 2) {
                try {
                    static_cast<void>(Compiler().compile(nesting.script(accepted + step)));
                    accepted += step;
                } catch (const CompileError&) { // NOLINT(*-empty-catch): so try less
                }
            }
            return accepted < 20 ? "error: only " + std::to_string(accepted) + " levels"
                                 : transcript_of(nesting.script(accepted), options.engine);
        });
        BOOST_TEST(transcript.find("error") == std::string::npos, transcript);
    }
}

SASL_ENGINE_TEST(a_small_stack_is_enough_for_the_deepest_values) {
    std::string structs = "struct S0 { string text; };";
    for (int level = 1; level <= 250; ++level)
        structs +=
            "struct S" + std::to_string(level) + " { S" + std::to_string(level - 1) + " m; };";
    const std::string braces = repeat("{", 251) + R"("x")" + repeat("}", 251);
    for (const std::string& type : {structs + "S250", "string" + repeat("[]", 251)}) {
        const std::string script = type + " a, b = " + braces + "; a = b; str(a)";
        BOOST_TEST(on_small_stack([&] { return eval<std::string>(script, {}, options); })
                   == braces);
    }
}

SASL_ENGINE_TEST(a_small_stack_is_enough_for_any_recursion) {
    std::optional<Function<int(int)>> bounce;
    const Program program =
        Compiler().define("host", [&](int n) { return (*bounce)(n); }).compile(R"(
        int depth(int n) { return n == 0 ? 0 : depth(n - 1) % 1000000 + 1; }
        int bounce(int n) { return host(n + 1); })");
    const std::string outcome = on_small_stack([&] {
        const Instance script(program, options);
        const auto depth = script.function<int(int)>("depth");
        bounce = script.function<int(int)>("bounce");
        return std::to_string(depth(200'000)) + '\n' + message_of<RuntimeError>([&] { depth(-1); })
               + '\n' + message_of<RuntimeError>([&] { (*bounce)(0); });
    });
    BOOST_TEST(outcome
               == "200000\nstack overflow: the calls need more than 64 MiB\n"
                  "stack overflow: host functions call back more than 64 levels deep");
}

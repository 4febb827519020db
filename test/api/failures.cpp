// Run-time errors, limits, exceptions and callbacks: each leaves the instance working.
#include "test/api/hosting.hpp"

using namespace sasl;
using namespace sasl::test;

namespace {

// Not a std::exception, and it counts its copies by sharing.
struct Complaint {
    std::shared_ptr<int> token;
};

// Each way to fail happens below calls that own strings and lists.
constexpr std::string_view failing_script = R"(
    int deep(string text) { string more = text + "x"; return deep(text) + len(more); }
    int fail(int how, string[] names) {
        string[] more = {names[0] + "!"};
        switch (how) {
        case 1: return 1 / (how - 1);
        case 2: return len(more[how]);
        case 3: return deep(more[0]);
        case 4: while (true) { string made = more[0] + "?"; }
        case 5: while (true) push(more, format("{:1000}", how));
        case 6: assert(false, more[0]);
        case 7: return int(more[0]);
        case 8: return len(complain(more[0] + "?", more));
        case 9: return len(flood());
        case 10: stop(); while (true) { string made = more[0] + "?"; }
        case 11: print(more);
        }
        return 42;
    }
    string attempt(int how, inout string[] names) {
        push(names, "added");
        return (names[0] + "!") + str(fail(how, {names[0] + "."}));
    })";

} // namespace

SASL_ENGINE_TEST(every_failure_frees_what_the_call_owned) {
    const auto token = std::make_shared<int>();
    std::optional<Instance> script;
    Compiler compiler;
    compiler.define("complain", [&](const std::string&, std::vector<std::string>&) -> std::string {
        throw Complaint{token};
    });
    compiler.define("flood", [] { return std::vector(2000, std::string(1000, 'x')); });
    compiler.define("stop", [&] { script->interrupt(); });
    script.emplace(compiler.compile(failing_script), Options{.engine = options.engine,
                                                             .max_steps = 100'000,
                                                             .max_memory = 1 << 20,
                                                             .max_stack = 1 << 16});
    script->on_print([&](std::string_view) { throw Complaint{token}; });
    const auto attempt = script->function<std::string(int, std::vector<std::string>&)>("attempt");
    const std::size_t memory = script->memory_used();

    std::vector<std::string> names{"name"};
    const auto check_recovery = [&] {
        BOOST_TEST(script->memory_used() == memory);
        BOOST_TEST(names.size() == 1U);
        auto others = names;
        BOOST_TEST(attempt(0, others) == "name!42");
    };
    using enum Cause;
    for (const auto& [how, cause] : std::vector<std::pair<int, Cause>>{{1, division_by_zero},
                                                                       {2, out_of_range},
                                                                       {3, stack_overflow},
                                                                       {4, step_limit},
                                                                       {5, memory_limit},
                                                                       {6, assertion},
                                                                       {7, bad_text},
                                                                       {9, memory_limit},
                                                                       {10, interrupted}}) {
        BOOST_TEST_INFO_SCOPE("failure " << how);
        BOOST_CHECK(cause_of([&, way = how] { attempt(way, names); }) == cause);
        check_recovery();
    }
    for (const int how : {8, 11}) {
        BOOST_TEST(thrown_by<Complaint>([&] { attempt(how, names); }).token == token);
        BOOST_TEST(token.use_count() == 1);
        check_recovery();
    }
    std::vector<std::string> too_many(2000, std::string(1000, 'x'));
    BOOST_CHECK(cause_of([&] { attempt(0, too_many); }) == memory_limit);
    check_recovery();
}

SASL_ENGINE_TEST(a_run_time_error_gives_its_place_and_callers) {
    const auto error = thrown_by<RuntimeError>(
        [&] { eval<int>("int share(int n) { return 6 / n; }\nshare(0)", {}, options); });
    const Diagnostic& diagnostic = error.diagnostics().at(0);
    BOOST_TEST(diagnostic.message == "division by zero");
    BOOST_TEST(diagnostic.location->position.column == 29U);
    BOOST_TEST(diagnostic.notes.at(0).location->position.line == 2U);
}

SASL_ENGINE_TEST(an_exception_crosses_callbacks_and_runs_their_destructors) {
    const auto token = std::make_shared<int>();
    std::optional<Function<int(int)>> descend;
    Compiler compiler;
    compiler.define("host", [&](int depth) {
        const Complaint held{token};
        if (depth == 10) throw Complaint{token};
        return depth == 0 ? 0 : (*descend)(depth - 1);
    });
    const Instance script(compiler.compile(R"(
        int descend(int depth) { string held = str(depth); return host(depth) + int(held); })"),
                          options);
    descend = script.function<int(int)>("descend");
    BOOST_TEST(thrown_by<Complaint>([&] { (*descend)(20); }).token == token);
    BOOST_TEST(token.use_count() == 1);
    BOOST_TEST(script.memory_used() == 0U);
    BOOST_TEST((*descend)(9) == 45);
    BOOST_CHECK(cause_of([&] { (*descend)(-1); }) == Cause::stack_overflow);
    BOOST_TEST((*descend)(9) == 45);
}

SASL_ENGINE_TEST(a_callback_shares_the_steps_and_cannot_undo_an_interrupt) {
    std::optional<Instance> script;
    int calls = 0;
    bool interrupts = false;
    Compiler compiler;
    compiler.define("swallow", [&] {
        if (++calls > 100'000) throw std::logic_error("the script was never stopped");
        if (interrupts) script->interrupt();
        try {
            script->function<void()>("work")();
        } catch (const RuntimeError&) { // NOLINT(*-empty-catch): as a careless host would
        }
    });
    script.emplace(compiler.compile(R"(
        void work() { for (int i = 0; i < 100; ++i) {} }
        void spin() { while (true) swallow(); })"),
                   Options{.engine = options.engine, .max_steps = 10'000});
    const auto spin = script->function<void()>("spin");
    BOOST_CHECK(cause_of(spin) == Cause::step_limit);
    BOOST_TEST(calls <= 101);
    interrupts = true;
    BOOST_CHECK(cause_of(spin) == Cause::interrupted);
}

SASL_ENGINE_TEST(a_host_function_can_use_globals_but_not_restart_the_script) {
    std::optional<Instance> script;
    Compiler compiler;
    compiler.define("bump", [&] { script->set("count", script->get<int>("count") + 1); });
    compiler.define("restart", [&] { script->run(); });
    script.emplace(compiler.compile(R"(
        int count = 1;
        void again() { restart(); }
        for (int i = 0; i < 3; ++i) { count *= 2; bump(); }
        count)"),
                   options);
    BOOST_TEST(script->run<int>() == 15);
    BOOST_CHECK_THROW(script->function<void()>("again")(), BindError);
}

SASL_ENGINE_TEST(each_call_has_its_own_steps_and_forgets_an_earlier_interrupt) {
    const Instance script(
        Compiler().compile("int count(int n) { int i; while (i < n) ++i; return i; }"),
        {.engine = options.engine, .max_steps = 5000});
    const auto count = script.function<int(int)>("count");
    script.interrupt();
    for (int call = 0; call < 3; ++call) BOOST_TEST(count(4000) == 4000);
    BOOST_CHECK(cause_of([&] { count(6000); }) == Cause::step_limit);
}

SASL_ENGINE_TEST(the_memory_limit_covers_globals_and_what_the_host_sets) {
    const Options small{.engine = options.engine, .max_memory = 4096};
    BOOST_CHECK(cause_of([&] { eval<void>("int large[2000];", {}, small); })
                == Cause::memory_limit);
    Instance script(Compiler().compile("int[] items = {1};"), small);
    BOOST_CHECK(cause_of([&] { script.set("items", std::vector<int>(2000)); })
                == Cause::memory_limit);
    BOOST_CHECK(script.get<std::vector<int>>("items") == std::vector{1});
}

SASL_ENGINE_TEST(a_top_level_that_failed_runs_again_before_the_next_call) {
    Instance script(
        Compiler().compile("extern int parts; int share = 12 / parts; int get() { return share; }"),
        options);
    const auto get = script.function<int()>("get");
    script.set("parts", 0);
    BOOST_CHECK(cause_of(get) == Cause::division_by_zero);
    BOOST_CHECK(cause_of(get) == Cause::division_by_zero);
    script.set("parts", 4);
    BOOST_TEST(get() == 3);

    // After a run that the host asked for, it may look at what is left.
    script.set("parts", 0);
    BOOST_CHECK_THROW(script.run(), RuntimeError);
    BOOST_TEST(get() == 0);
}

SASL_ENGINE_TEST(a_first_frame_that_does_not_fit_overflows_every_time) {
    const Instance script(Compiler().compile(R"(
        int small() { return 1; }
        int large(int n) { int room[100]; room[n] = n; return room[1]; })"),
                          {.engine = options.engine, .max_stack = 128});
    const auto large = script.function<int(int)>("large");
    BOOST_TEST(script.function<int()>("small")() == 1);
    BOOST_CHECK(cause_of([&] { large(1); }) == Cause::stack_overflow);
}

// A host's floating-point mode changes nothing in SASL, and SASL nothing in that mode.
#include "test/api/hosting.hpp"

#include <cfenv>
#include <cmath>

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

using namespace sasl;
using namespace sasl::test;

namespace {

using Change = void (*)();

const std::vector<Change> changes{
    [] { feenableexcept(FE_ALL_EXCEPT); },
    [] { std::fesetround(FE_UPWARD); },
    [] { std::fesetround(FE_DOWNWARD); },
#ifdef __x86_64__
    [] { _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); },
    [] {
        const unsigned sse = _mm_getcsr();
        std::fesetround(FE_UPWARD);
        _mm_setcsr(sse); // which leaves only the x87 changed
    },
#endif
};

std::array<int, 3> present_mode() {
#ifdef __x86_64__
    return {std::fegetround(), fegetexcept(), static_cast<int>(_mm_getcsr() & ~_MM_EXCEPT_MASK)};
#else
    return {std::fegetround(), fegetexcept()};
#endif
}

// Results are checked afterwards, as the checks themselves would trap.
auto after(Change change, const auto& work) {
    std::fesetenv(FE_DFL_ENV);
    change();
    const auto mode = present_mode();
    auto result = work();
    const bool is_kept = present_mode() == mode;
    std::fesetenv(FE_DFL_ENV);
    BOOST_TEST(is_kept);
    return result;
}

constexpr std::string_view awkward =
    R"(format("{} {} {} {} {} {} {} {:.1a}", one / 3, one / 10, tiny / 4, one / (one - one),
              isnan(sqrt(-one)), exp(one), float(one / 3), one + 0.01))";
constexpr std::string_view right =
    "0.3333333333333333 0.1 1e-308 inf true 2.718281828459045 0.33333334 1.0p+0";

} // namespace

SASL_ENGINE_TEST(compiling_inputs_and_running_ignore_the_mode) {
    const std::string running(awkward);
    for (const Change change : changes) {
        const auto result_of = [&](const std::string& source, const auto& inputs) {
            return after(change, [&] { return eval<std::string>(source, inputs(), options); });
        };
        const auto none = [] { return Inputs{}; };
        const auto toml = [] { return read_toml("one = 1\ntiny = 4e-308\nx = 0.1\ny = 0.3"); };
        const auto typed = [] { return Inputs{{"x", Value::Text{"0.1"}}, {"y", 0.7}}; };
        BOOST_TEST(result_of("const double one = 1, tiny = 4e-308;" + running, none) == right);
        BOOST_TEST(result_of(running, toml) == right);
        BOOST_TEST(result_of("str(x) + str(y)", toml) == "0.10.3");
        BOOST_TEST(result_of("extern float x, y; str(x) + str(y)", typed) == "0.10.7");
        BOOST_TEST(result_of("str(isinf(1.0)) + str(double(\"0.3\"))", none) == "false0.3");
    }
}

SASL_ENGINE_TEST(each_way_to_call_ignores_the_mode) {
    constexpr std::string_view source = R"(
        extern double unused = 0;
        double straight(double a, double b) { return a / b; }
        double calling(double a, double b) { return straight(a, b); }
        int failing(double a) { return 1 / int(a / 3); })";
    for (const Change change : changes) {
        for (const char* name : {"straight", "calling"}) {
            const auto divide = after(change, [&] {
                const Program program = Compiler().compile(source);
                refuse_near_misses(read_toml("other = 1"), program);
                return Instance(program, options).function<double(double, double)>(name);
            });
            BOOST_TEST(after(change, [&] { return divide(1, 3); }) == 1.0 / 3);
            BOOST_TEST(after(change, [&] { return divide(1, 10); }) == 0.1);
            BOOST_TEST(after(change, [&] { return divide(4e-308, 4); }) == 1e-308);
        }
        const auto fail =
            Instance(Compiler().compile(source), options).function<int(double)>("failing");
        BOOST_TEST(
            (after(change, [&] { return cause_of([&] { fail(1); }); }) == Cause::division_by_zero));
    }
}

SASL_ENGINE_TEST(map_and_its_threads_ignore_the_mode) {
    Options threaded = options;
    threaded.threads = 4;
    const std::size_t rows = options.engine == Engine::native ? 1'000'001 : 101;
    const std::vector<double> column(rows, 4e-308);
    for (const Change change : changes) {
        const auto results = after(change, [&] {
            std::vector<double> output(rows);
            formula<double(double, double)>("x / 4 * 1e308 / y", {"x", "y"}, threaded)
                .map(output, column, 3.0);
            return output;
        });
        BOOST_TEST(std::ranges::count(results, 4e-308 / 4 * 1e308 / 3) == std::ssize(results));
    }
}

SASL_ENGINE_TEST(the_hosts_code_runs_in_the_hosts_mode) {
    for (const Change change : changes) {
        std::vector<std::array<int, 3>> seen;
        std::string printed;
        Compiler compiler;
        compiler.define("look", [&] { seen.push_back(present_mode()); });
        Instance script(compiler.compile("double x = 1; look(); print(x / 3); x / 10"), options);
        script.on_print([&](std::string_view line) {
            seen.push_back(present_mode());
            printed += line;
        });
        const auto mode = after(change, [&] {
            script.run_as_command();
            return present_mode();
        });
        BOOST_TEST((seen == std::vector(3, mode)));
        BOOST_TEST(printed == "0.3333333333333333\n0.1\n");
    }
}

SASL_ENGINE_TEST(a_mode_that_a_host_function_sets_is_the_hosts_alone) {
    for (const Change change : changes) {
        std::optional<Function<double(double)>> third;
        Compiler compiler;
        compiler.define("change", [&](double x) {
            change();
            return (*third)(x);
        });
        const Instance script(compiler.compile(R"(
            double third(double x) { for (;;) return x / 3; }
            string both(double one, double tiny) { return str(change(one)) + " " + )"
                                               + std::string(awkward) + "; }"),
                              options);
        third = script.function<double(double)>("third");
        const auto result = script.function<std::string(double, double)>("both")(1, 4e-308);
        const auto left = present_mode();
        BOOST_TEST((left == after(change, present_mode)));
        BOOST_TEST(result == "0.3333333333333333 " + std::string(right));
    }
}

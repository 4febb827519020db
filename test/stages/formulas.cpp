// Each call of a formula goes as a first run would, but for its `static` variables.
#include "sasl/program/program_state.hpp"
#include "test/support/scripts.hpp"

#include <boost/test/unit_test.hpp>

namespace sasl::test {
namespace {

// Over x = 1, 2 and 3, by calls and by `map`.
void require_rows(const std::string& source, const std::vector<double>& expected,
                  const Inputs& inputs = {}) {
    const Type number = type_of<double>();
    const Program program = Compiler().compile(
        source, "rows", {.inputs = inputs, .result = number, .parameters = {{{"x", number}}}});
    for (const Engine engine : engines()) {
        const auto start = [&] {
            return Instance(program, {.engine = engine}).formula<double(double)>();
        };
        const auto each = start();
        std::vector<double> results{each(1), each(2), each(3)};
        BOOST_TEST(results == expected, source);
        start().map(results, std::vector<double>{1, 2, 3});
        BOOST_TEST(results == expected, source);
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(formulas)

BOOST_AUTO_TEST_CASE(an_early_call_finds_zero_and_not_the_row_before) {
    require_rows("double a = f(); double k = x; double f() { return k; } a", {0, 0, 0});
    require_rows("double a = f(); double k = 5; double f() { return k; } a + f()", {5, 5, 5});
    require_rows("double k = f() + x; double f() { return k; } k", {1, 2, 3});
    require_rows("int n = f(); double[] l; int f() { return len(l); } push(l, x); n", {0, 0, 0});
    require_rows("double a = f(); extern double k = 5; double f() { return k; } a + k", {5, 5, 5});
}

BOOST_AUTO_TEST_CASE(an_input_is_as_given_for_each_row) {
    require_rows("extern double t; t += x; t", {11, 12, 13}, {{"t", 10}});
    require_rows("extern double t = 1; void f() { t += x; } f(); t", {11, 12, 13}, {{"t", 10}});
    require_rows("extern double t = 1; void f() { t += x; } f(); t", {2, 3, 4});
}

BOOST_AUTO_TEST_CASE(a_static_lasts) {
    require_rows("static double sum; sum += x; sum", {1, 3, 6});
    require_rows("static double sum = 10; void f() { sum += x; } f(); sum", {11, 13, 16});
    require_rows("static double first = 2 * x; x / first", {0.5, 1, 1.5});
    require_rows("static double[] seen; push(seen, x); len(seen)", {1, 2, 3});
    require_rows("static const double table[] = {4, 5, 6, 7}; table[int(x)]", {5, 6, 7});
}

BOOST_AUTO_TEST_CASE(a_huge_global_costs_nothing_until_the_limit_refuses_it) {
    const Type number = type_of<double>();
    const Program program = Compiler().compile(
        "bool big[2000000000]; int k = 1; bool f() { big[0] = true; return big[k]; } x", "huge",
        {.result = number, .parameters = {{{"x", number}}}});
    BOOST_TEST(program.state()->module.presets.size() == 1U);
    BOOST_CHECK_EXCEPTION(Instance(program, {.max_memory = 1U << 20U}), RuntimeError,
                          [](const RuntimeError& error) {
                              return error.cause() == RuntimeError::Cause::memory_limit;
                          });
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace sasl::test

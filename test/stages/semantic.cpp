// What the checker makes of an expression: its type, and how far it is folded.
#include "grammar/parser.hpp"
#include "semantic/builtins.hpp"
#include "semantic/check.hpp"
#include "test/support/scripts.hpp"
#include "vm/number_text.hpp"

#include <boost/test/unit_test.hpp>

namespace sasl::semantic {
namespace {

// "float3", or for a scalar constant "int 7".
std::string checked(const std::string& expression) {
    const source::Source source(
        "", "int i; uint u; int64_t l; float f; double d; bool b; float3 v; const int n = 3;"
                + expression);
    source::Diagnostics diagnostics;
    source::Arena arena;
    Program program;
    check(*grammar::parse(source, arena, diagnostics), source, {}, program, diagnostics);
    if (!diagnostics.empty()) return std::string(diagnostics.list()[0].id);
    const Expression& result = *program.functions[0].body.body.back()->expressions[0];
    const std::string type = name_of(*result.type);
    return result.kind == Kind::constant
               ? type + ' ' + vm::scalar_text(result.type->scalar, result.value)
               : type;
}

} // namespace

BOOST_AUTO_TEST_SUITE(checker)

BOOST_AUTO_TEST_CASE(operands_meet_at_the_higher_type) {
    BOOST_TEST(checked("b + b") == "int");
    BOOST_TEST(checked("i + u") == "uint");
    BOOST_TEST(checked("u + l") == "int64_t");
    BOOST_TEST(checked("l + f") == "float");
    BOOST_TEST(checked("v * d") == "double3");
    BOOST_TEST(checked("i << l") == "int");
    BOOST_TEST(checked("v < 1") == "bool3");
}

BOOST_AUTO_TEST_CASE(literals_take_the_type_that_they_meet) {
    BOOST_TEST(checked("u + 1") == "uint");
    BOOST_TEST(checked("i + 3000000000") == "int64_t");
    BOOST_TEST(checked("i + 0xF0000000") == "uint");
    BOOST_TEST(checked("i * 0.5") == "double");
    BOOST_TEST(checked("v * (i * 0.5 + sqrt(2) * pi)") == "float3");
}

BOOST_AUTO_TEST_CASE(constants_fold_through_builtins_and_swizzles) {
    BOOST_TEST(checked("n * 2 + 1") == "int 7");
    BOOST_TEST(checked("smoothstep(0, 2, 1)") == "double 0.5");
    BOOST_TEST(checked("dot(float3(1, 2, n).zyx, 1)") == "float 6");
    BOOST_TEST(checked("n > 2 && n < 9 ? n : 0") == "int 3");
}

BOOST_AUTO_TEST_CASE(a_typed_division_by_zero_is_left_for_run_time) {
    BOOST_TEST(checked("n / 0") == "int");
    BOOST_TEST(checked("3 / 0") == "literal-division-by-zero");
}

BOOST_AUTO_TEST_CASE(the_reference_page_is_up_to_date) {
    BOOST_TEST(
        (test::read_file(test::source_directory() / "docs/builtins.md") == builtin_reference()),
        "run ./dev docs");
}

BOOST_AUTO_TEST_CASE(every_builtin_is_called_by_some_script) {
    std::string sources;
    for (const test::Script& script : test::scripts_in(test::source_directory() / "test/scripts"))
        sources += script.source;
    for (const Builtin& builtin : builtin_table())
        BOOST_TEST(sources.find(std::string(builtin.name) + '(') != std::string::npos,
                   builtin.name);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace sasl::semantic

// A host's locale changes nothing that a script reads or writes.
#include "test/api/hosting.hpp"

#include <clocale>
#include <cstdlib>
#include <locale>
#include <sstream>

using namespace sasl;
using namespace sasl::test;

namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): this program has one thread
struct DecimalComma {
    DecimalComma() {
        setenv("LOCPATH", SASL_LOCALES, 1);
        std::locale::global(std::locale(std::locale::classic(), new Punctuation));
        BOOST_REQUIRE(std::setlocale(LC_ALL, "de_DE") != nullptr);
        BOOST_REQUIRE(std::to_string(0.5) == "0,500000");
        BOOST_REQUIRE((std::ostringstream() << 1234.5).str() == "1.234,5");
    }
    ~DecimalComma() { std::locale::global(std::locale::classic()); } // which resets C's too

    struct Punctuation : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
};
// NOLINTEND(concurrency-mt-unsafe)

} // namespace

SASL_ENGINE_TEST(numbers_keep_their_point_under_a_decimal_comma) {
    const DecimalComma locale;
    Inputs inputs = read_toml("a = 1234.5");
    inputs.push_back({"b", Value::Text{"0.25"}});
    BOOST_TEST(
        eval<std::string>(
            R"(format("{} {:.2f} {} {} {}", a + 0.25, b, str(1.5f), double("2.5"), 1000000))",
            inputs, options)
        == "1234.75 0.25 1.5 2.5 1000000");
    BOOST_TEST(message_of<InputError>([&] { eval<void>("extern int a;", inputs, options); })
               == "'a' is of type 'int', which cannot hold 1234.5");
    const auto error = thrown_by<RuntimeError>(
        [&] { eval<int>(repeat("\n", 1000) + "int[] none; none[5000]", {}, options); });
    BOOST_TEST(std::string(error.what()).starts_with("<script>:1001:"));
    BOOST_TEST(error.diagnostics()[0].message.starts_with("index 5000 "));
}

SASL_ENGINE_TEST(no_format_asks_for_the_hosts_locale) {
    const std::string script = R"(string p = "{:L}"; print(format(p, 1234567)); format(p, 1234.5))";
    const std::string expected = transcript_of(script, options.engine);
    const DecimalComma locale;
    BOOST_TEST(transcript_of(script, options.engine) == expected);
}

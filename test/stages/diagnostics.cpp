// Every row of the message table has a test.
#include "source/messages.hpp"
#include "source/source.hpp"
#include "test/support/scripts.hpp"

#include <boost/test/unit_test.hpp>

#include <set>

namespace sasl::test {

BOOST_AUTO_TEST_CASE(every_diagnostic_has_a_test) {
    using namespace std::string_literals;
    std::vector<Script> scripts = scripts_in(source_directory() / "test/scripts");
    // No text file can hold these.
    scripts.push_back({"",
                       std::string(source::max_source_bytes + 1, ' '),
                       {},
                       {},
                       "error: the script is larger than the limit of 64 MiB\n"});
    scripts.push_back({"",
                       "\xFF\xFE"
                       "1\0"s,
                       {},
                       {},
                       "error: the file is encoded as UTF-16\nnote: save it as UTF-8\n"});
    scripts.push_back({"",
                       "\177ELF\0\0"s,
                       {},
                       {},
                       "error: this is a binary file, not a script: it holds zero bytes\n"});
    scripts.push_back({"",
                       "\"caf\xE9\"",
                       {},
                       {},
                       "error: 1:1: this text is not valid UTF-8\nnote: save the file as UTF-8\n"});

    std::set<std::string, std::less<>> seen;
    for (const Script& script : scripts) {
        if (script.expected.find("error:") == std::string::npos) continue;
        const Outcome outcome = run(script, Engine::vm);
        BOOST_TEST(outcome.transcript == script.expected);
        seen.insert(outcome.diagnostic_ids.begin(), outcome.diagnostic_ids.end());
    }
    // Only a host can ask for a result.
    try {
        eval<int>("int x;");
    } catch (const CompileError& error) {
        BOOST_TEST(error.diagnostics().at(0).message == "this script gives no result");
        seen.insert(error.diagnostics()[0].id);
    }
    for (const source::Message& message : source::message_table)
        BOOST_TEST(seen.contains(message.id), message.id << " has no test");
}

BOOST_AUTO_TEST_CASE(a_main_with_parameters_is_an_error_only_for_the_command) {
    const Instance shader(Compiler().compile("float main(float2 uv) { return uv.y; }"));
    BOOST_TEST(shader.function<float(float2)>("main")({1, 2}) == 2.0F);
}

} // namespace sasl::test

// The C++ of docs/tooling.md, with enough round each excerpt to run and check it.
#include <sasl/command_line.hpp>
#include <sasl/language.hpp>
#include <sasl/listings.hpp>
#include <sasl/sasl.hpp>
#include <sasl/session.hpp>
#include <sasl/text.hpp>

#include <boost/test/unit_test.hpp>

#include <sstream>

BOOST_AUTO_TEST_CASE(a_session) {
    const sasl::Compiler compiler;
    std::ostringstream out;

    sasl::Session console(compiler);
    console.run("float gravity = 9.5; float fall(float t) { return gravity * t * t / 2; }");
    console.run("fall(2)", [&](sasl::View result) { out << result.printed(); }); // 19

    BOOST_TEST(out.str() == "19");
}

BOOST_AUTO_TEST_CASE(open_inputs_and_rows) {
    const auto columns = [](std::string_view name) -> std::optional<sasl::Type> {
        if (name == "city") return sasl::Type::string();
        if (name == "people") return sasl::type_of<int>();
        return std::nullopt; // unknown, unless `inputs` has it
    };
    const sasl::Program label =
        sasl::Compiler().compile("city + str(people)", "label", {.type_of_input = columns});

    std::vector<sasl::Parameter> parameters;
    for (const sasl::Global& input : label.inputs()) parameters.push_back({input.name, input.type});
    const sasl::Instance instance(
        sasl::Compiler().compile("city + str(people)", "label", {.parameters = parameters}));
    std::ostringstream out;

    const std::array<std::string_view, 2> cities{"Oslo", "Rome"};
    const std::array<int, 2> counts{1, 3};
    const std::array<sasl::RawColumn, 2> table{{{cities.data(), 2}, {counts.data(), 2}}};
    instance.formula().map(2, table, [&](std::size_t row, sasl::View result) {
        out << row << ": " << result.text() << '\n';
    });

    BOOST_TEST(out.str() == "0: Oslo1\n1: Rome3\n");
}

BOOST_AUTO_TEST_CASE(listings_and_words) {
    const std::string opcodes = sasl::list_opcodes(sasl::Compiler().compile("print(1)"));

    std::ostringstream out;
    for (const sasl::Token& token : sasl::tokens_of("abs(x) // so"))
        for (const sasl::Builtin& builtin : sasl::builtins_named(token.text))
            out << token.offset << ": " << builtin.declaration << '\n';

    BOOST_TEST(opcodes.find("call_routine") != std::string::npos);
    BOOST_TEST(out.str() == "0: abs(number x)\n");
    BOOST_TEST(sasl::spell_name("Unit Price") == "`Unit Price`");
}

BOOST_AUTO_TEST_CASE(a_build_refuses_host_functions) {
    const sasl::Program program = sasl::Compiler().define("one", [] { return 1; }).compile("one()");
    BOOST_CHECK_THROW(sasl::executable_parts(program), sasl::BindError);
}

BOOST_AUTO_TEST_CASE(a_command_line) {
    const std::vector<std::string> arguments{"a=55", "b=38"};
    const char* source = "int main() { return int(a + b); }";

    const int status = sasl::command::reporting_errors([&] {
        const sasl::Inputs inputs = sasl::command::read_assignments(arguments); // "a=55", "b=38"
        const sasl::Program program =
            sasl::Compiler().compile(source, "sum", {.inputs = inputs, .is_command = true});
        sasl::command::require_all_used(inputs, program);
        return sasl::Instance(program).run_as_command();
    });

    BOOST_TEST(status == 93);
}

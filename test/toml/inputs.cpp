// TOML values meeting a script's types.
#include <sasl/sasl.hpp>
#include <sasl/toml.hpp>

#include <boost/test/unit_test.hpp>

namespace {

constexpr std::string_view script = R"(
    struct Ball { float mass; int2 at; };
    extern Ball[] balls;
    extern uint count = 1;
    extern double gravity = 9.8;
    balls[0].at.y * count)";

std::string error_of(const auto& work) try {
    work();
    return "";
} catch (const sasl::InputError& error) {
    return error.what();
}

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

std::string error_with(std::string_view toml) {
    return error_of([&] {
        const sasl::Inputs inputs = sasl::read_toml(toml, "in.toml");
        const sasl::Program program = sasl::Compiler().compile(script, "script", {inputs});
        sasl::refuse_near_misses(inputs, program);
        static_cast<void>(sasl::Instance(program));
    });
}

} // namespace

BOOST_AUTO_TEST_SUITE(inputs)

BOOST_AUTO_TEST_CASE(tables_and_arrays_fill_structs_and_lists) {
    const sasl::Inputs inputs = sasl::read_toml("count = 3\n[[balls]]\nmass = 2\nat = [4, 5]");
    BOOST_TEST(sasl::eval<double>(script, inputs) == 15);
}

BOOST_AUTO_TEST_CASE(keys_declare_what_the_script_does_not) {
    const sasl::Inputs inputs = sasl::read_toml("a = 7\nb = 2\nday = 2030-01-31\nlist = [1]");
    BOOST_TEST(sasl::eval<double>("a / b", inputs) == 3.5);
    BOOST_TEST(sasl::eval<std::string>("day", inputs) == "2030-01-31");
    BOOST_TEST(error_of([&] {
                   sasl::eval<void>("list", inputs);
               }).starts_with("<toml>:4:8: error: 'list' is an array of 1"));
}

BOOST_AUTO_TEST_CASE(a_mistake_shows_its_line) {
    BOOST_TEST(error_with("# balls\ncount = -12")
               == "in.toml:2:9: error: 'count' is of type 'uint', which cannot hold -12\n"
                  "    2 | count = -12\n"
                  "      |         ^~~");
    BOOST_TEST(first_line(error_with("balls = [{mass = 1, at = [1, 2.5]}]"))
               == "in.toml:1:30: error: 'balls[0].at[1]' is of type 'int', which cannot hold 2.5");
    BOOST_TEST(first_line(error_with("[[balls]]\n  mas = 1"))
               == "in.toml:2:3: error: 'balls[0]' is of type 'Ball', which has no field 'mas'; "
                  "did you mean 'mass'?");
    BOOST_TEST(first_line(error_with("[[balls]]\nmass = 1\nat = [1, 2]\n[[balls]]\nmass = 1"))
               == "in.toml:4:3: error: 'balls[1]' lacks the field 'at' of 'Ball'");
}

BOOST_AUTO_TEST_CASE(a_value_outlives_its_text) {
    sasl::Instance instance(sasl::Compiler().compile(script));
    const sasl::Value value = sasl::read_toml(std::string("\ncount = 'many'")).at(0).value;
    BOOST_TEST(error_of([&] { instance.set("count", value); }).starts_with("<toml>:2:9: error:"));
}

BOOST_AUTO_TEST_CASE(an_unused_key_is_refused_only_as_a_near_miss) {
    BOOST_TEST(error_with("colour = 'red'") == "");
    BOOST_TEST(error_with("GRAVITY = 1") != "");
    BOOST_TEST(error_with("gravty = 1\ngravity = 2") == "");
    BOOST_TEST(first_line(error_with("gravty = 1"))
               == "in.toml:1:1: error: the script has no input 'gravty'; did you mean 'gravity', "
                  "which would keep its default?");
}

BOOST_AUTO_TEST_CASE(an_input_under_a_header_is_refused) {
    BOOST_TEST(first_line(error_with("[moon]\ngravity = 1.62"))
               == "in.toml:2:1: error: 'gravity' is inside 'moon', so the input of that name does "
                  "not get it; give it at the top, before any [header]");
    for (const char* text :
         {"[a.b]\ncount = 1", "[[a]]\n[[a]]\ncount = 1", "a.count = 1", "a = [{count = 1}]"})
        BOOST_TEST(error_with(text).find("'count' is inside 'a'") != std::string::npos);
    BOOST_TEST(error_with("gravity = 1.62\n[earth]\ngravity = 9.81") == "");
    BOOST_TEST(error_with("[moon]\ncolour = 'grey'") == "");
}

BOOST_AUTO_TEST_CASE(text_is_read_as_toml_where_parts_are_wanted) {
    const auto run = [](const char* text) {
        return sasl::eval<double>(script, {{"balls", sasl::Value::Text{text}}});
    };
    BOOST_TEST(run("[{mass=1, at=[2,3]}]") == 3);
    BOOST_TEST(first_line(error_of([&] { run("[]\ncount=2"); }))
               == "<value of balls>:2:1: error: expected the end of the line, found 'count'");
    BOOST_TEST(error_of([&] { run("1,2"); }).ends_with("write an array, as in [1,2,3]"));
}

BOOST_AUTO_TEST_SUITE_END()

// Compiling, binding, inputs and globals, and what a handle keeps alive.
#include "test/api/hosting.hpp"

using namespace sasl;
using namespace sasl::test;

namespace {

using Names = std::vector<std::string>;

int negate(int number) noexcept {
    return -number;
}

std::string list(const std::vector<Global>& globals) {
    std::string text;
    for (const auto& [name, type, is_required] : globals)
        text += type.name() + ' ' + name + (is_required ? "!;" : ";");
    return text;
}

} // namespace

SASL_ENGINE_TEST(one_line_evaluates_a_script) {
    BOOST_TEST(eval<double>("a + b", {{"a", 55}, {"b", 38}}, options) == 93);
    BOOST_TEST(eval<std::string>(R"(ok ? name : "")", {{"ok", true}, {"name", "Ada"}}, options)
               == "Ada");
    BOOST_TEST((formula<double(double, double)>("w * h / 2", {"w", "h"}, options)(3, 4) == 6));
}

SASL_ENGINE_TEST(any_callable_is_a_host_function) {
    Compiler compiler;
    compiler.define("negate", negate);
    compiler.define("next", [count = std::make_unique<int>()]() mutable { return ++*count; });
    compiler.define("kind", [](int) { return std::string("replaced"); });
    compiler.define("kind", std::function([](int) { return std::string("int"); }));
    compiler.define("kind", [](float2) { return std::string("float2"); });
    BOOST_TEST(compiler.eval<int>("next(); negate(next())", {}, options) == -2);
    BOOST_TEST(compiler.eval<std::string>("kind(1) + kind(float2(1, 2))", {}, options)
               == "intfloat2");
}

SASL_ENGINE_TEST(instances_have_their_own_globals) {
    const Program program = Compiler().compile("int count = 10; int next() { return ++count; }");
    Instance first(program, options);
    const Instance second(program, options);
    first.set("count", 20); // before it has run
    BOOST_TEST(first.function<int()>("next")() == 21);
    BOOST_TEST(second.function<int()>("next")() == 11);
    first.run();
    BOOST_TEST(first.get<int>("count") == 10);
}

SASL_ENGINE_TEST(inputs_last_from_run_to_run) {
    Instance script(Compiler().compile("extern int a; extern int b = 2; a * b"), options);
    BOOST_TEST(message_of<InputError>([&] { script.run(); }) == "the input 'a' has no value");
    script.set("a", 3);
    BOOST_TEST(script.run<int>() == 6);
    script.set("b", 5.0);
    BOOST_CHECK_THROW(script.set("b", 0.5), InputError);
    BOOST_CHECK_THROW(script.set("b", "five"), InputError);
    BOOST_TEST(script.run<int>() == 15);
}

SASL_ENGINE_TEST(a_formula_can_have_an_instance_of_its_own) {
    const CompileOptions wanted{.inputs = {{"scale", 2}},
                                .result = type_of<double>(),
                                .parameters = {{{"x", type_of<double>()}}}};
    Instance script(Compiler().compile("x * scale", "formula", wanted), options);
    const auto scaled = script.formula<double(double)>();
    BOOST_TEST(scaled(4) == 8);
    script.set("scale", 3);
    BOOST_TEST(scaled(4) == 12);
    BOOST_CHECK_THROW(script.run(), BindError);
}

SASL_ENGINE_TEST(print_goes_to_the_receiver) {
    Instance script(Compiler().compile(R"(void say(int n) { print("n is", n); })"), options);
    const auto say = script.function<void(int)>("say");
    script.on_print([&](std::string_view) { say(0); });
    BOOST_CHECK_THROW(say(1), BindError);
    std::string printed;
    script.on_print([&](std::string_view line) { printed += line; });
    say(2);
    BOOST_TEST(printed == "n is 2\n");
}

BOOST_AUTO_TEST_CASE(a_program_lists_what_it_has) {
    const Program program = Compiler().compile(R"(
        extern int steps;
        extern float3 wind = 0;
        string[] names;
        float damage(float base, inout int level) { static int calls; return base; }
        steps * 0.5f)");
    BOOST_TEST(list(program.inputs()) == "int steps!;float3 wind;");
    BOOST_TEST(list(program.globals()) == "int steps;float3 wind;string[] names;");
    BOOST_REQUIRE(program.functions().size() == 1);
    BOOST_TEST(program.functions()[0].declaration() == "float damage(float base, inout int level)");
    BOOST_CHECK(program.result_type() == type_of<float>());
}

BOOST_AUTO_TEST_CASE(a_formula_reports_its_free_names) {
    BOOST_CHECK(
        (Compiler().free_names("double k = 2; y * sin(x * pi) + k * y") == Names{"y", "x"}));
    BOOST_CHECK(Compiler().free_names("1 + 2").empty());
    BOOST_CHECK_THROW(static_cast<void>(Compiler().free_names("x +")), CompileError);
}

BOOST_AUTO_TEST_CASE(compile_errors_come_as_data) {
    const auto error = thrown_by<CompileError>([] {
        static_cast<void>(Compiler().compile("int total;\n/*é*/ totl = 1;\nint total;", "a.sasl"));
    });
    BOOST_TEST(std::string(error.what()).starts_with("a.sasl:2:7: error: unknown name 'totl'\n"));
    BOOST_REQUIRE(error.diagnostics().size() == 2);
    const Diagnostic& unknown = error.diagnostics()[0];
    BOOST_TEST(unknown.id == "unknown-name");
    BOOST_TEST(unknown.location->position.column == 7U);
    BOOST_TEST(unknown.location->begin.offset == 18U);
    BOOST_TEST(unknown.location->end.offset == 22U);
    BOOST_TEST(unknown.notes.at(0).message == "did you mean 'total'?");
    BOOST_TEST(error.diagnostics()[1].notes.at(0).location->position.line == 1U);
}

BOOST_AUTO_TEST_CASE(a_wrong_name_or_type_is_an_error_at_binding) {
    Instance script(Compiler().compile(
        "const int top = 3; float speed; float half_of(float x) { return x / 2; }"));
    BOOST_TEST(
        message_of<BindError>([&] { script.function<double(float)>("half_of")(1); })
        == "the script has no function 'double half_of(float)'; it has 'float half_of(float x)'");
    BOOST_TEST(message_of<BindError>([&] { script.set("sped", 1); })
               == "the script has no input or global 'sped'; did you mean 'speed'?");
    BOOST_TEST(message_of<BindError>([&] { script.set("speed", float2{}); })
               == "'speed' has the type 'float', not 'float2'");
    BOOST_CHECK_THROW(static_cast<void>(script.function<float(int)>("half_of")), BindError);
    BOOST_CHECK_THROW(static_cast<void>(script.function<float(float&)>("half_of")), BindError);
    BOOST_CHECK_THROW(static_cast<void>(script.function<float()>("half_of")), BindError);
    BOOST_CHECK_THROW(static_cast<void>(script.get<double>("speed")), BindError);
    BOOST_CHECK_THROW(script.set("top", 4), BindError);
    BOOST_CHECK_THROW(script.run<int>(), BindError);
    BOOST_CHECK_THROW(formula<int(int)>("a", {"a", "b"}), BindError);
    BOOST_CHECK_THROW((formula<int(int, int)>("a", {"a", "a"})), BindError);
    BOOST_CHECK_THROW(formula<int(int)>("extern float a; 1", {"a"}), BindError);
    BOOST_CHECK_THROW(eval<int>(R"("text")"), CompileError);
    for (const char* name : {"", "two words", "while", "1st", "a//"})
        BOOST_CHECK_THROW(Compiler().define(name, negate), BindError);
}

SASL_ENGINE_TEST(a_handle_keeps_alive_what_it_needs) {
    std::weak_ptr<int> watched;
    std::optional<Function<std::string()>> function;
    Type type;
    {
        const auto captured = std::make_shared<int>(7);
        watched = captured;
        const std::string source = R"(
            struct Pair { int first, second; };
            Pair pairs[2];
            string say() { return "it is " + str(secret()); })";
        const Program program =
            Compiler().define("secret", [captured] { return *captured; }).compile(source);
        function = Instance(program, options).function<std::string()>("say");
        type = program.globals()[0].type.element();
    }
    BOOST_TEST((*function)() == "it is 7");
    function.reset();
    BOOST_TEST(type.fields().at(1).first == "second");
    type = {};
    BOOST_TEST(watched.expired());
}

#ifndef SASL_LLVM
BOOST_AUTO_TEST_CASE(asking_for_native_code_says_what_is_missing) {
    BOOST_TEST(message_of<Error>([] {
                   eval<int>("1", {}, {.engine = Engine::native});
               }).ends_with("(SASL_LLVM=OFF)"));
}
#endif

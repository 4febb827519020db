// Source beside its opcodes, and the copies that must not be made.
#include "sasl/program/program_state.hpp"
#include "test/support/scripts.hpp"
#include "vm/disassembler.hpp"
#include "vm/interpreter/step_listing.hpp"

#include <boost/test/unit_test.hpp>

#include <sstream>

namespace sasl::test {
namespace {

// Of the last function, on one line.
std::string opcodes_of(const std::string& source) {
    const Program program = Compiler().compile(source);
    const std::string listing =
        disassemble(program.state()->module, [](std::uint32_t) { return ""; });
    std::istringstream lines(listing.substr(listing.find('\n', listing.rfind("function "))));
    std::string joined;
    for (std::string line; std::getline(lines >> std::ws, line);)
        joined += (joined.empty() ? "" : "; ") + line;
    return joined;
}

// Copying or appending counts as steps, so these scripts finish only if they do little of it.
void require_cheap(const std::string& source, const std::string& result) {
    for (const Engine engine : engines())
        BOOST_TEST(run({"cheap", source, {}, {.max_steps = 100'000}}, engine).transcript
                   == "out: " + result + '\n');
}

} // namespace

BOOST_AUTO_TEST_SUITE(lowering)

BOOST_AUTO_TEST_CASE(a_sum_is_load_load_add) {
    BOOST_TEST(opcodes_of("int f(int a, int b) { return a + b; }")
               == "load.int a; load.int b; add.int; return");
}

BOOST_AUTO_TEST_CASE(a_vector_operation_is_one_opcode) {
    BOOST_TEST(
        opcodes_of("float f(float4 a, float4 b) { return (a * b).w; }")
        == "load.float x4 a; load.float x4 b; multiply.float x4; shuffle.float [3] of 4; return");
}

BOOST_AUTO_TEST_CASE(a_loop_tests_at_its_bottom) {
    BOOST_TEST(opcodes_of("void f(bool b) { while (b) {} }")
               == "block; load.bool b; not.bool; break_if 0; loop; block; end; load.bool b; "
                  "repeat_if 0; end; end; return");
}

BOOST_AUTO_TEST_CASE(long_braces_of_constants_are_a_table) {
    std::string numbers;
    for (int number = 0; number < 40; ++number) numbers += std::to_string(number * number) + ", ";
    BOOST_TEST(opcodes_of("void f() { int a[] = {" + numbers + "}; }")
               == "local int[40] a; data int[40]; address a; copy int[40]; return");
    for (const Engine engine : engines())
        BOOST_TEST(transcript_of("struct P { bool odd; double x; }; int2[] l = {" + numbers
                                     + "}; P p[20] = {" + numbers
                                     + "}; print(len(l), l[19], p[0], p[19]);",
                                 engine)
                   == "out: 20 int2(1444, 1521) {false, 1} {true, 1521}\n");
}

// So that each engine's case for it is tried.
BOOST_AUTO_TEST_CASE(the_scripts_use_every_opcode) {
    std::set<std::string_view> unused;
    for (const vm::OpcodeInfo& opcode : vm::opcode_table) unused.insert(opcode.name);
    unused.erase("call_host"); // they have no host
    for (const Script& script : scripts_in(source_directory() / "test/scripts")) {
        if (script.expected.find("error:") != std::string::npos) continue;
        const Program program = Compiler().compile(script.source, script.name, {script.inputs});
        for (const vm::Function& function : program.state()->module.functions)
            for (const vm::Instruction& instruction : function.code)
                unused.erase(info_of(instruction.opcode).name);
    }
    for (const std::string_view name : unused) BOOST_ERROR("no script uses " << name);
}

BOOST_AUTO_TEST_CASE(the_interpreter_joins_opcodes_into_steps) {
    const Program program = Compiler().compile(
        "int g; void f(int[] a, int n) { for (int i = 0; i < n; ++i) g += a[i] * 2; }");
    const std::string listing = vm::interpreter::list_steps(program.state()->module);
    BOOST_TEST(listing.substr(listing.rfind("function")) == R"(function void f(int[] a, int n)
  i = 0
  if greater_equal.int(i, n) goto L0
L3:
  t0 = g
  t2 = a[i]
  t0 = add.int(t0, multiply.int(t2, 2))
  g = t0
  i += 1; if less.int(i, n) goto L3
L0:
  return
)");
}

BOOST_AUTO_TEST_CASE(a_large_argument_that_is_only_read_is_not_copied) {
    require_cheap(R"(
        struct Table { int values[100000]; };
        Table table; Table[] tables = {table}; int calls;
        int inner(Table t, int i) { ++calls; return t.values[i]; }
        int outer(Table t, int i) { return inner(t, i); }
        for (int i = 0; i < 1000;) outer(table, i++) + outer(tables[0], calls++ % 2);
        calls)",
                  "3000");
}

BOOST_AUTO_TEST_CASE(nor_is_a_large_inout_argument) {
    require_cheap(R"(
        int values[100000];
        void bump(inout int a[100000], int depth) { ++a[7]; if (depth > 1) bump(a, depth - 1); }
        bump(values, 1000);
        values[7])",
                  "1000");
}

BOOST_AUTO_TEST_CASE(not_even_if_the_callee_calls_the_host) {
    const Program program =
        Compiler().define("host", [](std::string_view /*text*/) { return 1; }).compile(R"(
        struct Unit { int values[100000]; string log; };
        Unit one; Unit[] all; resize(all, 2);
        void note(inout string log) { if (host(log) > 0) log += "0123456789"; }
        void think(inout Unit unit) { unit.values[7] += host(""); note(unit.log); }
        for (int i = 0; i < 5000; ++i) { think(one); think(all[1]); }
        one.values[7] + all[1].values[7] + len(one.log) + len(all[1].log))");
    for (const Engine engine : engines())
        BOOST_TEST(Instance(program, {.engine = engine, .max_steps = 100'000}).run<int>()
                   == 110'000);
}

BOOST_AUTO_TEST_CASE(a_reference_outlasts_a_host_that_moves_its_list) {
    for (const Engine engine : engines()) {
        std::optional<Instance> instance;
        const auto call_back = [&] { instance->function<void()>("grow")(); };
        instance.emplace(Compiler().define("call_back", call_back).compile(R"(
            int[] all = {1, 2};
            void grow() { resize(all, 2 * len(all) + 5000); all[1] *= 10; }
            void bump(inout int x) { x += 1; call_back(); x += 1; }
            bump(all[1]);
            all[1])"),
                         Options{.engine = engine});
        BOOST_TEST(instance->run<int>() == 31);
        int own = 5;
        instance->function<void(int&)>("bump")(own);
        BOOST_TEST(own == 7);
    }
}

BOOST_AUTO_TEST_CASE(long_code_takes_steps_whichever_way_it_branches) {
    const auto steps_suffice = [](const std::string& statement, std::uint64_t steps) {
        std::string source = "double4x4 m = 1e300, r; bool no;\n";
        for (int count = 0; count < 60; ++count) source += statement;
        const std::string outcome =
            run({"long", source, {}, {.max_steps = steps}}, Engine::vm).transcript;
        for (const Engine engine : engines())
            BOOST_TEST(run({"long", source, {}, {.max_steps = steps}}, engine).transcript
                       == outcome);
        return outcome.empty();
    };
    BOOST_TEST(steps_suffice("r = m;", 0));
    BOOST_TEST(!steps_suffice("r = tan(m);", 20));
    BOOST_TEST(steps_suffice("r = tan(m);", 30));
    // A step in a branch that is not taken pays for nothing.
    BOOST_TEST(!steps_suffice("r = tan(m); if (no) r = tan(tan(tan(m)));", 20));
}

BOOST_AUTO_TEST_CASE(appending_to_a_string_is_linear) {
    require_cheap(R"(
        string a; string b; string[] c = {""}; string d; string e;
        string piece() { return "0123456789"; }
        string meddle() { if (len(d) < 0) d = ""; return piece(); }
        void add(inout string s) { s += piece(); }
        for (int i = 0; i < 5000; ++i) { a += piece(); b = b + piece() + ""; c[0] += piece(); d += meddle(); add(e); }
        len(a) + len(b) + len(c[0]) + len(d) + len(e))",
                  "250000");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace sasl::test

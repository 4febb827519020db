"""What the prompt remembers, and what its commands show."""
import unittest

from command import HAS_LLVM, needs_llvm
from terminal import TerminalTest


class Memory(TerminalTest):
    engine = "vm"

    def open(self, *arguments):
        self.terminal = self.prompt("--engine", self.engine, *arguments)

    def setUp(self):
        super().setUp()
        self.open()

    def say(self, *steps):
        self.converse(self.terminal, *steps)

    def refuses(self, line, *messages):
        shown = self.terminal.enter(line)
        for message in messages:
            self.assertIn(message, shown)

    def test_variables_persist_and_the_last_semicolon_is_optional(self):
        self.say("int a = 55", "int b = 38; // a comment", ("a + b", "93"), "a += 1;",
                 "float3 v = {1, 2, 3} // another", ("v.zy * a", "float2(168, 112)"), "", "// so")

    def test_earlier_lines_never_run_again(self):
        self.say('int noisy() { print("ran"); return 7; }', ("int x = noisy();", "ran"),
                 ('print("once")', "once"), ("x", "7"), ("x++", "7"), ("x", "8"))

    def test_lists_stay_shared(self):
        self.say("int[] a = {1};", "auto b = a;", "struct Box { int[] items; }", "Box box = {a};",
                 "push(b, 2)", ("a", "{1, 2}"), ":forget a", "push(box.items, 3)",
                 ("b", "{1, 2, 3}"))

    def test_strings_outlive_their_lines(self):
        self.say('string s = "caf\u00e9";', 'string[] all = {s, "literal"};', 's += "!";',
                 ('"other"', "other"), ("s", "caf\u00e9!"), ("all", '{"caf\u00e9", "literal"}'))

    def test_static_locals_last_as_long_as_their_function(self):
        counter = "int next() { static int n = 10; static int[] seen; push(seen, n); return %s; }"
        self.say(counter % "++n", ("next()", "11"), ("1", "1"), ("next()", "12"),
                 counter % "len(seen)", ("next()", "1"), ("next()", "2"))

    def test_constants_size_arrays_and_stay_constant(self):
        self.say("const int n = 2;", "const int2 size = {n, 3};", "int a[n];", "const int n = 4;",
                 "int b[n];", ("print(len(a), len(b), size)", "2 4 int2(2, 3)"))
        self.refuses("n = 1;", "'n' is const")

    def test_types_persist(self):
        self.say("typedef float2 Pair;", "struct P { Pair at; };", "P p = {(Pair)(-1)};",
                 "struct P { Pair at; };", "P q = p;", ("q", "{float2(-1, -1)}"))

    def test_a_changed_struct_leaves_earlier_variables_alone(self):
        self.say("struct P { int x; };", "P p = {1};", "int first(P p) { return p.x; }")
        self.refuses("struct P { int y; int x; };", "'p' keeps the earlier 'P'")
        self.say(("p", "{1}"), "P p = {2, p.x};", ("first(p)", "1"))

    def test_callers_use_a_redefined_function(self):
        self.say("long f(long x) { return x; }", "long g() { return f(5) * 2; }", ("g()", "10"),
                 "int64_t f(int64_t y) { return y + 1; }", ("g()", "12"),
                 'string f(string s) { return s + s; }', ('print(f("a"), g())', "aa 12"))

    def test_a_bad_redefinition_keeps_the_function(self):
        self.say("int f() { return 1; }")
        self.refuses("int f() { return nothing; }", "unknown name")
        self.refuses("int f() { return nothing(); }", "unknown function")
        self.say(("f()", "1"))

    def test_functions_may_come_in_any_order(self):
        self.say("bool odd(int n);", "bool even(int n) { return n == 0 || odd(n - 1); }")
        self.refuses("even(2)", "'odd' is declared, but has no body")
        self.say("bool odd(int n) { return n != 0 && even(n - 1); }", ("even(10)", "true"))
        self.refuses("int outer() { return inner(); }", "unknown function", "is kept")
        self.say("int inner() { return 4; }", ("outer()", "4"))

    def test_main_is_an_ordinary_function(self):
        self.say('int main() { print("ran"); return 3; }', ("main()", "ran\n3"))

    def test_redeclaring_a_variable(self):
        self.say("int x = 1;", "auto y = x;", "int twice() { return 2 * x; }", "int x = x + 4;",
                 ("twice()", "10"), "int x = twice();", ("x", "10"), "string x = str(x) + \"!\";",
                 ("print(x, y)", "10! 1"))
        self.refuses("twice()", "<prompt>:3:", "'twice' does not fit")
        self.say("int x;", ("twice()", "0"))
        self.refuses("int z; int z;", "already declared")

    def test_a_compile_error_changes_nothing(self):
        self.say("int x = 1;")
        self.refuses("x = 2; int y = 3; oops", "<prompt>:2:19: error: unknown name 'oops'",
                     "    2 | x = 2; int y = 3; oops\n")
        self.refuses("y", "<prompt>:3:1: error: unknown name 'y'")
        self.refuses("x)", "closes nothing")
        self.refuses('"open', "no closing quote")
        self.say(("x", "1"))

    def test_a_run_time_error_keeps_what_came_before_it(self):
        self.say("int zero; int b = 5;", "int divide(int n) {", "  return n / zero;", "}")
        self.refuses("int a = 1, b = divide(2); int c = 3;",
                     "<prompt>:3:12: error: division by zero", "    3 |   return n / zero;",
                     "<prompt>:5:16: note: in 'divide', called from here")
        self.say(("print(a, b)", "1 5"))
        self.refuses("c", "unknown name 'c'")

    def test_ctrl_c_stops_a_loop_and_keeps_its_work(self):
        self.say("int[] kept = {1};")
        self.terminal.press('int n = 7; push(kept, 2); print("go" + "ing"); while (true) {}\r')
        self.terminal.wait_for("going")
        self.terminal.press("\x03")
        self.terminal.wait_for("interrupted")
        self.terminal.line += 1
        self.terminal.wait_for_prompt()
        self.say(("print(n, kept)", "7 {1, 2}"))

    def test_inputs(self):
        self.write("more.toml", "at = [1, 2]\n")
        self.open("a=55", "b=38", "n=4", "--inputs", "more.toml")
        self.say(("a + b", "93"), "a /= 2;", ("a", "27.5"), "extern int n = 1, m = 2;",
                 "extern int2 at;", ("at * n / m", "int2(2, 4)"))
        self.refuses("extern int absent;", "has no value")
        self.refuses("absent", "unknown name")

    def test_the_step_limit_is_for_each_entry(self):
        self.open("--max-steps", "1000")
        self.say(*["for (int i = 0; i < 900; ++i) {}"] * 2)
        self.refuses("while (true) {}", "step limit")

    def test_the_memory_limit_is_for_the_whole_session(self):
        self.open("--max-memory", "1M")
        self.say("int[] a; resize(a, 150000);", "int[] b;")
        self.refuses("resize(b, 150000);", "memory limit", ":forget")
        self.refuses("int c[150000];", "memory limit")
        self.refuses("c", "unknown name")
        self.say(("len(a)", "150000"), ":forget a", "resize(b, 150000);", "int[] b;",
                 "int c[150000];", ("len(c)", "150000"))

    def test_the_stack_limit(self):
        self.open("--max-stack", "64K")
        self.say("int deep(int n) { return deep(n + 1) + 1; }")
        self.refuses("int a = 1; int b = deep(0);", "stack overflow", "64 KiB")
        self.say(("a", "1"))


@needs_llvm
class NativeMemory(Memory):
    engine = "native"


class Commands(TerminalTest):
    def setUp(self):
        super().setUp()
        self.terminal = self.prompt()
        self.converse(self.terminal, "float3 v;", "int calls;",
                      "int square(int side) { ++calls; return side * side; }")

    def test_type(self):
        self.converse(self.terminal, (":type v.xy * 0.5", "float2"), (":type square(2)", "int"),
                      (":type square", "int square(int side)"), ":type (v", (")", "float3"),
                      (":type int fresh = 1", "void"), ("calls", "0"))
        self.assertIn("unknown name", self.terminal.enter("fresh"))
        self.assertIn("<prompt>:12:7: error", self.terminal.enter(":type oops"))

    def test_ast(self):
        self.assertEqual(self.terminal.enter(":ast a + 1").split(),
                         "result binary + name a integer 1".split())
        self.assertIn("function square", self.terminal.enter(":ast square"))

    def test_ops(self):
        self.assertNotIn("square", self.terminal.enter(":ops calls + 1"))
        listing = self.terminal.enter(":ops square")
        self.assertIn("function int square(int side)", listing)
        self.assertIn("; 3: int square", listing)

    def test_llvm(self):
        self.assertIn("%side" if HAS_LLVM else "SASL_LLVM=OFF", self.terminal.enter(":llvm square"))

    def test_help(self):
        self.assertIn(":type CODE", self.terminal.enter(":help"))
        self.assertIn("clamp(number x, number low, number high)\n  x, kept between low and high.",
                      self.terminal.enter(":help clamp"))
        self.converse(self.terminal, (":help v", "float3 v"), "struct P { int a[2]; };",
                      (":help P", "struct P { int a[2]; }"))

    def test_slips(self):
        for line, message in [(":help clmap", "did you mean 'clamp'?"), (":tpye 1", "':type'?"),
                              (":", "':help' lists them"), (":type", "':type CODE'"),
                              (":forget w", "not defined"), ("sqare(2)", "did you mean 'square'?")]:
            self.assertIn(message, self.terminal.enter(line))

    def test_short_commands_and_those_of_other_prompts(self):
        self.assertEqual(self.terminal.enter(":t 1 + 1"), "int")
        for word in ["help", "?", "quit", "exit()"]:
            self.assertIn("as in :help and :quit", self.terminal.enter(word))

    def test_quit(self):
        self.terminal.press(":quit\r")
        self.assertEqual(self.terminal.finish()[0], 0)


if __name__ == "__main__":
    unittest.main()

"""Command lines: running, checking and emitting, their options, and exit statuses."""
import re
import unittest

from command import ENGINES, HAS_LLVM, CommandTest, needs_llvm


class Running(CommandTest):
    def test_an_expression_with_inputs(self):
        self.assert_prints("93", "-e", "a + b", "a=55", "b=38")
        self.assert_prints("-1", "-e", "-a", "a=1")

    def test_options_go_before_or_after_the_script(self):
        script = self.write("loop.sasl", "for (int i = 0; i < n; ++i) {} n")
        for engine in ENGINES:
            options = ["--max-steps", "100", "--engine", engine]
            for place in range(3):
                words = [script, "n=1000"]
                self.assert_fails(3, "step limit", *words[:place], *options, *words[place:])
            self.assert_prints("5", *options, script, "n=5")

    def test_inputs_with_any_name(self):
        self.assert_prints("24", "-e", "Größe * `km/h` * `a=b`", "Größe=2", "`km/h`=3", "`a=b`=4")

    def test_standard_input(self):
        self.assert_prints("3", stdin="1 + 2")
        self.assert_prints("3", "-", stdin="1 + 2")
        self.assert_prints("4", "a=2", stdin="a * a")
        self.assert_prints("4", "-", "a=2", stdin="a * a")
        self.assertEqual(self.output(stdin=""), "")
        self.assert_fails(1, "<stdin>:2:1: error:", stdin="\noops")

    def test_wrong_inputs(self):
        self.assert_fails(2, "no input 'widht'; did you mean 'width'?",
                          "-e", "extern int width = 1; width", "widht=2")
        self.assert_fails(2, "write name=value", "-e", "a", "a", "=", "1")
        self.assert_fails(2, "has no value", "-e", "extern int a; a")
        self.assert_fails(2, "'a'", "-e", "extern int a; a", "a=1.5")

    def test_slips_in_the_call(self):
        script = self.write("a.sasl", "1")
        self.assert_fails(2, "a formula goes after -e", "1 + 2")
        self.assert_fails(2, "cannot read 'run'", "run", script)
        self.assert_fails(2, "put --inputs before it", script, "in.toml")
        self.assert_fails(2, "use 'sasl map'", "-e", "a", "rows.csv")
        self.assert_fails(2, "give one script, before any name=value", "a=1", script)
        self.assert_fails(2, "an input is written name=value", script, "--a=1")
        self.assert_fails(2, "'sasl render --help'", "render", script)
        self.assert_fails(2, "ends in .o or .so", "build", script, "-o", "liba.a")
        self.assert_fails(1, "note: 'x' is a string, as the value", "-e", "x * 2", "x=")
        self.assert_fails(2, "cannot hold '9007199254740993.0'", "-e", "x", "x=9007199254740993.0")

    def test_a_compile_error_runs_nothing(self):
        self.assert_fails(1, "<command line>:1:11: error:", "-e", "print(1); oops")

    def test_a_run_time_error_comes_after_the_output(self):
        for engine in ENGINES:
            result = self.sasl("--engine", engine, "-e", "int zero; print(1); 1 / zero")
            self.assertEqual((result.returncode, result.stdout), (3, "1\n"))
            self.assertIn(":1:23: error: division by zero", result.stderr)

    def test_main(self):
        for engine in ENGINES:
            result = self.sasl("--engine", engine, "-e", "int main() { return 42; }")
            self.assertEqual((result.returncode, result.stdout, result.stderr), (42, "", ""))
            self.assert_prints("1.5", "--engine", engine, "-e", "double main() { return 1.5; }")

    def test_numbers_in_options_are_decimal(self):
        self.assert_fails(3, "more than 100 steps", "--max-steps", "0100", "-e", "while (true) {}")
        self.assert_fails(3, "more than 10 KiB", "--max-memory", "010K", "-e",
                          "int[] a; while (true) push(a, 1);")
        self.assert_fails(3, "more than 900 bytes", "--max-stack", "0900", "-e",
                          "int f() { return f() + 1; } f()")
        self.assert_prints("a,result\n1,1", "map", "--threads", "08", "-e", "a", stdin="a\n1\n")
        for option in ["--max-steps", "--max-memory", "--max-stack", "--threads", "--header"]:
            self.assert_fails(2, "must be a whole number", "map", option, "0x10", "-e", "1")

    def test_bad_options(self):
        for option, *value in [
                ["--engine", "jit"], ["--max-steps", "-1"], ["--max-steps", "1.5"],
                ["--max-steps", "many"], ["--max-steps", ""], ["--max-steps", "9" * 30],
                ["--max-steps"], ["--max-memory", "-1"], ["--max-memory", "64X"],
                ["--max-memory", ""], ["--max-stack", "big"], ["--no-such-option"]]:
            with self.subTest(option=option, value=value):
                self.assert_fails(2, option, "-e", "1", option, *value)
        self.assert_fails(2, "-O", "emit", "llvm", "-O4", "-e", "1")
        self.assert_fails(2, "tokens", "emit", "bytes", "-e", "1")

    def test_each_help_shows_examples(self):
        overview = self.output("--help")
        self.assertIn("Examples:\n  sasl ", overview)
        listed = overview.partition("Subcommands:")[2].partition("Examples:")[0]
        commands = re.findall(r"^  (\w+)  ", listed, re.MULTILINE)
        self.assertLessEqual({"check", "emit", "build"}, set(commands))
        for command in commands:
            self.assertIn(f"Examples:\n  sasl {command} ", self.output(command, "--help"))

    def test_version(self):
        self.assertRegex(self.output("--version"), r"^sasl \d+\.\d+\.\d+\n$")


class Checking(CommandTest):
    def test_nothing_runs(self):
        self.assertEqual(self.output("check", self.write("a.sasl", "print(1); assert(false);")), "")

    def test_every_file_is_reported_and_the_worst_status_given(self):
        files = [self.write("a.sasl", "first"), self.write("b.sasl", "1"),
                 self.write("c.sasl", "second")]
        errors = self.assert_fails(1, "a.sasl:1:1: error:", "check", *files)
        self.assertIn("c.sasl:1:1: error:", errors)
        self.assertNotIn("b.sasl", errors)
        self.assert_fails(2, "c.sasl:1:1: error:", "check", "absent.sasl", *files)


class Emitting(CommandTest):
    script = "float cube(float side) { return side * side * side; } cube(length)"

    def emit(self, *arguments):
        return self.output("emit", *arguments, "-e", self.script, "length=2")

    def test_tokens(self):
        self.assertRegex(self.output("emit", "tokens", "-e", "55 +38"),
                         r"INITIAL +integer .*55.*\nSKIPPED +whitespace")

    def test_ast(self):
        self.assert_prints("script\n  result\n    binary +\n      name a\n      integer 1",
                           "emit", "ast", "-e", "a + 1")

    def test_ops(self):
        listing = self.emit("ops")
        for part in ["function float cube(float side)", "; 1: float cube", "call cube"]:
            self.assertIn(part, listing)

    def test_errors(self):
        self.assert_fails(1, "unexpected character", "emit", "tokens", "-e", "@")
        self.assert_fails(1, "expected an expression", "emit", "ast", "-e", "1 +")
        self.assert_fails(1, "unknown name", "emit", "ops", "-e", "a")

    @needs_llvm
    def test_llvm_keeps_the_names_of_the_script(self):
        plain = self.emit("llvm", "-O0")
        self.assertRegex(plain, r"define .*cube.*%side")
        self.assertIn("%length", plain)
        for level in "123":
            optimised = self.emit("llvm", "-O" + level)
            self.assertIn("fmul float", optimised)
            self.assertNotEqual(optimised, plain)
        self.assertEqual(self.emit("llvm"), self.emit("llvm", "-O2"))

    @needs_llvm
    def test_asm(self):
        for level in "0123":
            self.assertRegex(self.emit("asm", "-O" + level), r"\t\w*mul")

    @unittest.skipIf(HAS_LLVM, "built with LLVM")
    def test_a_missing_back_end_is_named(self):
        for words in [["emit", "llvm"], ["emit", "asm"], ["--engine", "native"]]:
            self.assert_fails(2, "SASL_LLVM=OFF", *words, "-e", "1")


if __name__ == "__main__":
    unittest.main()

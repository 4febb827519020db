"""Scripts that are very large, very deep or very long."""
import unittest

from capped import CappedTest
from command import ENGINES

MAX_NESTING = 256
MAX_SOURCE = 64 << 20

# Each makes a script that is nested n deep, and prints 1.
NESTINGS = {
    "parentheses": lambda n: "(" * n + "1" + ")" * n,
    "calls": lambda n: "int f(int x) { return x; }" + "f(" * n + "1" + ")" * n,
    "indices": lambda n: "int a[2] = {1, 1};" + "a[" * n + "1" + "]" * n,
    "blocks": lambda n: "int x;" + "{" * n + "x++;" + "}" * n + "x",
    "ifs": lambda n: "int x;" + "if (!x) " * n + "x++; x",
    "braced ifs": lambda n: "int x = 1;" + "if (x) {" * n + "x = 1;" + "}" * n + "x",
    "loops": lambda n: "int x;" + "while (!x) " * n + "x++; x",
    "switches": lambda n: "int x;" + "switch (x) { default: " * n + "x++;" + "}" * n + "x",
    "prefixes": lambda n: "int x = 1;" + "+ " * n + "x",
    "casts": lambda n: "int x = 1;" + "(int)" * n + "x",
    "assignments": lambda n: "int x;" + "x = " * n + "1",
    "conditionals": lambda n: "int x = 1;" + "x ? " * n + "1" + " : 0" * n,
    "conditionals in a row": lambda n: "int x;" + "x ? 0 : " * n + "1",
    "compound assignments": lambda n: "int x = 1;" + "x *= " * n + "1",
    "builtins": lambda n: "int x = 1;" + "sign(" * n + "x" + ")" * n,
    "constructors": lambda n: "int x = 1;" + "int(" * n + "x" + ")" * n,
    "do loops": lambda n: "int x;" + "do " * n + "x++;" + "while (!x);" * n + "x",
    "for loops": lambda n: "int x;" + "for (; !x;) " * n + "x++; x",
    "elements": lambda n: "int a" + "[1]" * n + " = {1}; a" + "[0]" * n,
    "fields": lambda n: "struct {" * n + "int s;" + "} s;" * n + "1 + s" + ".s" * n,
    "swizzles": lambda n: "int2 v = 1; v" + ".x" * n,
    "list types": lambda n: "int" + "[]" * n + " list; 1",
    "array types": lambda n: "int array" + "[1]" * n + "; 1",
    "braces": lambda n: "int" + "[]" * n + " list = " + "{" * n + "}" * n + "; 1",
    "structs": lambda n: "struct {" * n + "int x;" + "} s;" * n + "1",
}


class Limits(CappedTest):
    def test_nesting_up_to_the_limit(self):
        for kind, make in NESTINGS.items():
            for engine in ENGINES:
                with self.subTest(kind, engine=engine):
                    self.assert_prints("1", "--engine", engine, stdin=make(MAX_NESTING))

    def test_nesting_past_the_limit(self):
        for kind, make in NESTINGS.items():
            for depth in [MAX_NESTING + 1, 100_000]:
                with self.subTest(kind, depth=depth):
                    errors = self.assert_fails(1, "limit of 256 levels", stdin=make(depth))
                    self.assertLess(len(errors), 2000)

    def test_the_size_of_the_source(self):
        self.assert_prints("1", self.write("large.sasl", "1".ljust(MAX_SOURCE)))
        self.assert_fails(1, "limit of 64 MiB", self.write("large.sasl", "1".ljust(MAX_SOURCE + 1)))

    def test_an_endless_source(self):
        self.assert_fails(1, "limit of 64 MiB", "/dev/zero")

    def test_a_long_sum(self):
        for engine in ENGINES:
            self.assert_prints("400000", "--engine", engine, "x=2",
                               stdin=" + ".join(["x"] * 200_000))

    def test_a_long_else_if_chain(self):
        chain = " else ".join(f"if (x == {n}) print({2 * n});" for n in range(10_000))
        for engine in ENGINES:
            self.assert_prints("19998", "--engine", engine, "x=9999", stdin=chain)

    def test_limits_on_running(self):
        for engine in ENGINES:
            for option, value, script, message in [
                    ("--max-steps", "50", "while (true) {}", "more than 50 steps"),
                    ("--max-memory", "1M", "int[] a; while (true) push(a, 1);", "than 1 MiB"),
                    ("--max-stack", "64K", "int f() { return f() + 1; } f()", "than 64 KiB")]:
                self.assert_fails(3, message, "--engine", engine, option, value, "-e", script)


if __name__ == "__main__":
    unittest.main()

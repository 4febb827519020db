"""TOML and CSV files that try to take time or memory out of proportion to their size."""
import itertools
import unittest

from capped import CappedTest
from collisions import colliding_names
from command import ENGINES
from shapes import HUGE, MANY, each

MAX_KEYS = 2_000_000
MAX_ITEMS = 8_000_000


class HostileToml(CappedTest):
    def using(self, toml, script="1"):
        return ["--inputs", self.write("inputs.toml", toml), self.write("script.sasl", script)]

    def test_an_endless_file(self):
        self.assert_fails(2, "limit of 64 MiB", "--inputs", "/dev/zero", "-e", "1")

    def test_the_number_of_keys(self):
        keys = each("k#" + ".a" * 199 + " = 1\n", MAX_KEYS // 200)
        self.assert_prints("1", *self.using(keys))
        self.assert_fails(2, "more keys than the limit of 2000000", *self.using(keys + "x = 1"))

    def test_the_number_of_items(self):
        self.assert_prints("1", *self.using("a = [" + "1," * MAX_ITEMS + "]"))
        self.assert_fails(2, "more items in arrays than the limit of 8000000",
                          *self.using("a = [" + "1," * MAX_ITEMS + "1]"))

    def test_colliding_keys(self):
        self.assert_prints("1", *self.using("".join(f"{key} = 1\n" for key in colliding_names())))

    def test_one_key_in_many_tables(self):
        self.assert_prints("1", *self.using("[[a]]\nb = 1\n" * MANY))

    def test_keys_under_a_long_header(self):
        self.assert_prints("1", *self.using(f"[{'a' * HUGE}]\n" + each("k# = 1\n")))

    def test_long_mistakes(self):
        for toml, message in [("a" * HUGE, "expected '.' or '='"),
                              ("a = " + "9" * HUGE, "out of range"),
                              ('a = """' + "\\\n" * HUGE, "no closing quote"),
                              (f"{'a' * HUGE} = 1\n" * 2, "already defined")]:
            with self.subTest(message):
                self.assertLess(len(self.assert_fails(2, message, *self.using(toml))), 2000)

    def test_many_keys_that_are_nearly_near_misses(self):
        orders = ["".join(order) for order in itertools.permutations("abcdefgh")]
        script = "".join(f"extern int {'x' * 20}{'y' * 20}{order} = 1;" for order in orders[:1000])
        toml = "".join(f"{'y' * 20}{'x' * 20}{order} = 1\n" for order in orders)
        self.assert_prints("1", *self.using(toml, script + "1"))

    def test_small_items_for_large_elements(self):
        self.assert_fails(3, "memory limit", *self.using(
            "a = [" + "{}," * MANY + "]", "struct S { int x[1000000]; }; extern S[] a;"))


class HostileCsv(CappedTest):
    def mapping(self, table, formula="a + 1"):
        return ["map", "-e", formula, self.write("table.csv", table)]

    def test_an_endless_table(self):
        self.assert_fails(2, "zero bytes", "map", "-e", "a", "/dev/zero")

    def test_rows_that_are_too_long(self):
        for row in ['"' + "\n" * 4 * HUGE, "," * 4 * HUGE, "1" * 4 * HUGE]:
            result = self.sasl(*self.mapping("a,b\n" + row))
            self.assertIn("longer than 8 MB", result.stderr)
            self.assertEqual(result.returncode, 2)

    def test_a_header_that_is_too_long(self):
        self.assert_fails(2, "first 256 KB", *self.mapping("a," * HUGE))

    def test_a_row_of_empty_cells(self):
        self.assert_prints("a,b,result\n1,,2", *self.mapping("a,b\n1" + "," * 8_000_000 + "\n"))

    def test_long_cells(self):
        for engine in ENGINES:
            for cell in ["1." + "0" * 8_000_000, '"' + " \u00a0" * 2_000_000 + '1"']:
                output = self.output(*self.mapping(f"a,b\n{cell},0\n"), "--engine", engine)
                self.assertEqual(output[-5:], ",0,2\n")

    def test_a_long_bad_cell(self):
        result = self.sasl(*self.mapping("a,b\n" + "1." * 4_000_000 + ",0\n"))
        self.assertIn("is not a number", result.stderr)
        self.assertLess(len(result.stderr), 2000)

    def test_many_columns_and_many_results(self):
        table = "a," + each("c#", 30_000, ",") + "\n1\n"
        output = self.output(*self.mapping(table, "int r[16384]; r[16383] = int(a); r"))
        self.assertEqual(output[-5:], ",0,1\n")

    def test_blank_lines(self):
        output = self.output(*self.mapping("a\n" + "\n" * HUGE + "1\n"))
        self.assertEqual(output[-5:], "\n1,2\n")


if __name__ == "__main__":
    unittest.main()

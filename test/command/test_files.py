"""Scripts as editors save them, and files that are no scripts."""
import unittest

from command import CommandTest

SCRIPT = 'int a = 55; // caf\u00e9 \u65e5\u672c\n/* \u00bd */\tint b = 38;\n\t%s\n'
FORMS = {
    "plain": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "lone CR": lambda text: text.replace("\n", "\r"),
    "no last line end": lambda text: text.rstrip("\n"),
}


class Forms(CommandTest):
    def test_results_and_positions_are_the_same(self):
        for name, form in FORMS.items():
            with self.subTest(name):
                self.assert_prints("93", self.write("good.sasl", form(SCRIPT % "a + b")))
                self.assert_fails(1, "bad.sasl:3:6: error: unknown name 'oops'\n"
                                  "    3 | \ta + oops\n      | \t    ^~~~\n",
                                  self.write("bad.sasl", form(SCRIPT % "a + oops")))
                self.assert_prints("1", self.write("run", form("#!/usr/bin/env sasl\n1\n")))

    def test_a_column_is_a_character(self):
        self.assert_fails(1, ":1:10: error:", self.write("a.sasl", "/* \u65e5\u672c */ oops"))

    def test_odd_names(self):
        self.assert_prints("1", self.write("caf\u00e9 au lait", "1"))
        self.assert_prints("2", "./" + self.write("a=b", "2"))
        self.assert_prints("3", "./" + self.write("check", "3"))
        self.write("x", "0")
        for name in ["[x]", "[x,x]", "[]", "{}"]:
            self.assert_prints("4", self.write(name, "4"))
            self.assertIn("4", self.output("emit", "ast", name))
        self.assert_fails(1, "-x:1:1:", "check", "x", "--", self.write("-x", "oops"))


class Refusals(CommandTest):
    def test_a_missing_file(self):
        self.assert_fails(2, "cannot read 'absent.sasl': No such file", "absent.sasl")

    def test_an_unreadable_file(self):
        # Permissions would not stop root.
        (self.folder / "loop.sasl").symlink_to("loop.sasl")
        self.assert_fails(2, "cannot read 'loop.sasl': Too many levels", "loop.sasl")

    def test_a_directory(self):
        (self.folder / "scripts").mkdir()
        self.assert_fails(2, "cannot read 'scripts': Is a directory", "scripts")

    def test_utf16(self):
        for encoding in ["utf-16", "utf-16-le", "utf-16-be"]:
            self.assert_fails(1, "UTF-16", self.write("wide.sasl", "1 + 2".encode(encoding)))

    def test_binary(self):
        self.assert_fails(1, "binary file", self.write("program", b"\x7fELF\2\1\1\0\0\0\0"))


if __name__ == "__main__":
    unittest.main()

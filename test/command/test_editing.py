"""The prompt as an editor: continuation lines, pastes, keys, completion and history."""
import stat
import termios
import unittest

from terminal import TerminalTest

UP = "\x1b[A"


class Lines(TerminalTest):
    def test_an_unfinished_entry_continues(self):
        terminal = self.prompt()
        for first, second, result in [
                ("max(1,", "2)", "2"), ("/* ( ", "*/ 3", "3"), ("1 +", "3", "4"),
                ("if (true)", "print(5)", "5"), ("int f()", "{ return 6; } f()", "6"),
                ("do { print(7); }", "while (false)", "7"), ('len("(" +', '"/*")', "3")]:
            self.converse(terminal, first)
            self.assertTrue(terminal.is_continuing, first)
            self.converse(terminal, (second, result))
            self.assertFalse(terminal.is_continuing, second)

    def test_an_empty_line_ends_a_statement_but_not_a_bracket(self):
        terminal = self.prompt()
        self.converse(terminal, "(1", "", (")", "1"), "1 +")
        self.assertIn("expected an expression", terminal.enter(""))

    def test_a_wrong_bracket_is_reported_at_once(self):
        self.assertIn("expected ')', found ']'", self.prompt().enter("((1]"))

    def test_a_typed_if_runs_at_once(self):
        terminal = self.prompt()
        self.converse(terminal, ("if (true) print(1);", "1"))
        self.assertIn("'else' is allowed only", terminal.enter("else print(2);"))

    def test_a_pasted_else_joins_its_if(self):
        terminal = self.prompt()
        shown = terminal.paste("int x;\nif (x > 0) {\n\tx = 1;\n}\n// or\nelse if (x < 0) x = 2;\n"
                               "else\n\tx\t= 3;\nif (x == 3) x *= 10;\nx += 1;\n")
        self.assertNotIn("error", shown)
        self.converse(terminal, ("x", "31"))

    def test_a_pasted_expression_may_go_on(self):
        terminal = self.prompt()
        terminal.paste("#!/usr/bin/env sasl\nint x = 10\n    - 3;\nint y = 1\n-5\n")
        self.converse(terminal, ("print(x, y)", "7 1"))


class Keys(TerminalTest):
    def test_ctrl_d_leaves_with_the_terminal_as_it_was(self):
        terminal = self.prompt()
        terminal.enter("oops")
        terminal.press("\x04")
        self.assertEqual(terminal.finish()[0], 0)
        settings = termios.tcgetattr(terminal.keyboard)
        self.assertTrue(settings[3] & termios.ICANON and settings[3] & termios.ECHO)
        self.assertEqual(settings[6][termios.VINTR], b"\x03")

    def test_ctrl_c_drops_the_entry(self):
        terminal = self.prompt()
        self.converse(terminal, "int x = 1;", "x = (2 +")
        terminal.press("3\x03")
        terminal.wait_for("^C")
        terminal.wait_for("sasl:3> ")
        self.converse(terminal, ("x", "1"))

    def test_text_is_utf8_in_any_locale(self):
        self.environment["LC_ALL"] = "C"
        self.converse(self.prompt(), ('len("\u00e9\u00e9\x7f")', "2"))

    def test_results_can_go_to_a_file(self):
        with open(self.folder / "results", "w") as results:
            self.converse(self.prompt(stdout=results), "55 + 38")
        self.assertEqual((self.folder / "results").read_text(), "93\n")

    def test_completion(self):
        terminal = self.prompt("gravity=10")
        self.converse(terminal, "struct Ball { int weight; };", "Ball[] bouncers = {{7}};",
                      "int halve(int n) { return n / 2; }", "int Größe = 3, `Unit Price` = 5;")
        for start, completed, rest, result in [
                ("smooths", "tep", "(0, 1, 1)", "1"), ("len(bou", "ncers", ")", "1"),
                ("halv", "e", "(8)", "4"), ("bouncers[0].", "weight", "", "7"),
                ("grav", "ity", "", "10"), (":ty", "pe", " 1", "int"),
                ("Grö", "ße", "", "3"), ("`Unit P", "rice`", "", "5"),
                ("whi", "le", " (false) {}", "")]:
            terminal.press(start + "\t")
            terminal.wait_for(completed)
            self.converse(terminal, (rest, result))

    def test_several_completions_are_listed(self):
        terminal = self.prompt()
        terminal.press("log\t")
        self.assertEqual(terminal.wait_for("sasl:1> ").split(), ["log", "log", "log10", "log2"])


class History(TerminalTest):
    def test_it_outlasts_the_session_and_is_private(self):
        self.converse(self.prompt(), ('"a \u00e9\\\\" + "b"', "a \u00e9\\b"), (UP, "a \u00e9\\b"))
        self.converse(self.prompt(), (UP, "a \u00e9\\b"))
        file = self.folder / ".local/state/sasl/history"
        self.assertEqual(stat.S_IMODE(file.stat().st_mode), 0o600)
        self.assertEqual(stat.S_IMODE(file.parent.stat().st_mode), 0o700)

    def test_sessions_at_one_time_both_add_to_it(self):
        self.environment["XDG_STATE_HOME"] = str(self.folder / "state")
        first, second = self.prompt(), self.prompt()
        first.enter("1")
        second.enter("2")
        self.converse(self.prompt(), (UP + UP, "1"))
        self.assertTrue((self.folder / "state/sasl/history").exists())

    def test_having_nowhere_to_save_it_is_said_once(self):
        self.write(".local", "a file")
        terminal = self.prompt()
        self.assertIn("cannot save the history", terminal.enter("1"))
        self.converse(terminal, (UP, "1"))


if __name__ == "__main__":
    unittest.main()

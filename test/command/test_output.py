"""Where output goes: a terminal, a pipe that nobody reads, a full disk."""
import os
import signal
import unittest

from command import ENGINES
from terminal import TerminalTest

WRITERS = [
    ["-e", "1"], ["--help"], ["--version"], ["emit", "--help"], ["emit", "ops", "-e", "1"],
    ["emit", "tokens", "-e", "1 + " * 2000 + "1"],
    *(["--engine", engine, "-e", "while (true) print(1);"] for engine in ENGINES),
]


class Colour(TerminalTest):
    def is_coloured(self):
        status, screen = self.start("-e", "oops").finish()
        self.assertEqual(status, 1)
        self.assertIn("unknown name", screen)
        return "\x1b[" in screen

    def test_on_a_terminal(self):
        self.assertTrue(self.is_coloured())

    def test_no_color(self):
        self.environment["NO_COLOR"] = "1"
        self.assertFalse(self.is_coloured())
        self.environment["NO_COLOR"] = ""
        self.assertTrue(self.is_coloured())

    def test_in_a_pipe(self):
        self.assertNotIn("\x1b", self.sasl("-e", "oops").stderr)


class FailedWrites(TerminalTest):
    def assert_ends_quietly(self, status, **options):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for arguments in WRITERS:
            with self.subTest(arguments[:2]):
                result = self.sasl(*arguments, stdout=writer, **options)
                self.assertEqual((result.returncode, result.stderr), (status, ""))

    def test_a_closed_pipe(self):
        self.assert_ends_quietly(-signal.SIGPIPE)

    def test_a_closed_pipe_with_its_signal_ignored(self):
        # Python ignores it, and then passes that on.
        self.assert_ends_quietly(128 + signal.SIGPIPE, restore_signals=False)

    def test_a_full_disk(self):
        with open("/dev/full", "w") as full:
            for arguments in WRITERS:
                with self.subTest(arguments[:2]):
                    self.assert_fails(3, "cannot write to standard output: No space left",
                                      *arguments, stdout=full)

    def test_a_full_disk_at_the_prompt(self):
        with open("/dev/full", "w") as full:
            terminal = self.prompt(stdout=full)
        self.assertIn("No space left", terminal.enter("int x = 1; x"))
        self.converse(terminal, "assert(x == 1);")


if __name__ == "__main__":
    unittest.main()

"""Runs the real command in an empty folder. SASL names it, and SASL_LLVM=0 says it has no LLVM."""

import contextlib
import csv
import io
import os
import pty
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

SASL = os.path.abspath(os.environ["SASL"])
ENGINES = ["vm"] if os.environ.get("SASL_LLVM") == "0" else ["vm", "native"]


class CommandCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def sasl(self, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([SASL, *arguments], input=given, cwd=self.folder, capture_output=True)

    def output(self, *arguments: str, given: bytes = b"") -> bytes:
        result = self.sasl(*arguments, given=given)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout

    def refuses(self, status: int, message: str, *arguments: str, given: bytes = b"") -> None:
        result = self.sasl(*arguments, given=given)
        self.assertIn(message, result.stderr.decode())
        self.assertEqual(result.returncode, status)

    def files(self) -> list[str]:
        return sorted(os.listdir(self.folder))

    @contextlib.contextmanager
    def on_terminal(self, *arguments: str) -> Iterator[tuple[subprocess.Popen[bytes], int]]:
        """The running command, and the terminal that is its standard error."""
        terminal, end = pty.openpty()
        with subprocess.Popen([SASL, *arguments], cwd=self.folder, stdin=subprocess.PIPE,
                              stdout=subprocess.DEVNULL, stderr=end) as process:
            os.close(end)
            try:
                yield process, terminal
            finally:
                process.kill()
                os.close(terminal)


class MapCase(CommandCase):
    def gives(self, formula: str, table: str, expected: str, *options: str) -> None:
        output = self.output("map", "-e", formula, *options, given=table.encode())
        self.assertEqual(output.decode(), expected)

    def fails(self, formula: str, table: str, message: str, *options: str, status: int = 2) -> None:
        self.refuses(status, message, "map", "-e", formula, *options, given=table.encode())

    def adds(self, formula: str, table: str, cells: list[str], *options: str) -> None:
        """The rows end with these cells: on each engine, and when the command picks one."""
        for engine in [], *(["--engine", each] for each in ENGINES):
            output = self.output("map", "-e", formula, *options, *engine, given=table.encode())
            separator = next(each for each in ";\t," if each in table or each == ",")
            rows = list(csv.reader(io.StringIO(output.decode()), delimiter=separator))
            self.assertEqual([row[-1] for row in rows[1:]], cells, (formula, engine))


def read_terminal(terminal: int, until: bytes | None = None) -> bytes:
    shown = b""
    with contextlib.suppress(OSError):  # which is how a terminal ends
        while (until is None or until not in shown) and (more := os.read(terminal, 4096)):
            shown += more
    return shown

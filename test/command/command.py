"""Runs the real `sasl`, which the variable SASL names, in a folder of its own."""
import os
import pathlib
import subprocess
import tempfile
import unittest

SASL = os.path.abspath(os.environ["SASL"])
HAS_LLVM = os.environ.get("SASL_LLVM", "1") == "1"
ENGINES = ["vm", "native"] if HAS_LLVM else ["vm"]
# Only a test that is failing waits this long.
PATIENCE = 300

needs_llvm = unittest.skipUnless(HAS_LLVM, "built without LLVM")


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.environment = {**os.environ, "HOME": folder.name, "TERM": "xterm"}
        for name in ["NO_COLOR", "XDG_STATE_HOME", "EDITRC"]:
            self.environment.pop(name, None)

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def sasl(self, *arguments, stdin="", stdout=subprocess.PIPE, **options):
        return subprocess.run(
            [SASL, *arguments], input=stdin, stdout=stdout, stderr=subprocess.PIPE,
            cwd=self.folder, env=self.environment, encoding="utf-8", timeout=PATIENCE, **options)

    def output(self, *arguments, **options):
        """Of a run that must succeed, and have nothing to complain of."""
        result = self.sasl(*arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def assert_prints(self, expected, *arguments, **options):
        self.assertEqual(self.output(*arguments, **options), expected + "\n")

    def assert_fails(self, status, message, *arguments, **options):
        result = self.sasl(*arguments, **options)
        self.assertIn(message, result.stderr)
        self.assertEqual(result.returncode, status)
        self.assertFalse(result.stdout)
        return result.stderr

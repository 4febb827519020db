"""`sasl` on a pseudo-terminal. Nothing here sleeps: it waits for what the screen should show."""
import errno
import fcntl
import os
import re
import select
import struct
import subprocess
import termios

from command import PATIENCE, SASL, CommandTest

ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z@]|[\r\a]")


class Terminal:
    def __init__(self, arguments, environment, folder, stdout=None):
        self.keyboard, screen = os.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
        self.process = subprocess.Popen(
            [SASL, *arguments], stdin=screen, stdout=stdout or screen, stderr=screen, cwd=folder,
            env=environment, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(screen)
        self.unread = b""
        self.line = 1
        self.is_continuing = False

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def read_more(self):
        if not select.select([self.keyboard], [], [], PATIENCE)[0]:
            raise AssertionError(f"nothing came after {self.unread!r}")
        try:
            more = os.read(self.keyboard, 65536)
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            more = b""
        self.unread += more
        return bool(more)

    def wait_for(self, text):
        """Gives what came before it, without escape codes."""
        while text.encode() not in self.unread:
            if not self.read_more():
                raise AssertionError(f"it ended without {text!r}, after {self.unread!r}")
        before, self.unread = self.unread.split(text.encode(), 1)
        return ESCAPES.sub("", before.decode())

    def wait_for_prompt(self):
        """Gives what was shown since the line that was typed."""
        shown = self.wait_for(f":{self.line}> ")
        self.is_continuing = shown.endswith(" ...")
        return shown[:-len("sasl")].partition("\n")[2].rstrip("\n")

    def enter(self, keys):
        self.press(keys + "\r")
        self.line += 1
        return self.wait_for_prompt()

    def paste(self, text):
        """Gives the whole screen, since the lines and their output are mixed."""
        self.press(text.replace("\n", "\r"))
        self.line += text.count("\n")
        return self.wait_for(f"sasl:{self.line}> ")

    def finish(self):
        """Gives the exit status, and the last of the screen with its escape codes."""
        while self.read_more():
            pass
        return self.process.wait(PATIENCE), self.unread.decode()


class TerminalTest(CommandTest):
    def start(self, *arguments, **options):
        terminal = Terminal(arguments, self.environment, self.folder, **options)
        self.addCleanup(terminal.close)
        return terminal

    def prompt(self, *arguments, **options):
        terminal = self.start(*arguments, **options)
        terminal.wait_for("sasl:1> ")
        return terminal

    def converse(self, terminal, *steps):
        """A step is a line that shows nothing, or a line and all that it shows."""
        for step in steps:
            line, expected = (step, "") if isinstance(step, str) else step
            self.assertEqual(terminal.enter(line), expected, f"after {line!r}")

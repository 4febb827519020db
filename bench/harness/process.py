"""Runs commands, and measures their time and memory."""

import os
import shlex
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.bench import scratch

Command = Sequence[str | Path]


class Failure(Exception):
    """A command failed, or peers disagreed, so there is no figure to give."""


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str


def run(command: Command) -> Run:
    """Times the whole process. `subprocess` would add too much to one that takes a millisecond."""
    words = [str(word) for word in command]
    environment = dict(os.environb)
    with tempfile.TemporaryFile(dir=scratch("")) as output:
        redirection = [(os.POSIX_SPAWN_DUP2, output.fileno(), 1)]
        start = time.perf_counter()
        try:
            child = os.posix_spawnp(words[0], words, environment, file_actions=redirection)
        except OSError as error:
            raise Failure(f"cannot start {words[0]}: {error.strerror}") from error
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        seconds = time.perf_counter() - start
        if status != 0:
            ending = f"status {status}" if status > 0 else f"signal {-status}"
            raise Failure(f"`{shlex.join(words)}` ended with {ending}")
        output.seek(0)
        return Run(seconds, output.read().decode(errors="replace"))


def race(commands: Mapping[str, Command], repeats: int) -> dict[str, float]:
    """The best time of each command, all of which must print the same.

    They take turns, so that a slow spell of the machine falls on all alike.
    """
    best = dict.fromkeys(commands, float("inf"))
    first = next(iter(commands))
    expected = None
    for _ in range(repeats):
        for name, command in commands.items():
            result = run(command)
            if expected is None:
                expected = result.output
            if result.output != expected:
                raise Failure(f"`{shlex.join(map(str, command))}` printed {result.output[:200]!r},"
                              f" but {first} printed {expected[:200]!r}")
            best[name] = min(best[name], result.seconds)
    return best


def peak_megabytes(command: Command) -> float:
    """Peak resident memory, through GNU time: Python's own child would inherit Python's peak."""
    with tempfile.NamedTemporaryFile(dir=scratch("")) as report:
        run(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command])
        return int(report.read()) * 1024 / 1e6

"""The programs in bench/programs, and how each language runs them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from harness.bench import ROOT, Times, scratch
from harness.process import Command, race, run

C_COMPILER = ["clang-19", "-O2", "-march=native", "-ffp-contract=off"]
STEP_LIMIT = ["--max-steps", str(10**15)]  # counted, but never reached
MEAN = "geometric mean"


@dataclass(frozen=True)
class Program:
    name: str
    full: int  # about a second on Lua 5.4
    small: int  # about a twentieth of that work

    def source(self, extension: str) -> Path:
        return ROOT / "bench/programs" / f"{self.name}.{extension}"


PROGRAMS = [
    Program("fib", 36, 30),
    Program("nbody", 400_000, 20_000),
    Program("spectral_norm", 700, 155),
    Program("fannkuch", 1_200_000, 60_000),
    Program("mandelbrot", 1000, 225),
    Program("sieve", 360, 18),
    Program("matrix_product", 400, 148),
    Program("quicksort", 1_500_000, 90_000),
    Program("particles", 7000, 350),
    Program("string_building", 4000, 200),
    Program("short_lists", 1_000_000, 50_000),
]

UNTUNED = [
    Program("queens", 12, 10),
    Program("life", 300, 15),
    Program("factorial", 10_000, 2400),
]

Engine = Callable[[Program, int], Command]  # gives the command that runs a program at a size


def sasl(*command: str) -> Engine:
    return lambda program, size: [*command, program.source("sasl"), f"size={size}"]


def lua(*command: str) -> Engine:
    return lambda program, size: [*command, program.source("lua"), str(size)]


def compiled_c(programs: Sequence[Program]) -> Engine:
    for program in programs:
        run([*C_COMPILER, program.source("c"), "-lm", "-o", scratch(program.name)])
    return lambda program, size: [scratch(program.name), str(size)]


def time_programs(programs: Sequence[Program], engines: Mapping[str, Engine],
                  size_of: Callable[[Program], int], repeats: int) -> Times:
    times: Times = {name: {} for name in engines}
    for program in programs:
        commands = {name: engine(program, size_of(program)) for name, engine in engines.items()}
        for name, seconds in race(commands, repeats).items():
            times[name][program.name] = seconds
    return times


def with_mean(figures: Mapping[str, float]) -> dict[str, float]:
    return {**figures, MEAN: geometric_mean(figures.values())}


def ratios(times: Times, numerator: str, denominator: str) -> dict[str, float]:
    """One engine's time over another's, for each program and for `MEAN`."""
    return with_mean({program: seconds / times[denominator][program]
                      for program, seconds in times[numerator].items()})

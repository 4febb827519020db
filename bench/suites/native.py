"""Native code, with its checks on, beside LuaJIT and C."""

from collections.abc import Sequence

from harness import report
from harness.bench import Bench, Times
from harness.process import Failure
from harness.programs import (C_COMPILER, MEAN, PROGRAMS, STEP_LIMIT, Program, compiled_c, lua,
                              ratios, sasl, time_programs, with_mean)

NATIVE, LUAJIT, C, LIMITED = "SASL native", "LuaJIT", "C", "limited"
RESOLUTION = 1e-4  # seconds; a smaller difference between two processes is noise


def measure(bench: Bench, title: str, programs: Sequence[Program]) -> Times:
    engines = {
        LUAJIT: lua("luajit"),
        C: compiled_c(programs),
        NATIVE: sasl(bench.sasl, "--engine", "native"),
        LIMITED: sasl(bench.sasl, "--engine", "native", *STEP_LIMIT),
    }
    idle = time_programs(programs, engines, lambda program: 1, bench.repeats)
    whole = time_programs(programs, engines,
                          lambda program: program.small if bench.quick else program.full,
                          bench.repeats)
    times = {engine: {name: seconds - idle[engine][name] for name, seconds in whole[engine].items()}
             for engine in engines}
    for engine, by_program in times.items():
        for name, seconds in by_program.items():
            if seconds < RESOLUTION and not bench.quick:
                raise Failure(f"the run time of {name} ({engine}) is lost in the noise of starting")
            by_program[name] = max(seconds, RESOLUTION)

    columns = list(map(with_mean, (idle[NATIVE], times[NATIVE], times[LUAJIT], times[C])))
    over_luajit, of_c = ratios(times, LUAJIT, NATIVE), ratios(times, NATIVE, C)
    limit_cost = ratios(times, LIMITED, NATIVE)
    report.heading(
        title,
        f"Best of {bench.repeats}. Compile time is SASL's whole process at size 1. Each engine's "
        f"time at size 1 is\nsubtracted from its run time. C is built by `{' '.join(C_COMPILER)}`.")
    report.table(
        ["Program", "Compile", NATIVE, LUAJIT, C, "Speed vs LuaJIT", "Time vs C", "Step limit"],
        [[name, *(report.milliseconds(column[name]) for column in columns),
          report.ratio(over_luajit[name]), report.ratio(of_c[name]),
          report.overhead(limit_cost[name])] for name in of_c])
    report.targets(
        ("Geometric mean at least 2x LuaJIT",
         report.ratio(over_luajit[MEAN]), over_luajit[MEAN] >= 2),
        ("Geometric mean within 1.25x of C", report.ratio(of_c[MEAN]), of_c[MEAN] <= 1.25))
    return times


def run(bench: Bench) -> None:
    times = measure(bench, "Native code", PROGRAMS)
    bench.charted |= {engine: times[engine] for engine in (NATIVE, LUAJIT, C)}

"""The compiler's speed beside Lua's, and how its cost grows with the script."""

from collections.abc import Callable
from pathlib import Path

from harness import report, sources
from harness.bench import Bench, scratch
from harness.hosts import build_host
from harness.process import Command, peak_megabytes, race

SASL, LUA = "`sasl check`", "`luac5.4 -p`"

# What grows, its generator and the smaller of the two counts.
DIMENSIONS: list[tuple[str, Callable[[int], str], int]] = [
    ("source lines", sources.many_lines, 20_000),
    ("functions", sources.many_functions, 5000),
    ("globals", sources.many_globals, 5000),
    ("locals", sources.many_locals, 5000),
    ("switch cases", sources.many_cases, 5000),
    ("list data", sources.much_data, 50_000),
]


def write(name: str, source: str) -> Path:
    path = scratch(name.replace(" ", "_"))
    path.write_text(source, encoding="utf-8")
    return path


def throughput(bench: Bench) -> None:
    lines = 5000 if bench.quick else 100_000
    script = write("large.sasl", sources.program(sources.SASL_UNIT, lines))
    twin = write("large.lua", sources.program(sources.LUA_UNIT, lines))
    commands: dict[str, Command] = {
        SASL: [bench.sasl, "check", script],
        "A host that adds an operator": [build_host("extended"), script],
        LUA: ["luac5.4", "-p", twin]}
    times = race(commands, bench.repeats)
    report.heading("Compile speed", f"A generated program of {lines:,} lines, from source to "
                   f"verified opcodes. Whole process, best of {bench.repeats}.")
    report.table(
        ["Command", "Time", "Lines per second", "Peak resident"],
        [[name, report.milliseconds(times[name]), f"{lines / times[name]:,.0f}",
          report.megabytes(peak_megabytes(command))] for name, command in commands.items()])
    speed = times[LUA] / times[SASL]
    report.targets((f"At least 0.45x the lines per second of {LUA}", report.ratio(speed),
                    speed >= 0.45))


def net_costs(bench: Bench, scripts: list[Path]) -> list[tuple[float, float]]:
    """Each script's seconds and megabytes beyond an empty one's, which would flatter a ratio."""
    commands = {path.name: [bench.sasl, "check", str(path)]
                for path in (write("empty.sasl", ""), *scripts)}
    empty_time, *times = race(commands, bench.repeats).values()
    empty_memory, *peaks = map(peak_megabytes, commands.values())
    return [(max(seconds - empty_time, 1e-4), max(peak - empty_memory, 0.1))
            for seconds, peak in zip(times, peaks)]


def scaling(bench: Bench) -> None:
    rows = []
    time_growth, memory_growth = [], []
    for name, generate, full_count in DIMENSIONS:
        count = full_count // 10 if bench.quick else full_count
        scripts = [write(f"{name} {size}.sasl", generate(size)) for size in (count, 10 * count)]
        (small_time, small_memory), (large_time, large_memory) = net_costs(bench, scripts)
        time_growth.append((large_time / small_time, name))
        memory_growth.append((large_memory / small_memory, name))
        rows.append([name, f"{count:,}",
                     report.milliseconds(small_time), report.milliseconds(large_time),
                     report.ratio(large_time / small_time),
                     report.megabytes(small_memory), report.megabytes(large_memory),
                     report.ratio(large_memory / small_memory)])
    report.heading("Compile scaling", f"{SASL} on a script, and on one with ten times the count. "
                   f"Best of {bench.repeats}, less the cost of an\nempty script.")
    report.table(["What grows", "Count", "Time", "At 10x", "Ratio", "Memory", "At 10x", "Ratio"],
                 rows)
    worst = {"time": max(time_growth), "memory": max(memory_growth)}
    report.targets(*((f"At most 12x the {cost}", f"{report.ratio(growth)} ({name})", growth <= 12)
                     for cost, (growth, name) in worst.items()))


def run(bench: Bench) -> None:
    throughput(bench)
    scaling(bench)

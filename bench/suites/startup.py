"""The time and memory of a whole process that adds two numbers."""

from harness import report
from harness.bench import Bench
from harness.process import peak_megabytes, race

SASL, LUA = "`sasl -e '55 + 38'`", "`lua5.4 -e 'print(55+38)'`"


def run(bench: Bench) -> None:
    commands = {SASL: [bench.sasl, "-e", "55 + 38"], LUA: ["lua5.4", "-e", "print(55+38)"]}
    repeats = 20 if bench.quick else 500
    times = race(commands, repeats)
    memory = {name: max(peak_megabytes(command) for _ in range(bench.repeats))
              for name, command in commands.items()}
    report.heading("Start-up", f"Whole process, best of {repeats}.")
    report.table(
        ["Command", "Time", "Peak resident"],
        [[name, report.milliseconds(times[name]), report.megabytes(memory[name])]
         for name in commands])
    of_lua = times[SASL] / times[LUA]
    report.targets(
        ("Within 1.5x of Lua 5.4", report.ratio(of_lua), of_lua <= 1.5),
        ("Under 6 MB resident", report.megabytes(memory[SASL]), memory[SASL] < 6))

"""`sasl map` beside mawk and Miller, adding a column to a table of orders."""

import math
import random
import resource
import shutil
from pathlib import Path

from harness import process, report
from harness.bench import Bench, scratch

SASL, ONE_THREAD = "`sasl map`", "`sasl map --threads 1`"


def write_orders(rows: int) -> Path:
    path = scratch(f"orders-{rows}.csv")
    if not path.exists():
        chance = random.Random(1)
        items = ["bolt", "hex nut", "washer", "wing screw", "bracket"]
        lines = (f"{row},{chance.choice(items)},{chance.randrange(1, 50_000) / 100:.2f},"
                 f"{chance.randrange(1, 100)}\n" for row in range(rows))
        path.write_text("id,item,price,quantity\n" + "".join(lines), encoding="ascii")
    return path


def require_agreement(name: str, output: str, expected: str) -> None:
    """Each spells a double in its own way, so the new cells are compared as numbers."""
    lines, wanted = output.splitlines(), expected.splitlines()
    if len(lines) != len(wanted) or lines[0] != wanted[0]:
        raise process.Failure(f"{name} wrote another header or number of rows")
    for line, other in zip(lines[1:], wanted[1:]):
        cells, _, result = line.rpartition(",")
        other_cells, _, other_result = other.rpartition(",")
        if cells != other_cells or not math.isclose(float(result), float(other_result),
                                                    rel_tol=1e-14):
            raise process.Failure(f"{name} wrote {line!r}, but SASL wrote {other!r}")


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(bench: Bench) -> None:
    rows = 20_000 if bench.quick else 1_000_000
    orders = write_orders(rows)
    sasl: process.Command = [bench.sasl, "map", "-e", "price * quantity", orders]
    peers: dict[str, process.Command] = {
        # Its default of six digits would lose pence.
        "mawk": ["mawk", "-F,", "-v", "OFS=,", "-v", "OFMT=%.15g",
                 'NR == 1 { print $0, "result"; next } { print $0, $3 * $4 }', orders],
        "Miller": ["mlr", "--csv", "put", "$result = $price * $quantity", orders]}
    present = {name: command for name, command in peers.items() if shutil.which(command[0])}
    commands = {SASL: sasl, ONE_THREAD: [*sasl, "--threads", "1"], **present}

    elapsed, used = dict.fromkeys(commands, math.inf), dict.fromkeys(commands, math.inf)
    expected = process.run(sasl).output
    for repeat in range(bench.repeats):
        for name, command in commands.items():
            before = processor_seconds()
            result = process.run(command)
            used[name] = min(used[name], processor_seconds() - before)
            elapsed[name] = min(elapsed[name], result.seconds)
            if repeat == 0:
                require_agreement(name, result.output, expected)
    memory = {name: process.peak_megabytes(command) for name, command in commands.items()}

    report.heading("CSV", f"`price * quantity` over {rows:,} rows. Whole process, best of"
                          f" {bench.repeats}.")
    report.table(["Command", "Elapsed", "Processor time", "Peak resident"],
                 [[name, report.milliseconds(elapsed[name]), report.milliseconds(used[name]),
                   report.megabytes(memory[name])] for name in commands])
    targets = [("Under 200 MB resident", report.megabytes(memory[SASL]), memory[SASL] < 200)]
    for how, times, ours in ("elapsed", elapsed, SASL), ("processor time", used, ONE_THREAD):
        if present:
            gain = min(times[name] for name in present) / times[ours]
            targets.append((f"2x the faster peer: {ours}, {how}", report.ratio(gain), gain >= 2))
    report.targets(*targets)
    for name in peers.keys() - present.keys():
        print(f"{name} is absent, so it was not measured.\n")

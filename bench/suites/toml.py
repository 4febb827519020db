"""SASL's TOML reader beside toml++."""

from harness import process, report
from harness.bench import Bench
from harness.hosts import build_host


def run(bench: Bench) -> None:
    table = process.run([build_host("toml")]).output
    report.heading("TOML", "Reading a document and freeing the result, the best of many runs.")
    print(table)

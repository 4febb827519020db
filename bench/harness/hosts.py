"""Builds the programs in bench/host, which an ordinary build leaves out."""

from pathlib import Path

from harness.bench import ROOT
from harness.process import run


def build_host(name: str) -> Path:
    run(["cmake", "--build", ROOT / "build", "--target", f"bench-{name}"])
    return ROOT / f"build/bin/bench-{name}"

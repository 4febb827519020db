"""The settings of one run, which every suite receives."""

from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

Times = dict[str, dict[str, float]]  # seconds, by engine and then by program


def scratch(name: str) -> Path:
    """The path for a generated file."""
    directory = ROOT / "build/bench"
    directory.mkdir(parents=True, exist_ok=True)
    return directory / name


@dataclass
class Bench:
    sasl: str
    quick: bool
    charted: Times = field(default_factory=dict)

    @property
    def repeats(self) -> int:
        return 1 if self.quick else 5

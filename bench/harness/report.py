"""Prints headings, tables and targets as Markdown."""

from collections.abc import Iterable, Sequence


def heading(title: str, explanation: str) -> None:
    print(f"## {title}\n\n{explanation}\n")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is set to the left and the others to the right."""
    lines = [header, *rows]
    widths = [max(4, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    for line in lines:
        cells = [line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]
        print(f"| {' | '.join(cells)} |")
    print()


def targets(*rows: tuple[str, str, bool]) -> None:
    """Each row is the target, the measured figure and whether that meets it."""
    table(["Target", "Measured", "Result"],
          [[target, figure, "met" if met else "**missed**"] for target, figure, met in rows])


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1}f} ms"


def megabytes(amount: float) -> str:
    return f"{amount:,.1f} MB"


def ratio(value: float) -> str:
    return f"{value:.2f}x"


def overhead(value: float) -> str:
    """A ratio near one, as the percentage that it adds."""
    return f"{value - 1:+z.1%}"

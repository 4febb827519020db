"""Keeps pages true to the code and the programs that they quote.

    ```cpp FILE      is a run of lines from FILE, which is named from the page;
                     so are c, hlsl and diff blocks
    ```console       each `$ command` prints just what follows it, with programs from PATH
    ```console llvm  the same, if SASL has its LLVM back end
"""

import argparse
import difflib
import re
import subprocess
import sys
import textwrap
from pathlib import Path

BLOCK = re.compile(r"^```(cpp|c|hlsl|diff|console)(?: (\S+))?\n(.*?)^```$",
                   re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^):#]+)(?:#[^)]*)?\)")


def is_excerpt(block: str, file: Path) -> bool:
    lines = file.read_text().splitlines(keepends=True)
    length = block.count("\n")
    runs = ("".join(lines[first:first + length]) for first in range(len(lines)))
    return any(block in (run, textwrap.dedent(run)) for run in runs)


def transcript_of(block: str, directory: Path) -> str:
    transcript = ""
    for line in block.splitlines():
        if line.startswith("$ "):
            run = subprocess.run(line[2:], shell=True, cwd=directory, text=True, timeout=60,
                                 stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT)
            transcript += f"{line}\n{run.stdout}"
    return transcript


def problems_in(page: Path, has_llvm: bool, updates: bool) -> list[str]:
    problems = []

    def with_real_output(found: re.Match[str]) -> str:
        language, detail, block = found.groups()
        if language != "console":
            if not detail or not is_excerpt(block, page.parent / detail):
                problems.append(f"{page}: this is not from {detail or 'any file'}:\n{block}")
        elif has_llvm or detail != "llvm":
            return found[0].replace(block, transcript_of(block, page.parent))
        return found[0]

    text = page.read_text()
    real = BLOCK.sub(with_real_output, text)
    if updates:
        page.write_text(real)
    elif real != text:
        problems.append("".join(difflib.unified_diff(
            text.splitlines(True), real.splitlines(True), str(page), "the real output")))
    return problems + [f"{page}: there is no {link}" for link in LINK.findall(BLOCK.sub("", text))
                       if not (page.parent / link).exists()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="write the real output in the pages")
    parser.add_argument("--without-llvm", action="store_true")
    parser.add_argument("pages", nargs="+", type=Path)
    options = parser.parse_args()
    problems = [problem for page in options.pages
                for problem in problems_in(page, not options.without_llvm, options.update)]
    print("\n".join(problems) or f"{len(options.pages)} pages are true")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())

"""Keeps pages true to the code and the programs that they quote.

The words after a block's fence say how it is checked, and a block that none of these fit fails:

    ```LANGUAGE FILE       is a run of lines from FILE, which is named from the page, and which
                           another test builds or runs
    ```hlsl                is a script that states its results, as test/support/scripts.hpp says
    ```sh                  each command succeeds
    ```console             each `$ command` prints just what follows it, but `$ cat FILE` makes
                           the file if there is none
    ```console prompt      the same, for one command whose prompts are answered as shown
    ```LANGUAGE save: FILE is saved as FILE, which a later command must name
    ```LANGUAGE not run: REASON

`sh llvm` and `console llvm` are skipped if SASL has no LLVM back end. A page's commands share a
folder, which starts with a copy of examples/, and they find their programs on PATH.
"""

import argparse
import difflib
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^ *(```+|~~~+)(\S*) *([^\n]*)\n(.*?)^ *\1$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^):#]+)(?:#[^)]*)?\)")
PROMPT = re.compile(r"^(?:sasl| \.\.\.):\d+> (.*)", re.MULTILINE)
PATIENCE = 300  # seconds


def is_excerpt(block: str, file: Path) -> bool:
    lines = file.read_text().splitlines(keepends=True) if file.is_file() else []
    length = block.count("\n")
    runs = ("".join(lines[first:first + length]) for first in range(len(lines)))
    return any(block in (run, textwrap.dedent(run)) for run in runs)


def read_until_prompt(terminal: int) -> str:
    shown = ""
    while not ((found := PROMPT.match(shown.rpartition("\n")[2])) and not found[1]):
        if not select.select([terminal], [], [], PATIENCE)[0]:
            raise TimeoutError(f"there is no prompt after:\n{shown}")
        shown += os.read(terminal, 4096).decode().replace("\r", "")
    return shown


class Page:
    def __init__(self, path: Path, folder: Path, has_llvm: bool) -> None:
        self.path = path
        self.folder = folder
        self.has_llvm = has_llvm
        self.text = path.read_text()
        self.has_scripts = False
        self.problems: list[str] = []
        shutil.copytree(ROOT / "examples", folder / "examples")

    def check(self, updates: bool) -> list[str]:
        real = BLOCK.sub(self.with_real_output, self.text)
        if updates:
            self.path.write_text(real)
        elif real != self.text:
            self.problems.append("".join(difflib.unified_diff(
                self.text.splitlines(True), real.splitlines(True), "shown", "the real output")))
        if self.has_scripts:
            self.require_success("sasl-run-scripts", str(self.path.resolve()))
        self.problems += [f"there is no {link}" for link in LINK.findall(BLOCK.sub("", self.text))
                          if not (self.path.parent / link).exists()]
        return [f"{self.path}: {problem}" for problem in self.problems]

    def with_real_output(self, found: re.Match[str]) -> str:
        _, language, how, block = found.groups()
        if re.match(r"not run: \w", how) or (how == "llvm" and not self.has_llvm):
            return found[0]
        if language == "console":
            real = self.conversation_of(block) if how == "prompt" else self.transcript_of(block)
            return found[0].replace(block, real)
        if how.startswith("save: "):
            self.save(how.removeprefix("save: "), block, found.end())
        elif language == "sh" and how in ("", "llvm"):
            self.require_success("bash", "-e", "-o", "pipefail", "-c", block)
        elif found[0].startswith("```hlsl\n"):
            self.has_scripts = True
        elif not how:
            self.problems.append(f"nothing checks this; see {Path(__file__).name}:\n{found[0]}")
        elif not is_excerpt(block, self.path.parent / how):
            self.problems.append(f"this is not from {how}:\n{block}")
        return found[0]

    def save(self, name: str, block: str, end: int) -> None:
        (self.folder / name).write_text(block)
        if not any(later[2] in ("sh", "console") and "not run" not in later[3] and name in later[4]
                   for later in BLOCK.finditer(self.text, end)):
            self.problems.append(f"no command uses {name}")

    def run(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(words, cwd=self.folder, text=True, timeout=PATIENCE,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)

    def require_success(self, *words: str) -> None:
        if (result := self.run(*words)).returncode != 0:
            self.problems.append(f"this fails:\n{words[-1]}\n{result.stdout}")

    def transcript_of(self, block: str) -> str:
        transcript = ""
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            if (cat := re.fullmatch(r"cat (\S+)", command)) and not (self.folder / cat[1]).exists():
                (self.folder / cat[1]).write_text(shown)
            transcript += f"$ {command}\n{self.run('sh', '-c', command).stdout}"
        return transcript

    def conversation_of(self, block: str) -> str:
        command = block.splitlines()[0]
        terminal, end = pty.openpty()
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TERM": "dumb"}
        with subprocess.Popen(command.split()[1:], cwd=self.folder, env=environment, stdin=end,
                              stdout=end, stderr=end) as process:
            os.close(end)
            try:
                transcript = f"{command}\n{read_until_prompt(terminal)}"
                for typed in PROMPT.findall(block):
                    os.write(terminal, f"{typed}\n".encode())
                    transcript += read_until_prompt(terminal)
            finally:
                process.kill()
                os.close(terminal)
        return transcript[:transcript.rindex("\n") + 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--update", action="store_true", help="write the real output in the pages")
    parser.add_argument("--without-llvm", action="store_true")
    parser.add_argument("pages", nargs="+", type=Path)
    options = parser.parse_args()
    problems = []
    for path in options.pages:
        with tempfile.TemporaryDirectory() as folder:
            problems += Page(path, Path(folder), not options.without_llvm).check(options.update)
    print("\n".join(problems) or f"{len(options.pages)} pages are true")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())

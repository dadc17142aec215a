"""Runs the `csolve` commands of the README in the present folder, with the `csolve` on the PATH.

They are those of its `console` blocks, where each shown line of output must appear, and those
quoted in its text and tables. Only the standard library is used, so any Python can run this.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

README = Path(__file__).parent.parent / "README.md"


def examples(page: str) -> Iterator[tuple[str, list[str]]]:
    """Each command, with the lines that it must print."""
    for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL):
        for example in re.split(r"(?m)^\$ ", block)[1:]:
            command, *shown = example.splitlines()
            yield command, [line for line in shown if line != "..."]
    for command in re.findall(r"`(csolve [^`]+)`", page):
        yield command, []


def check(command: str, shown: list[str]) -> None:
    print(f"$ {command}", flush=True)
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True, check=False)
    is_shown_no = done.returncode == 1 and shown  # A proved "no" exits 1.
    if done.returncode and not is_shown_no:
        sys.exit(f"{done.stdout}It ended with exit code {done.returncode}.")
    for line in shown:
        if line not in done.stdout.splitlines():
            sys.exit(f"{done.stdout}It did not print: {line}")


def main() -> None:
    page = README.read_text("utf-8")
    for name, text in re.findall(r"<!-- file: (\S+) -->\n```text\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(text, "utf-8")
    found = list(examples(page))
    if not found:
        sys.exit("The README has no commands.")
    for command, shown in found:
        check(command, shown)


if __name__ == "__main__":
    main()

"""Life backwards where that is hard: closest ancestors, and exact ones several generations back."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measure import CSOLVE, Sample, require, sample, verified
from benchmarks.suite import HERE, Row, generated, total

PHOTO = HERE.parent / "docs" / "lighthouse.png"
SECONDS = 15
WARM_UP = 5  # generations, as in Kaggle's Reverse Game of Life
WORDS = (
    ("HI", 4, "O.O.OOO|O.O..O.|OOO..O.|O.O..O.|O.O.OOO"),
    ("LIFE", 3, "O...OOO.OOO.OOO|O....O..O...O..|O....O..OO..OO.|O....O..O...O..|OOO.OOO.O...OOO"),
    ("SAT", 3, "OOO.OOO.OOO|O...O.O..O.|OOO.OOO..O.|..O.O.O..O.|OOO.O.O..O."),
    ("OK", 4, "OOO.O.O|O.O.O.O|O.O.OO.|O.O.O.O|OOO.O.O"),
)


def _stepped(name: str, side: int, steps: int, *source: object) -> Path:
    """A torus as a plain grid, which is all that the baseline reads."""
    words = "--edge", "torus", "--steps", steps, "--json"
    live = json.loads(sample([CSOLVE, "life", "run", *source, *words]).output)["cells"]
    cells = {(row % side, column % side) for row, column in live}
    rows = ("".join(".O"[(row, column) in cells] for column in range(side)) for row in range(side))
    path = Path(name)
    path.write_text("\n".join(rows) + "\n")
    return path


def _targets() -> Iterator[tuple[str, Path, int]]:
    for back in range(1, 6):
        soup = generated("soup.rle", "life", "--size", 25, "--density", 0.4, "--seed", back)
        yield f"a 25x25 soup, {back} back", _stepped("aged.cells", 25, WARM_UP + back, soup), back
    yield "a dithered 40x40 photo", _stepped("photo.cells", 40, 0, PHOTO, "--width", 40), 1
    noise = generated("noise.rle", "life", "--size", 40, "--seed", 1)
    yield "40x40 noise", _stepped("noise.cells", 40, 0, noise), 1


def _closest(target: Path, seconds: int, *words: object) -> tuple[Sample, dict[str, Any]]:
    command = [CSOLVE, "life", "parent", target, "--closest", "--timeout", seconds, "--quiet"]
    run = sample([*command, *words, "--json"], cap=2 * seconds)
    return run, verified(target, run)


def closest() -> Iterator[Row]:
    """The ratio is that of the wrong cells."""
    if not (compiler := shutil.which("cc")):
        print("No C compiler, so the closest ancestors are left out.", file=sys.stderr)
        return
    source = HERE / "baselines" / "life_anneal.c"
    subprocess.run([compiler, "-O3", "-march=native", "-o", "anneal", source, "-lm"], check=True)
    runs = []
    our_total = 0
    their_total = 0
    for name, target, back in _targets():
        ours, answer = _closest(target, SECONDS, "--edge", "torus", "--generations", back)
        theirs = sample(["./anneal", back, SECONDS], stdin=target)
        wrong = int(theirs.output.split()[0])
        runs.append((ours, theirs))
        our_total += answer["wrong"]
        their_total += wrong
        yield _row_of_wrong_cells(name, ours, answer["wrong"], theirs, wrong)
    ours, theirs = map(total, zip(*runs, strict=True))
    yield _row_of_wrong_cells("all of those", ours, our_total, theirs, their_total)


def _row_of_wrong_cells(name: str, ours: Sample, wrong: int, theirs: Sample, other: int) -> Row:
    ratio = wrong / max(1, other)
    return Row(f"{name}: {wrong} wrong", ours, f"life_anneal.c: {other} wrong", theirs, ratio)


def photo() -> Iterator[Row]:
    """Four times the area gets four times the time. The ratio is that of the shares left wrong."""
    large, large_answer = _closest(PHOTO, 4 * SECONDS, "--width", 200)
    small, small_answer = _closest(PHOTO, SECONDS, "--width", 100)
    large_share = large_answer["wrong"] / 200**2
    small_share = small_answer["wrong"] / 100**2
    against = f"100x100: {small_share:.1%} wrong, {small.megabytes:.0f} MB"
    work = f"a dithered 200x200 photo: {large_share:.1%} wrong"
    yield Row(work, large, against, small, large_share / small_share)


def margins() -> Iterator[Row]:
    for word, back, cells in WORDS:
        target = Path("word.cells")
        target.write_text(cells.replace("|", "\n") + "\n")
        command = [CSOLVE, "life", "parent", target, "--generations", back, "--json"]
        ours = sample(command)
        verified(target, ours, status="solved")
        # One that takes longer than the default cannot be the one to beat.
        runs = {
            margin: sample([*command, "--margin", margin], ours.seconds) for margin in (2, 3, 4)
        }
        found = [margin for margin, run in runs.items() if run.capped or '"solved"' in run.output]
        require(found, f"{word} has no ancestor in those margins")
        best = min(found, key=lambda margin: runs[margin].seconds)
        yield Row(f"the word {word}, {back} back", ours, f"`--margin {best}`", runs[best])

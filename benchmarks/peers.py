"""Benchmarks against other people's programs and files. A row appears if its path is given."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import csolve
from benchmarks.measure import CSOLVE, Sample, fastest, in_turns, require, sample, verified
from benchmarks.suite import HERE, REFUTED, Row, searched, total

PATHS = {
    "jimslide": "JimSlide's js2",
    "lls": "Logic Life Search's script, with cadical in its folder of solvers",
    "korf": "Korf's first 50 fifteen puzzles, one a line",
    "rush": "Rush Hour boards, one a line",
}
Paths = Mapping[str, Path]
_BATCH = [CSOLVE, "klotski", "--batch", "--engine", "search", "--jobs", 1, "--json"]


def _for_jimslide(board: Path, threads: int) -> Path:
    puzzle = csolve.load_klotski(board)
    lines = [f"xsize: {puzzle.columns}", f"ysize: {puzzle.rows}"]
    lines += [f"wall: ({x},{y})" for y, x in puzzle.walls]
    for number, kind in enumerate(puzzle.kinds, 1):
        top, left = min(kind.shape)
        cells = " ".join(f"({x - left},{y - top})" for y, x in sorted(kind.shape))
        lines.append(f"piece: {number} {cells}")
        for key, pieces in (("put", puzzle.pieces), ("win", puzzle.goal)):
            corners = [min(pieces[name]) for name in kind.names if name in pieces]
            lines += [f"{key}: {number} ({x},{y})" for y, x in corners]
    lines += [f"numthreads: {threads}", "bigmem: 1000000000", "smallmem: 10000000", ""]
    path = Path(f"jimslide-{threads}.txt")
    path.write_text("\n".join(lines))
    return path


def climb(paths: Paths) -> Iterator[Row]:
    if "jimslide" not in paths:
        return
    board = HERE / "boards" / "climb-12.txt"
    ways = {
        "JimSlide, one thread": [paths["jimslide"], _for_jimslide(board, 1)],
        "JimSlide, two threads": [paths["jimslide"], _for_jimslide(board, 2)],
    }
    against = fastest(ways)
    question = [CSOLVE, "klotski", board, "--metric", "move", "--json"]
    search, default, theirs = in_turns(
        [*question, "--engine", "search"], question, ways[against], rounds=3
    )
    require("found win" in theirs.output, "JimSlide found no plan")
    length = int(re.findall(r"level: (\d+)", theirs.output)[-1])
    for name, ours in (("`--engine search`", search), ("the default command", default)):
        verified(board, ours, length=length, optimal=True)
        yield Row(f"Climb 12 in moves, {name}", ours, against, theirs)


def _lengths(batch: Sample) -> list[int]:
    return [json.loads(line)["length"] for line in batch.output.splitlines()]


def korf(paths: Paths) -> Iterator[Row]:
    if "korf" not in paths:
        return
    subprocess.run(["cc", "-O2", "-o", "ida", HERE / "baselines" / "fifteen_ida.c"], check=True)
    ours = sample([*_BATCH, paths["korf"], "--goal", "gap-first"])
    theirs = sample(["./ida"], cap=600, stdin=paths["korf"])
    require(_lengths(ours) == list(map(int, theirs.output.split())), "the optima differ")
    yield Row("Korf's fifteen puzzles 1 to 50", ours, "fifteen_ida.c", theirs)


def rush(paths: Paths) -> Iterator[Row]:
    if "rush" not in paths:
        return
    boards = paths["rush"].read_text().splitlines()
    Path("tenth.txt").write_text("\n".join(boards[::10]))
    every = sample([*_BATCH, paths["rush"]])
    tenth = sample([*_BATCH, "tenth.txt"])
    require(_lengths(every)[::10] == _lengths(tenth), "the optima differ")
    yield Row(f"{len(boards):,} Rush Hour boards, `--batch`", every, "every tenth board", tenth)


def lls(paths: Paths) -> Iterator[Row]:
    """Its box must hold generation P too, so on a ship it has the slightly smaller question."""
    if "lls" not in paths:
        return
    ours = []
    theirs = []
    for case in REFUTED:
        rows, columns, period, down, right = case
        words = ["-b", columns, rows, "-s", f"p{period}", f"x{right}", f"y{down}", "-p"]
        if not (down or right):  # An oscillator must not repeat after a half or a third.
            words += ["-c", 0, period // (2 if period % 2 == 0 else 3)]
        ours.append(searched(case, "none_within_bound"))
        theirs.append(sample([sys.executable, paths["lls"], *words, "-S", "cadical", "-v", 1]))
        require("Unsatisfiable" in theirs[-1].output, "LLS disagrees")
    work = f"refuting {len(REFUTED)} Life searches"
    yield Row(work, total(ours), "LLS on CaDiCaL", total(theirs))

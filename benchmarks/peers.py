"""Benchmarks against other people's programs and files. A row appears if its path is given."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import csolve
from benchmarks.measure import CSOLVE, in_turns, require, sample, verified
from benchmarks.suite import (
    HERE,
    REFUTED,
    SEEDS,
    Row,
    aged_soup,
    long_count,
    on_those_solved,
    parent_of,
    planted_suite,
    searched,
    tiled,
    total,
)

PATHS = {
    "release": "the csolve command of release a4c3628",
    "jimslide": "JimSlide's js2",
    "lls": "Logic Life Search's script, with cadical in its folder of solvers",
    "korf": "Korf's first 50 fifteen puzzles, one a line",
    "rush": "Rush Hour boards, one a line",
}
Paths = Mapping[str, Path]
_RUSH_LOOP = """
import csolve, sys
for line in open(sys.argv[1]).readlines()[::10]:
    print(csolve.solve_klotski(csolve.parse_klotski(line), csolve.Settings(engine="search")).length)
"""


def _for_jimslide(board: Path) -> Path:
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
    lines += ["numthreads: 1", "bigmem: 1000000000", "smallmem: 10000000", ""]
    (path := Path("jimslide.txt")).write_text("\n".join(lines))
    return path


def climb(paths: Paths) -> Iterator[Row]:
    board = HERE / "boards" / "climb-12.txt"
    question = ["klotski", board, "--metric", "move", "--json"]
    search = [*question, "--engine", "search", "--jobs", 1]
    if release := paths.get("release"):
        for name, words in (("`--engine search`", search), ("the default command", question)):
            ours, theirs = in_turns([CSOLVE, *words], [release, *words], rounds=3)
            verified(board, ours, length=verified(board, theirs)["length"], optimal=True)
            yield Row(f"Climb 12 in moves, {name}", ours, "release a4c3628", theirs)
    if jimslide := paths.get("jimslide"):
        ours, theirs = in_turns([CSOLVE, *search], [jimslide, _for_jimslide(board)], rounds=3)
        levels = re.findall(r"level: (\d+)", theirs.output)
        require("found win" in theirs.output, "JimSlide found no plan")
        verified(board, ours, length=int(levels[-1]), optimal=True)
        yield Row("Climb 12 in moves, `--engine search`", ours, "JimSlide, one thread", theirs)


def batches(paths: Paths) -> Iterator[Row]:
    batch = [CSOLVE, "klotski", "--batch", "--engine", "search", "--jobs", 1, "--json"]

    def lengths(output: str) -> list[str]:
        return [str(json.loads(line)["length"]) for line in output.splitlines()]

    if korf := paths.get("korf"):
        subprocess.run(["cc", "-O2", "-o", "ida", HERE / "baselines" / "fifteen_ida.c"], check=True)
        ours, theirs = sample([*batch, korf, "--goal", "gap-first"]), sample(["./ida"], 600, korf)
        require(lengths(ours.output) == theirs.output.split(), "the optima differ")
        yield Row("Korf's fifteen puzzles 1 to 50", ours, "fifteen_ida.c", theirs)
    if (rush := paths.get("rush")) and (release := paths.get("release")):
        ours = sample([*batch, rush])
        theirs = sample([release.with_name("python"), "-c", _RUSH_LOOP, rush], 600)
        require(lengths(ours.output)[::10] == theirs.output.split(), "the optima differ")
        theirs = theirs._replace(seconds=10 * theirs.seconds)
        yield Row(
            "1,000 Rush Hour boards",
            ours,
            "release a4c3628, on every tenth board, times 10",
            theirs,
        )


def tilings(paths: Paths) -> Iterator[Row]:
    if release := paths.get("release"):
        board = long_count()
        count = ["tiles", board, "--count", "--engine", "search", "--jobs", 1, "--json"]
        ours, theirs = in_turns([CSOLVE, *count], [release, *count], rounds=1)
        verified(board, ours, count=verified(board, theirs)["count"])
        yield Row("counting a framed 6x7 with 5 colours, one job", ours, "release a4c3628", theirs)
        pairs = [(tiled(board), tiled(board, program=release)) for board in planted_suite()]
        new, old = map(list, zip(*pairs, strict=True))
        yield on_those_solved("planted boards, the default command", new, "release a4c3628", old)
        by_sat = [n for n, run in enumerate(old) if '"engine": "sat"' in run.output]
        ours, theirs = (total([runs[n] for n in by_sat]) for runs in (new, old))
        yield Row(f"the {len(by_sat)} of those that SAT answers", ours, "release a4c3628", theirs)


def parents(paths: Paths) -> Iterator[Row]:
    if release := paths.get("release"):
        targets = (aged_soup(100, seed) for seed in SEEDS)
        pairs = [(parent_of(target), parent_of(target, release)) for target in targets]
        ours, theirs = map(total, zip(*pairs, strict=True))
        yield Row("parents of three 100x100 soups of age 20", ours, "release a4c3628", theirs)


def lls(paths: Paths) -> Iterator[Row]:
    """Its box must hold generation P too, so on a ship it has the slightly smaller question."""
    if script := paths.get("lls"):
        ours, theirs = [], []
        for case in REFUTED:
            rows, columns, period, down, right = case
            words = ["-b", columns, rows, "-s", f"p{period}", f"x{right}", f"y{down}", "-p"]
            words += (
                []
                if down or right
                else ["-c", 0, period // min(n for n in (2, 3) if period % n == 0)]
            )
            ours.append(searched(case, "none_within_bound"))
            theirs.append(sample([sys.executable, script, *words, "-S", "cadical", "-v", 1]))
            require("Unsatisfiable" in theirs[-1].output, "LLS disagrees")
        yield Row(
            f"refuting {len(REFUTED)} Life searches", total(ours), "LLS on CaDiCaL", total(theirs)
        )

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
    "cpmpy": "a Python that has CPMpy and python-sat",
    "jimslide": "JimSlide's js2",
    "qfind": "the qfind program",
    "barrister": "a script that runs Barrister on its minimal.toml",
    "fogleman": "a program round Fogleman's C++ solver: it reads boards, and prints their optima",
    "lls": "Logic Life Search's script, with cadical in its folder of solvers",
    "forward": "a script that writes the plain depth-first formula of a challenge file and a bound",
    "korf": "Korf's first 50 fifteen puzzles, one a line",
    "rush": "Rush Hour boards, one a line",
}
_ANY_WITH_B3 = "pB345678/S012345678"
# Each is the box, the period and the shift, and then one option with its value.
CONDITIONS = {
    "in a range of rules": (
        ((5, 5, 2, 1, 0), "rule", "pB3/S23"),
        ((8, 8, 3, 2, 0), "rule", _ANY_WITH_B3),
        ((6, 6, 5, 2, 1), "rule", "pB2-a345678/S012345678"),
        ((5, 5, 5, 1, 1), "rule", "pB3/S23"),
    ),
    "in stripes": (
        ((8, 8, 2, 0, 0), "background", "stripes"),
        ((6, 7, 3, 0, 0), "background", "stripes"),
        ((6, 8, 5, 0, 0), "background", "stripes"),
        ((7, 7, 5, 0, 0), "background", "stripes"),
    ),
    "with a limit on change": (
        ((8, 8, 3, 0, 0), "max-change", 3),
        ((6, 7, 3, 0, 0), "max-change", 6),
        ((6, 6, 4, 0, 0), "max-growth", 2),
        ((7, 7, 3, 0, 0), "max-decay", 0),
    ),
}
Paths = Mapping[str, Path]
_DEFAULT_BATCH = [CSOLVE, "klotski", "--batch", "--json"]
_BATCH = [*_DEFAULT_BATCH, "--engine", "search", "--jobs", 1]
_LONGEST_RUN = 1_200  # seconds
# Each is a box, a period, and whether a ship lies in it.


def _for_jimslide(board: Path, threads: int, memory: int = 10**9) -> Path:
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
    lines += [f"numthreads: {threads}", f"bigmem: {memory}", "smallmem: 10000000", ""]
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


def climb_15(paths: Paths) -> Iterator[Row]:
    """Each side runs once, and needs several GB of disk."""
    if "jimslide" not in paths:
        return
    board = HERE / "boards" / "climb-15.txt"
    question = [CSOLVE, "klotski", board, "--metric", "move", "--memory", "2G", "--json"]
    ours = sample(question, _LONGEST_RUN)
    one_core = sample([*question, "--jobs", 1], _LONGEST_RUN)
    for run in (ours, one_core):
        verified(board, run, length=104, optimal=True)
    work = "Climb 15 in moves, `--memory 2G`"
    yield Row(work, ours, "`--jobs 1`", one_core)
    theirs = sample([paths["jimslide"], _for_jimslide(board, 2, 2**31)], _LONGEST_RUN)
    level = re.findall(r"level: (\d+)", theirs.output)[-1]
    require(theirs.capped or level == "104", "JimSlide disagrees")
    end = f", stopped at {level} moves" if theirs.capped else ""
    yield Row(work, ours, f"JimSlide, two threads, in {theirs.megabytes:,.0f} MB{end}", theirs)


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
    Path("few.txt").write_text("\n".join(boards[::28]))
    for file in ("few.txt", paths["rush"]):
        command = [*_DEFAULT_BATCH, file]
        default, search = in_turns(command, [*command, "--engine", "search"], rounds=3)
        require(_lengths(default) == _lengths(search), "the optima differ")
        work = f"{len(_lengths(default)):,} Rush Hour boards, `--batch`"
        yield Row(work, default, "`--engine search`", search)


def fogleman(paths: Paths) -> Iterator[Row]:
    if not {"rush", "fogleman"} <= paths.keys():
        return
    ours = sample([*_BATCH, paths["rush"]])
    theirs = sample([paths["fogleman"]], _LONGEST_RUN, stdin=paths["rush"])
    require(_lengths(ours) == list(map(int, theirs.output.split())), "the optima differ")
    work = f"{len(_lengths(ours)):,} Rush Hour boards, `--batch --engine search --jobs 1`"
    yield Row(work, ours, "Fogleman's C++", theirs)


def _for_lls(paths: Paths, case: tuple[int, ...]) -> list[object]:
    """Its box must hold generation P too, so on a ship it has the slightly smaller question."""
    rows, columns, period, down, right = case
    words = ["-b", columns, rows, "-s", f"p{period}", f"x{right}", f"y{down}", "-p"]
    if not (down or right):  # An oscillator must not repeat after a half or a third.
        words += ["-c", 0, period // (2 if period % 2 == 0 else 3)]
    return [sys.executable, paths["lls"], *words, "-S", "cadical", "-v", 1]


def lls(paths: Paths) -> Iterator[Row]:
    if "lls" not in paths:
        return
    ours = []
    theirs = []
    for case in REFUTED:
        ours.append(searched(case, "none_within_bound"))
        theirs.append(sample(_for_lls(paths, case)))
        require("Unsatisfiable" in theirs[-1].output, "LLS disagrees")
    work = f"refuting {len(REFUTED)} Life searches"
    yield Row(work, total(ours), "LLS on CaDiCaL", total(theirs))


def conditions(paths: Paths) -> Iterator[Row]:
    """Both must give the same verdict."""
    if "lls" not in paths:
        return
    Path("stripes").write_text("1\n0\n")
    for name, searches in CONDITIONS.items():
        ours = []
        theirs = []
        for case, flag, value in searches:
            rows, columns, period, down, right = case
            words = "--size", f"{rows}x{columns}", "--period", period, f"--shift={down},{right}"
            ours.append(sample([CSOLVE, "life", "search", *words, f"--{flag}", value, "--json"]))
            theirs.append(sample([*_for_lls(paths, case), f"--{flag.replace('-', '_')}", value]))
            is_refuted = verified(case, ours[-1])["status"] == "none_within_bound"
            require(not theirs[-1].capped, f"LLS did not finish {case}")
            require(is_refuted == ("Unsatisfiable" in theirs[-1].output), f"LLS disagrees: {case}")
        work = f"{len(searches)} searches {name}"
        yield Row(work, total(ours), "LLS on CaDiCaL", total(theirs))

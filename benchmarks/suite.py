"""The benchmarks. Each yields rows that compare csolve with a baseline of the same run."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import CSOLVE, Sample, fastest, in_turns, require, sample, verified

HERE = Path(__file__).parent
INSTANCES = HERE.parent / "instances"
PLANTED = ((6, 6), (7, 9), (8, 11), (10, 15), (12, 20), (16, 30))
SEEDS = (1, 2, 3)
# Each is the box, the period and the shift.
REFUTED = ((6, 14, 3, 1, 0), (6, 6, 3, 0, 0), (6, 7, 3, 0, 0), (13, 13, 2, 1, 0), (5, 6, 4, 0, 0))
FOUND = ((5, 16, 3, 1, 0), (7, 7, 3, 0, 0), (6, 6, 4, 0, 0), (5, 6, 4, 0, 2), (8, 8, 3, 0, 0),
         (6, 17, 3, 1, 0), (9, 9, 3, 0, 0))  # fmt: skip
CAP = 10
TETRAVEX_DIGITS = 10


class Row(NamedTuple):
    work: str
    ours: Sample
    against: str
    theirs: Sample
    ratio: float | None = None  # if it is not that of the seconds


def baseline(name: str, *words: object) -> list[object]:
    return [sys.executable, HERE / "baselines" / name, *words]


def generated(name: str, *words: object) -> Path:
    subprocess.run([CSOLVE, "generate", *map(str, words), "-o", name, "--force"], check=True)
    return Path(name)


def planted(side: int, colours: int, seed: int = 1) -> Path:
    name = f"planted-{side}-{colours}-{seed}.txt"
    return generated(name, "tiles", "--size", side, "--colours", colours, "--seed", seed)


def soup(side: int) -> Path:
    return generated(f"soup-{side}.cells", "life", "--size", side, "--seed", 1)


def population(run: Sample) -> int:
    """The last number of a baseline's output, or the population in csolve's."""
    found = re.findall(r"population ([\d,]+)", run.output) or re.findall(r"[\d,]+", run.output)
    return int(found[-1].replace(",", ""))


def start_up() -> Iterator[Row]:
    ours, theirs = in_turns([CSOLVE, "-h"], [sys.executable, "-c", "import click"], rounds=21)
    require("Usage" in ours.output, "no help")
    yield Row("`csolve -h`", ours, "`import click`", theirs)


def klotski() -> Iterator[Row]:
    classic = INSTANCES / "klotski" / "ane-rouge.txt"
    for name, path, engine in (
        ("classic Klotski", classic, "sat"),
        ("classic Klotski", classic, "search"),
        ("Baltic Sea", HERE / "boards" / "baltic-sea.txt", "search"),
        ("eight puzzle", INSTANCES / "klotski" / "eight-puzzle.txt", "search"),
    ):
        command = [CSOLVE, "klotski", path, "--engine", engine, "--json"]
        ours, theirs = in_turns(command, baseline("klotski_bfs.py", path))
        verified(path, ours, length=int(theirs.output), optimal=True, engine=engine)
        yield Row(f"{name}, `--engine {engine}`", ours, "klotski_bfs.py", theirs)
    ours, theirs = in_turns([CSOLVE, "census", "--json"], baseline("klotski_bfs.py", classic))
    verified("census", ours, boards=363_480, unsolvable=96_365, longest=179)
    yield Row("census of the classic set", ours, "klotski_bfs.py, one board", theirs)


def total(runs: Sequence[Sample]) -> Sample:
    return Sample(sum(run.seconds for run in runs), max(run.megabytes for run in runs), "", False)


def planted_suite() -> list[Path]:
    return [planted(side, colours, seed) for side, colours in PLANTED for seed in SEEDS]


def tiled(board: Path, *words: object) -> Sample:
    run = sample([CSOLVE, "tiles", board, *words, "--json"], CAP)
    if not run.capped:
        verified(board, run, status="solved")
    return run


def on_those_solved(work: str, ours: list[Sample], against: str, theirs: list[Sample]) -> Row:
    """Each side's boards solved within the cap, and the times on those that both solved."""
    both = [pair for pair in zip(ours, theirs, strict=True) if not any(r.capped for r in pair)]
    solved = [sum(not run.capped for run in runs) for runs in (ours, theirs)]
    one, other = map(total, zip(*both, strict=True))
    return Row(
        f"{work}: solves {solved[0]} of {len(ours)}; timed on {len(both)}",
        one,
        f"{against}: solves {solved[1]}",
        other,
    )


def tiles() -> Iterator[Row]:
    if not (compiler := shutil.which("cc")):
        print("No C compiler, so the planted tile suite is left out.", file=sys.stderr)
        return
    subprocess.run(
        [compiler, "-O2", "-o", "rowscan", HERE / "baselines" / "tiles_rowscan.c"], check=True
    )
    boards = planted_suite()
    theirs = [sample(["./rowscan"], CAP, board) for board in boards]
    require(
        all(run.capped or run.output.startswith("solved") for run in theirs), "rowscan is wrong"
    )
    for engine in ("auto", "search", "sat"):
        ours = [tiled(board, "--engine", engine) for board in boards]
        yield on_those_solved(
            f"planted boards, `--engine {engine}`", ours, "tiles_rowscan.c", theirs
        )


def long_count() -> Path:
    words = "--size", "6x7", "--colours", 5, "--rotate", "--frame", "--seed", 8
    return generated("framed.txt", "tiles", *words)


def counting(board: Path | None = None) -> Iterator[Row]:
    name = f"`{board.name}`" if board else "a framed 6x7 with 5 colours"
    board = board or long_count()
    command = [CSOLVE, "tiles", board, "--count", "--engine", "search", "--json", "--jobs"]
    ours, theirs = in_turns([*command, 2], [*command, 1], rounds=3)
    verified(board, ours, count=verified(board, theirs, status="solved")["count"])
    yield Row(f"counting {name}, `--jobs 2`", ours, "`--jobs 1`", theirs)


def shapes() -> Iterator[Row]:
    names = "macmahon-triangles", "tetravex-4x4"
    runs = in_turns(*([CSOLVE, "tiles", name, "--json"] for name in names), rounds=9)
    for name, run in zip(names, runs, strict=True):
        verified(name, run, status="solved")
    yield Row(f"`{names[0]}`", runs[0], f"`{names[1]}`", runs[1])
    for shape, board, count in (("triangle", "hexagon:3", 54), ("hexagon", "hexagon:4", 37)):
        command = [CSOLVE, "generate", "tiles", "--shape", shape, "--board", board, "--force"]
        made = [sample([*command, "--unique", "--seed", n, "-o", f"{n}.txt"]) for n in SEEDS]
        proved = [sample([CSOLVE, "tiles", f"{n}.txt", "--unique", "--json"]) for n in SEEDS]
        for run in proved:
            require(json.loads(run.output)["unique"], "a puzzle has two solutions")
        work = f"three puzzles of {count} {shape}s, `generate --unique`"
        yield Row(work, total(made), "`tiles --unique` on them", total(proved))


def with_one_slip(text: str, name: str, slipped: Callable[[str], str]) -> Path:
    """The puzzle with a slip in its last tile that can have one which leaves no solution."""
    lines = text.splitlines()
    path = Path(name)
    for index in reversed(range(len(lines))):
        first, others = lines[index].split(" ", 1)
        changed = [*lines[:index], f"{slipped(first)} {others}", *lines[index + 1 :]]
        path.write_text("\n".join(changed))
        if json.loads(sample([CSOLVE, "tiles", path, "--json"]).output)["status"] == "unsolvable":
            break
    return path


def other_half(colour: str) -> str:
    picture, half = colour.split("/")
    return f"{picture}/head" if half == "tail" else f"{picture}/tail"


def next_digit(colour: str) -> str:
    return str(int(colour) % TETRAVEX_DIGITS + 1)


def explained(rounds: int, *words: object) -> list[Sample]:
    """The command with `--why`, and without."""
    runs = in_turns([CSOLVE, *words, "--why", "--json"], [CSOLVE, *words, "--json"], rounds=rounds)
    why, _ = (verified(words[1], run, status="unsolvable") for run in runs)
    is_cut_short = any("incomplete" in note for note in why["notes"])
    require(why["repairs"] and not is_cut_short, f"{words[1]} is not explained")
    return runs


def why() -> Iterator[Row]:
    farmyard = (INSTANCES / "tiles" / "farmyard.txt").read_text()
    ours, theirs = explained(9, "tiles", with_one_slip(farmyard, "cards.txt", other_half))
    yield Row("nine cards with one wrong half, `--why`", ours, "no `--why`", theirs)
    ours, theirs = explained(9, "klotski", "zou-tou-wu-lu")
    yield Row("`zou-tou-wu-lu`, `--why`", ours, "no `--why`", theirs)
    for seed in SEEDS:
        text = planted(7, TETRAVEX_DIGITS, seed).read_text()
        board = with_one_slip(text, "slipped.txt", next_digit)
        ours, theirs = explained(3, "tiles", board, "--sides", "rtlb")
        work = f"a 7x7 TetraVex with one wrong digit, seed {seed}, `--why`"
        yield Row(work, ours, "no `--why`", theirs)


def life() -> Iterator[Row]:
    grid = soup(2048)
    command = [CSOLVE, "life", "run", grid, "--edge", "torus", "--steps", 1000]
    ours, theirs = in_turns(command, baseline("life_convolve.py", grid, 1000), rounds=5)
    require(population(ours) == population(theirs), "the populations differ")
    yield Row("2048x2048 torus, 1,000 generations", ours, "life_convolve.py", theirs)


def golly() -> Iterator[Row]:
    if not shutil.which("bgolly"):
        return
    torus = generated("torus.rle", "life", "--size", 2048, "--seed", 1, "--edge", "torus")
    noise = generated("noise.rle", "life", "--size", 1024, "--seed", 1)
    for name, path, steps in (
        ("the same torus, from RLE", torus, 1000),
        ("acorn, 5,206 generations", INSTANCES / "life" / "acorn.rle", 5206),
        ("a 1024x1024 soup, 16,384 generations", noise, 16_384),
        ("Gosper's gun, a million generations", INSTANCES / "life" / "gosper-gun.rle", 10**6),
    ):
        ways = {
            f"`bgolly -a {algorithm}`": ["bgolly", "-a", algorithm, "-m", steps, "-i", steps, path]
            for algorithm in ("HashLife", "QuickLife")
        }
        against = fastest(ways)
        command = [CSOLVE, "life", "run", path, "--steps", steps]
        ours, theirs = in_turns(command, ways[against], rounds=3)
        require(population(ours) == population(theirs), "the populations differ")
        yield Row(name, ours, against, theirs)


def aged_soup(side: int, seed: int = 1) -> Path:
    young = generated("young.rle", "life", "--size", side, "--density", 0.35, "--seed", seed)
    aged = Path(f"aged-{side}.rle")
    sample([CSOLVE, "life", "run", young, "--steps", 20, "-o", aged, "--force"])
    return aged


def parent_of(target: Path) -> Sample:
    run = sample([CSOLVE, "life", "parent", target, "--json"])
    verified(target, run, status="solved")
    return run


def parents() -> Iterator[Row]:
    """CaDiCaL gets the whole formula, within the margin where csolve has found a parent."""
    if not shutil.which("cadical"):
        return
    ours = []
    theirs = []
    for seed in SEEDS:
        target = aged_soup(100, seed)
        ours.append(parent_of(target))
        margin = json.loads(ours[-1].output)["margin"]
        sample([CSOLVE, "life", "parent", target, "--margin", margin, "--dimacs", "f.cnf"])
        theirs.append(sample(["cadical", "-q", "-n", "f.cnf"]))
        require("s SATISFIABLE" in theirs[-1].output, "cadical found no parent")
    work = "parents of three 100x100 soups of age 20"
    yield Row(work, total(ours), "cadical on the export", total(theirs))


def searched(case: tuple[int, ...], status: str) -> Sample:
    rows, columns, period, down, right = case
    words = "--size", f"{rows}x{columns}", "--period", period, f"--shift={down},{right}"
    run = sample([CSOLVE, "life", "search", *words, "--json"])
    verified(case, run, status=status)
    return run


def searches() -> Iterator[Row]:
    for verb, cases, status in (
        ("refuting", REFUTED, "none_within_bound"),
        ("finding", FOUND, "solved"),
    ):
        pairs = [(searched(c, status), sample(baseline("life_search_plain.py", *c))) for c in cases]
        require({int(run.output) for _, run in pairs} == {status == "solved"}, "they disagree")
        ours, theirs = (total(runs) for runs in zip(*pairs, strict=True))
        yield Row(f"{verb} {len(cases)} Life searches", ours, "life_search_plain.py", theirs)


def strict() -> Iterator[Row]:
    """The counts are those of OEIS A019473."""
    runs = []
    for cells, distinct in ((14, 619), (13, 240)):
        words = "--size", cells - 2, "--population", cells, "--one-object", "--count"
        runs.append(sample([CSOLVE, "life", "search", *words, "--json"]))
        verified(cells, runs[-1], distinct=distinct)
    yield Row("the 619 strict still lifes of 14 cells", runs[0], "the 240 of 13 cells", runs[1])


def outside() -> Iterator[Row]:
    """The same formula in Debian's CaDiCaL, which has nothing to build and no Python to start."""
    if cadical := shutil.which("cadical"):
        words = [CSOLVE, "life", "eden", "eden-banks"]
        subprocess.run([*words, "--dimacs", "f.cnf", "--quiet", "--force"], check=True)
        ours, theirs = in_turns([*words, "--json"], [cadical, "-q", "f.cnf"], rounds=1)
        verified("eden-banks", ours, status="garden_of_eden")
        require("UNSATISFIABLE" in theirs.output, "cadical disagrees")
        yield Row("Banks's Garden of Eden", ours, "cadical on the export", theirs)


def growth() -> Iterator[Row]:
    for engine in ("sat", "search"):
        boards = planted(32, 100), planted(10, 31)
        runs = in_turns(
            *([CSOLVE, "tiles", b, "--engine", engine, "--json"] for b in boards), rounds=1
        )
        for board, run in zip(boards, runs, strict=True):
            verified(board, run, status="solved")
        yield Row(
            f"1,024 tiles, 100 colours, `--engine {engine}`",
            runs[0],
            "100 tiles, 31 colours",
            runs[1],
        )
    exports = [
        [CSOLVE, "klotski", "ane-rouge", "--max-moves", n, "--dimacs", "f.cnf", "--json", "--force"]
        for n in (330, 33)  # Both bounds get the formula for deep bounds.
    ]
    large, small = in_turns(*exports, rounds=1)
    require(9 < verified("", large)["clauses"] / verified("", small)["clauses"] < 11, "not linear")
    yield Row("exporting 330 Klotski moves", large, "33 moves", small)
    grids = soup(2048), soup(648)
    large, small = in_turns(
        *([CSOLVE, "life", "run", g, "--edge", "torus", "--steps", 1000] for g in grids), rounds=3
    )
    for grid, run in zip(grids, (large, small), strict=True):
        require(
            population(run) == population(sample(baseline("life_convolve.py", grid, 1000))),
            "wrong population",
        )
    yield Row("2048x2048 torus", large, "648x648", small)
    large, small = parent_of(aged_soup(300)), parent_of(aged_soup(100))
    yield Row("a parent of a 300x300 soup of age 20", large, "100x100", small)
    Path("apart.rle").write_text("3o$o$bo9$11bo$12bo$10b3o!")
    large, small = in_turns(
        *(
            [CSOLVE, "life", "run", "apart.rle", "--engine", "numpy", "--steps", n]
            for n in (30_000, 3_000)
        ),
        rounds=1,
    )
    require(population(large) == population(small) == 10, "the gliders met")
    yield Row(
        "gliders flying apart for 30,000 generations, on numpy", large, "3,000 generations", small
    )

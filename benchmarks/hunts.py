"""Ships of open length against qfind and against a box, and the smallest eater."""

import json
import resource
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import CSOLVE, Command, Sample, require, sample, verified
from benchmarks.peers import Paths
from benchmarks.suite import Row, total

# Each is the speed, the width, and whether it is mirrored. qfind takes longest on the last three.
STRAIGHT = (
    ("c/4", 13, True),
    ("2c/5", 15, True),
    ("c/5", 13, True),
    ("c/4", 16, True),
    ("2c/5", 9, False),
    ("c/5", 15, True),
)
# Each is the speed, the width, the symmetry, and the side of the box to compare.
SLANTING = (("c/5d", 15, "D2\\", 16), ("(2,1)c/6", 9, "C1", 9))
_SEARCH = (CSOLVE, "life", "search", "--json")
_GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}
_CAP = 60


def _in_processor_time(command: Command) -> Sample:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    run = sample(command, 600)
    return run._replace(seconds=spent() - before)


def qfind(paths: Paths) -> Iterator[Row]:
    """The seconds are the processor's, over all processes."""
    if "qfind" not in paths:
        return
    ours, theirs = [], []
    by_sat: list[Sample] = []
    for speed, width, is_mirrored in STRAIGHT:
        kind = ("odd" if width % 2 else "even") if is_mirrored else "asymmetric"
        free = (width + 1) // 2 if is_mirrored else width
        words = ["-v", speed, "-w", free, "-s", kind, "-f", 1, "-t", 1]
        theirs.append(_in_processor_time([paths["qfind"], *words]))
        status = "solved" if "1 spaceship found" in theirs[-1].output else "none_within_bound"
        symmetry = "D2|" if is_mirrored else "C1"
        command = [*_SEARCH, "--size", f"0x{width}", "--shift", speed, "--symmetry", symmetry]
        ours.append(_in_processor_time(command))
        verified(speed, ours[-1], status=status)
        if len(by_sat) < 3:
            by_sat.append(_in_processor_time([*command, "--engine", "sat"]))
            verified(speed, by_sat[-1], status=status)
        verb = "finding" if status == "solved" else "refuting"
        yield Row(f"{verb} {speed} in {width}, {kind}", ours[-1], "qfind", theirs[-1])
    yield Row("all six", total(ours), "qfind", total(theirs))
    yield Row("the first three, `--engine sat`", total(by_sat), "qfind", total(theirs[:3]))


def _verdict(run: Sample) -> str:
    return "no verdict" if run.capped else str(json.loads(run.output)["status"])


def slanting(_: Paths) -> Iterator[Row]:
    for speed, width, symmetry, side in SLANTING:
        asked = [*_SEARCH, "--shift", speed, "--symmetry", symmetry, "--size"]
        strip, box = (sample([*asked, size], _CAP) for size in (f"0x{width}", side))
        work = f"{speed} in {width}, {symmetry[:2]}: {_verdict(strip)}"
        yield Row(work, strip, f"a box of {side}: {_verdict(box)}", box)


def eater(paths: Paths) -> Iterator[Row]:
    def mark(row: int, column: int) -> str:
        is_room = 5 <= row < 15 and 4 <= column < 14
        return "O" if (row, column) in _GLIDER else "?" if is_room else "."

    rows = ("".join(mark(row, column) for column in range(16)) for row in range(16))
    Path("room.cells").write_text("\n".join(rows))
    if "barrister" in paths:
        theirs = sample([paths["barrister"]])
        require("Winner" in theirs.output, "Barrister found nothing")
        for generations in ("14..16", "24..26"):
            words = "room.cells", "--catalyst", generations, "--eater", "--smallest"
            ours = sample([*_SEARCH, *words])
            verified("the eater", ours, population=7, optimal=True)
            work = f"the smallest eater in 10x10, standing in {generations}"
            yield Row(work, ours, "Barrister's minimal.toml", theirs)

"""Deep bounds of sliding boards as one formula, solved by Debian's CaDiCaL and by csolve."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.measure import CSOLVE, Sample, require, sample, verified
from benchmarks.suite import Row

_CAP = 900
_CLASSIC = "GLLH GLLH IJJK ICDK EABF"
# Each is a name, the rows of a challenge file, a bound in steps, and whether a plan is within it.
_COMPARED = (
    ("classic Klotski", _CLASSIC, 115, False),
    ("classic Klotski", _CLASSIC, 120, True),
    ("Qi Tou Bing Jin", "GLLH GLLH CDEF IJJK IABK", 84, False),
    ("Yi Lu Shun Feng", "GLLC GLLD HIIJ HEKJ AFKB", 48, False),
)
_REFUTED = (("ane-rouge", "move", 80), ("ane-rouge", "slide", 89), ("rush-hour-51", "slide", 50))


def unrolled(paths: Mapping[str, Path]) -> Iterator[Row]:
    if not shutil.which("cadical"):
        return
    exports = [
        _solved_export(_challenge(rows), "step", bound, has_plan)
        for _, rows, bound, has_plan in _COMPARED
    ]
    refutation = exports[0]
    for flags in (["--max-moves", "120"], []):
        words = ["--strategy", "unroll", *flags]
        loop = sample([CSOLVE, "klotski", "ane-rouge", *words, "--json"], _CAP)
        verified("ane-rouge", loop, length=116, optimal=True)
        yield Row(f"classic Klotski, `{' '.join(words)}`", loop, "cadical on 115", refutation)
    for board, metric, bound in _REFUTED:
        run = _solved_export(board, metric, bound, has_plan=False)
        yield Row(f"cadical on `{board}`, {bound} {metric}s", run, "on 115 steps", refutation)
    if "forward" in paths:
        for (name, rows, bound, has_plan), ours in zip(_COMPARED, exports, strict=True):
            with open("f.cnf", "w") as formula:
                words = [sys.executable, str(paths["forward"]), _challenge(rows), str(bound)]
                subprocess.run(words, stdout=formula, check=True)
            theirs = _solved(has_plan)
            yield Row(f"cadical on {name}, {bound} steps", ours, "klotski_forward.py", theirs)


def _challenge(rows: str) -> str:
    Path("board.txt").write_text("\n".join(rows.split()))
    return "board.txt"


def _solved_export(board: str, metric: str, bound: int, has_plan: bool) -> Sample:
    export = [CSOLVE, "klotski", board, "--metric", metric, "--max-moves", str(bound)]
    subprocess.run([*export, "--dimacs", "f.cnf", "--force"], capture_output=True, check=True)
    run = _solved(has_plan)
    Path("reply.txt").write_text(run.output)
    decoded = sample([CSOLVE, "decode", "f.cnf", "reply.txt", "--json"])
    verified(board, decoded, status="solved" if has_plan else "none_within_bound")
    return run


def _solved(has_plan: bool) -> Sample:
    run = sample(["cadical", "-q", "f.cnf"], _CAP)
    verdict = "s SATISFIABLE" if has_plan else "s UNSATISFIABLE"
    require(verdict in run.output, f"cadical did not say {verdict}")
    return run

"""Whole scripts that use `csolve.Model`, against bare python-sat and against CPMpy."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.measure import Sample, fastest, in_turns, require, sample
from benchmarks.suite import Row

_BASELINES = Path(__file__).parent / "baselines"
_PAGE = Path(__file__).parent.parent / "docs" / "models.md"
_EXAMPLE = re.compile(r"<!-- file: (\w+)\.py -->\n```python\n(.*?)```", re.DOTALL)
_TWICE = """
import csolve, time
model = csolve.Model.of(csolve.load_tiles("farmyard"))
for _ in range(2):
    started = time.perf_counter()
    assert model.solve().status == "solved"
    print(time.perf_counter() - started)
"""


def models(paths: Mapping[str, Path]) -> Iterator[Row]:
    million = [sys.executable, _BASELINES / "million.py"]
    ours, bare = in_turns([*million, "csolve"], [*million, "pysat"], rounds=5)
    require(ours.output.startswith("True") and bare.output.startswith("True"), "no solution")
    in_caller = ours._replace(megabytes=float(ours.output.split()[1]))
    yield Row("a million clauses, with the caller's growth", in_caller, "python-sat", bare)
    twice = sample([sys.executable, "-c", _TWICE])
    first, second = (twice._replace(seconds=float(line)) for line in twice.output.split())
    yield Row("a second `solve` of the cards", second, "the first", first)
    if "cpmpy" in paths:
        for name, source in _EXAMPLE.findall(_PAGE.read_text("utf-8")):
            yield _against_cpmpy(name, source, paths["cpmpy"])


def _against_cpmpy(name: str, source: str, python: Path) -> Row:
    from csolve import example

    Path("example.py").write_text(source)
    Path("cards.txt").write_text(example("farmyard"))
    script = _BASELINES / f"{name}_cpmpy.py"
    ways = {solver: [python, script, solver, "cards.txt"] for solver in ("ortools", "pysat")}
    best = fastest(ways)
    ours, theirs = in_turns([sys.executable, "example.py"], ways[best], rounds=5)
    require(_first_number(ours) == _first_number(theirs), f"{name}: the answers differ")
    return Row(f"{name}.py", ours, f"CPMpy on {best}", theirs)


def _first_number(run: Sample) -> str:
    return run.output.split()[0]

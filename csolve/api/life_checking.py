"""The Life part of `check`: a parent, or the result of a run."""

from __future__ import annotations

import re
from typing import Any

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import json_field, plural
from csolve.formats.life.table import parse_life
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.ancestry import aligned, ancestor_faults
from csolve.puzzles.life.rules import LifePattern, cell_set
from csolve.solvers.life.evolve import MOST_GENERATIONS


def judge_life(
    target: LifePattern, records: list[Any] | None, text: str, generations: int | None
) -> tuple[str, list[str], object]:
    """The claim, the faults, and the first parent. `records` are a JSON answer's solutions."""
    if records is not None and "generation" in records[0]:
        steps = _steps(json_field(records[0], "generation", int))
        result = target.with_cells(sorted(_cells(records[0])))
        faults = ancestor_faults(result, cell_set(target.cells), steps)
        return f"the pattern becomes this in {plural(steps, 'generation')}", faults, None
    if records is None:
        noted = re.search(r"Generations back: ([0-9]{1,9})", text)
        steps = _steps(generations or (int(noted[1]) if noted else 1))
        parents = [aligned(target, _placed(target, text), steps)]
    else:
        steps, parents = _steps(generations or 1), list(map(_cells, records))
    first = [target.with_cells(sorted(cells)) for cells in parents][0]  # noqa: RUF015 - all must fit the grid
    faults = [fault for cells in parents for fault in ancestor_faults(target, cells, steps)]
    claim = f"this becomes the pattern in {plural(steps, 'generation')}"
    return claim, list(dict.fromkeys(faults)), first


def _steps(generations: int) -> int:
    limits.require_at_most(abs(generations), MOST_GENERATIONS, "generations to check")
    return generations


def _cells(record: Any) -> set[Cell]:
    cells = json_field(record, "cells", list)
    for cell in cells:
        if type(cell) is not list or [type(n) for n in cell] != [int, int]:
            raise InputError("the field 'cells' must hold [row, column] pairs")
        limits.require_at_most(max(map(abs, cell)), limits.LIFE_COORDINATE, "cells from the origin")
    return set(map(tuple, cells))


def _placed(target: LifePattern, text: str) -> set[Cell]:
    """A file's cells in the target's coordinates, under the target's rule and grid."""
    grid = target.grid
    size = None if grid.edge == "plane" else (grid.rows, grid.columns)
    parent = parse_life(text, rule=str(target.rule), edge=grid.edge, size=size)
    if len(parent.unknown):
        raise InputError(
            "a parent cannot have '?' cells; to check an orphan, use 'life eden --proof'"
        )
    down, right = (own - theirs for own, theirs in zip(parent.offset, target.offset, strict=True))
    return {(row + down, column + right) for row, column in cell_set(parent.cells)}

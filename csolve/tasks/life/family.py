"""Life: loading, and the check of a saved parent or run."""

import re
from typing import Any

from csolve.base import limits
from csolve.base.errors import InputError, MissingOptionError
from csolve.base.files import FileName
from csolve.base.text import json_field, plural
from csolve.formats.life.table import format_life, parse_life
from csolve.formats.records import Record, solutions_of
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.ancestry import aligned, ancestor_faults, centre_box
from csolve.puzzles.life.cells import cell_set
from csolve.puzzles.life.conditions import Conditions, conditions_of
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.views import Views
from csolve.solvers.life.evolve import MOST_GENERATIONS
from csolve.tasks.family import Family, Judgement
from csolve.tasks.loading import load


def load_life(
    source: FileName,
    *,
    input_format: str | None = None,
    rule: str | None = None,
    edge: str | None = None,
    size: tuple[int, int] | None = None,
) -> LifePattern:
    """Read a Life pattern."""
    return load("life", source, input_format=input_format, rule=rule, edge=edge, size=size)


def life_options(pattern: LifePattern) -> dict[str, object]:
    grid = pattern.grid
    size = None if grid.edge == "plane" else [grid.rows, grid.columns]
    return {"rule": str(pattern.rule), "edge": grid.edge, "size": size}


def require_no_background(target: LifePattern) -> None:
    if target.has_background:
        raise MissingOptionError(
            f"{target.rule} is a B0 rule, which on the plane can only be run forwards: give "
            '`edge="dead"` or `edge="torus"`, with `size`'
        )


def parent_conditions(target: LifePattern, options: Record) -> Conditions:
    return conditions_of(options.get("symmetry"), options.get("population"), centre_box(target))


def shift_in_words(down: int, right: int) -> str:
    """
    >>> shift_in_words(-1, 2), shift_in_words(0, -1)
    ('1 up and 2 right', '1 left')
    """
    axes = (down, ("up", "down")), (right, ("left", "right"))
    return " and ".join(f"{abs(n)} {names[n > 0]}" for n, names in axes if n)


def cell_fields(pattern: LifePattern | None, *, listed: bool = True) -> Record:
    if pattern is None:
        return {"population": None, "cells": None}
    cells = pattern.cells.tolist() if listed and pattern.listable else None
    return {"population": pattern.population, "cells": cells}


def _judge(target: LifePattern, record: Record | None, text: str, options: Record) -> Judgement:
    if (generations := options.get("generations")) is not None:
        _steps(generations)
    if record is None:
        noted = re.search(r"(?i)Generations back: *(-?[0-9]{1,9})", text)
        steps = _steps(generations or (int(noted[1]) if noted else 1))
        parents = [aligned(target, _placed(target, text), steps)]
    else:
        steps, parents = (
            _steps(generations or 1),
            list(map(cells_in_record, solutions_of(record, "cells"))),
        )
    patterns = [target.with_cells(sorted(cells)) for cells in parents]  # All must fit the grid.
    if record is not None and "generation" in record:
        steps = _steps(json_field(record, "generation", int), 0)
        faults = ancestor_faults(
            target.later(patterns[0].cells, steps), cell_set(target.cells), steps
        )
        return Judgement(f"the pattern becomes this in {plural(steps, 'generation')}", faults)
    require_no_background(target)
    faults = [fault for cells in parents for fault in ancestor_faults(target, cells, steps)]
    asked = parent_conditions(target, options)
    for cells in parents:
        faults += asked.population_faults(cells)
        faults += asked.symmetry_faults(cells, centre_box(target), target.grid)
    claim = f"this becomes the pattern in {plural(steps, 'generation')}"
    ran = faults and record is None and re.search(r"(?m)^(#C |!)Generation \d", text)
    notes = ("It was judged as a parent. To check a run, save its answer as JSON.",) if ran else ()
    return Judgement(claim, list(dict.fromkeys(faults)), patterns[0], notes)


def _steps(generations: int, least: int = 1) -> int:
    if generations < least:
        raise InputError(f"the answer gives {generations} generations, and the least is {least}")
    limits.require_at_most(generations, MOST_GENERATIONS, "generations to check")
    return generations


def cells_in_record(record: Any, name: str = "cells") -> set[Cell]:
    cells = json_field(record, name, list)
    for cell in cells:
        if type(cell) is not list or [type(n) for n in cell] != [int, int]:
            raise InputError(f"the field '{name}' must hold [row, column] pairs")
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


def parent_views(
    pattern: LifePattern,
    headline: str | None,
    parent: LifePattern | None = None,
    options: Any = None,
) -> Views:
    from csolve.render.life.views import views

    if parent is None:
        return views({"Pattern": pattern}, headline or "", pattern)
    generations = int(options.get("generations", 1))
    named = {"Parent" if generations == 1 else "Ancestor": parent, "Pattern": pattern}
    return views(named, headline or "", parent, generations, target=pattern)


LIFE = Family(
    noun="a Life pattern",
    command="life run",
    reading={"input_format": None, "rule": str, "edge": str, "size": list},
    judging={"generations": int, "symmetry": str, "population": list},
    parse=parse_life,
    options=life_options,
    write=format_life,
    judge=_judge,
    views=parent_views,
)

"""The check of a saved ancestor or run."""

import re
from typing import Any

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import json_field, plural
from csolve.formats.life.pattern_formats import parse_life
from csolve.formats.records import Record, solutions_of
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.ancestry import (
    aligned,
    aligned_inexactly,
    ancestor_faults,
    centre_box,
    moved_to,
)
from csolve.puzzles.life.cells import cell_set
from csolve.puzzles.life.mismatch import mismatch
from csolve.puzzles.life.pattern import LifePattern
from csolve.solvers.life.forwards.evolve import MOST_GENERATIONS
from csolve.tasks.family import Judgement
from csolve.tasks.life.loading import parent_conditions, require_no_background

# The comments that a saved ancestor and a saved run have.
_GENERATIONS_BACK = r"(?i)Generations back: *(-?[0-9]{1,9})"
_WRONG_CELLS = r"(?i)Wrong cells: *([0-9]{1,9})"
_TOP_LEFT = r"(?i)Top left: *\[(-?[0-9]{1,9}), *(-?[0-9]{1,9})\]"
_GENERATION_OF_A_RUN = r"(?m)^(#C |!)Generation \d"


def ancestor_comment(ancestor: LifePattern, generations: int, wrong: int | None = None) -> str:
    """What `check` must know of a saved ancestor. A closest one has its number of `wrong` cells."""
    comment = f"Generations back: {generations}"
    if wrong is not None:
        comment += f". Wrong cells: {wrong}"
    if wrong and ancestor.population:  # Some formats do not say where a pattern lies.
        top, left = ancestor.box.corner
        comment += f". Top left: [{top}, {left}]"
    return comment


def judge(target: LifePattern, record: Record | None, text: str, options: Record) -> Judgement:
    generations = options.get("generations")
    if generations is None:
        noted = re.search(_GENERATIONS_BACK, text) if record is None else None
        generations = int(noted[1]) if noted else target.generations_back
    _require_generations(generations, least=1)
    if record is not None:
        found = list(map(cells_in_record, solutions_of(record, "cells")))
        if "generation" in record:
            return _judge_run(target.to_run, found[0], json_field(record, "generation", int))
        if record.get("wrong") is not None:
            return _judge_closest(target, found[0], generations, json_field(record, "wrong", int))
        return _judge_ancestors(target, found, generations, options)
    stated = re.search(_WRONG_CELLS, text)
    wrong = int(stated[1]) if stated else 0
    if wrong:
        parent = aligned_inexactly(target, _placed_as_noted(target, text), generations, wrong)
        return _judge_closest(target, parent, generations, wrong)
    parent = aligned(target, _placed(target, text), generations)
    judgement = _judge_ancestors(target, [parent], generations, options)
    if judgement.faults and re.search(_GENERATION_OF_A_RUN, text):
        note = "It was judged as a parent. To check a run, save its answer as JSON."
        return judgement._replace(notes=(note,))
    return judgement


def _judge_run(first: LifePattern, cells: set[Cell], generations: int) -> Judgement:
    on_grid = first.with_cells(sorted(cells))  # This refuses cells that do not fit the grid.
    _require_generations(generations, least=0)
    last = first.later(on_grid.cells, generations)
    faults = ancestor_faults(last, cell_set(first.cells), generations)
    return Judgement(f"the pattern becomes this in {plural(generations, 'generation')}", faults)


def _judge_ancestors(
    target: LifePattern, ancestors: list[set[Cell]], generations: int, options: Record
) -> Judgement:
    patterns = [target.with_cells(sorted(cells)) for cells in ancestors]  # All must fit the grid.
    require_no_background(target)
    faults = []
    for cells in ancestors:
        faults += ancestor_faults(target, cells, generations)
    conditions = parent_conditions(target, options)
    for cells in ancestors:
        faults += conditions.population_faults(cells)
        faults += conditions.symmetry_faults(cells, centre_box(target), target.grid)
    claim = f"this becomes the pattern in {plural(generations, 'generation')}"
    return Judgement(claim, list(dict.fromkeys(faults)), patterns[0])


def _judge_closest(
    target: LifePattern, cells: set[Cell], generations: int, stated: int
) -> Judgement:
    ancestor = target.with_cells(sorted(cells))  # This refuses cells that do not fit the grid.
    require_no_background(target)
    wrong = len(mismatch(target, ancestor.cells, generations).wrong)
    steps = plural(generations, "generation")
    claim = f"in {steps} this becomes the pattern, with {plural(wrong, 'cell')} wrong"
    fault = f"it leaves {plural(wrong, 'cell')} wrong, and the answer says {stated}"
    return Judgement(claim, [] if wrong == stated else [fault], ancestor)


def _require_generations(generations: int, *, least: int) -> None:
    if generations < least:
        raise InputError(f"the answer gives {generations} generations, and the least is {least}")
    limits.require_at_most(generations, MOST_GENERATIONS, "generations to check")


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
    down = parent.offset[0] - target.offset[0]
    right = parent.offset[1] - target.offset[1]
    return {(row + down, column + right) for row, column in cell_set(parent.cells)}


def _placed_as_noted(target: LifePattern, text: str) -> set[Cell]:
    """As `_placed`, but at the top left that the file's comment gives, if it gives one."""
    cells = _placed(target, text)
    noted = re.search(_TOP_LEFT, text)
    if not noted:
        return cells
    corner = int(noted[1]), int(noted[2])
    return moved_to(corner, cells, target.grid)

"""Life: loading, and the check of a saved parent or run."""

import re
from typing import Any

from csolve.base import limits
from csolve.base.errors import InputError, MissingOptionError
from csolve.base.files import FileName
from csolve.base.text import json_field, plural
from csolve.formats.life.table import ENDINGS, format_life, parse_life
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
from csolve.puzzles.life.conditions import Conditions, conditions_of
from csolve.puzzles.life.mismatch import mismatch
from csolve.puzzles.life.options import JUDGING, READING, Edge
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.views import Views
from csolve.solvers.life.evolve import MOST_GENERATIONS
from csolve.tasks.family import Family, Judgement
from csolve.tasks.loading import load

# The comments that a saved ancestor and a saved run have.
_GENERATIONS_BACK = r"(?i)Generations back: *(-?[0-9]{1,9})"
_WRONG_CELLS = r"(?i)Wrong cells: *([0-9]{1,9})"
_TOP_LEFT = r"(?i)Top left: *\[(-?[0-9]{1,9}), *(-?[0-9]{1,9})\]"
_GENERATION_OF_A_RUN = r"(?m)^(#C |!)Generation \d"


def load_life(
    source: FileName,
    *,
    input_format: str | None = None,
    rule: str | None = None,
    edge: Edge | None = None,
    size: tuple[int, int] | None = None,
    width: int | None = None,
    charset: str | None = None,
) -> LifePattern:
    """Read a Life pattern. With `width`, the file is a photo, to be scaled to so many cells."""
    reading = {"input_format": input_format, "charset": charset, "width": width}
    return load("life", source, rule=rule, edge=edge, size=size, **reading)


def _parse(text: str, *, width: int | None = None, **options: Any) -> LifePattern:
    """The text is that of the picture once it was scaled, so `width` is only remembered."""
    pattern = parse_life(text, **options)
    return pattern if width is None else pattern.changed(width=width)


def life_options(pattern: LifePattern) -> dict[str, object]:
    grid = pattern.grid
    size = None if grid.edge == "plane" else [grid.rows, grid.columns]
    scaled = {} if pattern.width is None else {"width": pattern.width}
    return {"rule": str(pattern.rule), "edge": grid.edge, "size": size, **scaled}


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
    words = []
    if down:
        words.append(f"{abs(down)} {'down' if down > 0 else 'up'}")
    if right:
        words.append(f"{abs(right)} {'right' if right > 0 else 'left'}")
    return " and ".join(words)


def cell_fields(pattern: LifePattern | None, *, listed: bool = True) -> Record:
    if pattern is None:
        return {"population": None, "cells": None}
    cells = pattern.cells.tolist() if listed and pattern.listable else None
    return {"population": pattern.population, "cells": cells}


def ancestor_comment(ancestor: LifePattern, generations: int, wrong: int | None = None) -> str:
    """What `check` must know of a saved ancestor. A closest one has its number of `wrong` cells."""
    comment = f"Generations back: {generations}"
    if wrong is not None:
        comment += f". Wrong cells: {wrong}"
    if wrong and ancestor.population:  # Some formats do not say where a pattern lies.
        top, left = ancestor.box.corner
        comment += f". Top left: [{top}, {left}]"
    return comment


def _judge(target: LifePattern, record: Record | None, text: str, options: Record) -> Judgement:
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
    cells, wrong = mismatch(pattern, parent.cells, generations)
    if not len(wrong):
        comment = ancestor_comment(parent, generations)
        return views(named, headline or "", parent, generations, target=pattern, comment=comment)
    reached = pattern.with_cells(cells)
    return views(
        named | {"Reached": reached},
        headline or "",
        parent,
        generations,
        last=reached,
        target=pattern,
        wrong=pattern.with_cells(wrong),
        comment=ancestor_comment(parent, generations, len(wrong)),
    )


LIFE = Family(
    noun="a Life pattern",
    command="life run",
    reading=READING,
    judging=JUDGING,
    endings=ENDINGS,
    parse=_parse,
    options=life_options,
    write=format_life,
    judge=_judge,
    views=parent_views,
)

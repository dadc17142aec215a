"""Loads Life patterns, and gives their options and cells as an answer lists them."""

from csolve.base.errors import MissingOptionError
from csolve.base.files import FileName
from csolve.formats.records import Record
from csolve.puzzles.life.ancestry import (
    centre_box,
)
from csolve.puzzles.life.conditions import Conditions, conditions_of
from csolve.puzzles.life.options import Edge
from csolve.puzzles.life.pattern import LifePattern
from csolve.tasks.loading import load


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

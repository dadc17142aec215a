"""The pictures and the page of Life patterns."""

from collections.abc import Mapping, Sequence
from functools import partial

from csolve.base import limits
from csolve.formats.life.topology import format_rule
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.life import scene
from csolve.render.page import Page
from csolve.render.views import Views


def views(
    named: Mapping[str, LifePattern],
    headline: str,
    first: LifePattern,
    generations: int = 0,
    *,
    last: LifePattern | None = None,
    target: LifePattern | None = None,
    dead: Sequence[Cell] | None = None,
    wrong: LifePattern | None = None,
) -> Views:
    """The still shows the named patterns. The film and the page run from `first`.

    The page opens on `last`, which is a run's result, or tints the `target` of an ancestor.
    If `dead` is given, `first` is an orphan, and all cells but those and its live ones are free.
    `wrong` has the cells in which `last` differs from the `target`.
    """
    still = partial(scene.still, named, wrong)
    page = partial(_page, first, generations, last, target, dead, wrong)
    film = partial(scene.film, first, generations) if generations else None
    return Views("Life", headline, still, page, film)


def _page(
    first: LifePattern,
    generations: int,
    last: LifePattern | None,
    target: LifePattern | None,
    dead: Sequence[Cell] | None,
    wrong: LifePattern | None,
) -> Page:
    limits.require_at_most(first.population, limits.PAGE_CELLS, "live cells on a page")
    later = []
    legend = ""
    if last is not None and not _fits_on_page(last):
        legend = f"Generation {generations:,} is too large for this page: draw it as .png."
    elif last is not None and generations:
        name = f"Generation {generations:,}"
        later.append({"generation": generations, "name": name, "cells": last.cells.tolist()})
    elif target is not None:
        legend = f"In generation {generations} it becomes the target, which is tinted red."
    elif dead is not None or len(first.unknown):
        legend = "Blue cells are free, and white ones are dead."
    if wrong is not None:
        legend = (
            f"The target is tinted red. In generation {generations}, its wrong cells are orange."
        )
    data = {
        "cells": first.cells.tolist(),
        "free": first.unknown.tolist(),
        "dead": dead,
        "target": [] if target is None else target.cells.tolist(),
        "wrong": [] if wrong is None else wrong.cells.tolist(),
        "later": later,
        "opensAt": generations if later else 0,
        "legend": legend,
        "tables": ["".join(map(str, rule.table)) for rule in first.phases],
        "age": first.generation % 2,
        "rule": format_rule(first),
        "grid": first.grid._asdict(),
        "offset": first.offset,
    }
    return Page("life", data, {}, "The answer: ")


def _fits_on_page(pattern: LifePattern) -> bool:
    return pattern.listable and pattern.population <= limits.PAGE_CELLS

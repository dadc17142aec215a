"""The pictures and the page of Life patterns."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from csolve.base import limits
from csolve.formats.life.topology import format_rule
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.life import scene
from csolve.render.page import Page, digest
from csolve.render.views import Views


class _Story(NamedTuple):
    """What a page shows besides its first pattern. The fields are the arguments of `views`."""

    generations: int
    last: LifePattern | None
    target: LifePattern | None
    dead: Sequence[Cell] | None
    wrong: LifePattern | None
    role: str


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
    role: str = "",
) -> Views:
    """The still shows the named patterns. The film and the page run from `first`.

    The page opens on `last`, which is a run's result, or tints the `target` of an ancestor.
    If `dead` is given, `first` is an orphan, and all cells but those and its live ones are free.
    `wrong` has the cells in which `last` differs from the `target`. `role` says what `first` is.
    """
    still = partial(scene.still, named, wrong)
    page = partial(_page, first, _Story(generations, last, target, dead, wrong, role))
    film = partial(scene.film, first, generations) if generations else None
    return Views("Life", headline, still, page, film)


def _page(first: LifePattern, story: _Story) -> Page:
    limits.require_at_most(first.population, limits.PAGE_CELLS, "live cells on a page")
    generations, last, target, dead, wrong, _ = story
    later = []
    if last is not None and generations and _fits_on_page(last):
        later.append({"generation": generations, "cells": last.cells.tolist()})
    pattern = {
        "cells": first.cells.tolist(),
        "tables": ["".join(map(str, rule.table)) for rule in first.phases],
        "grid": first.grid._asdict(),
    }
    name_of_last = "Answer" if later else ""
    data = pattern | {
        "digest": digest(pattern),
        "age": str(first.generation),
        "rule": format_rule(first),
        "offset": first.offset,
        "free": first.unknown.tolist(),
        "dead": dead,
        "target": [] if target is None else target.cells.tolist(),
        "wrong": [] if wrong is None else wrong.cells.tolist(),
        "later": later,
        "answerAt": generations,
        "answerName": "Target" if target is not None and wrong is None else name_of_last,
        "restsAt": None if target is None else generations,
        "roles": _roles(story),
        "legend": f"{_rule_and_edge(first)} {_legend(first, story)}".strip(),
    }
    return Page("life", data, {}, "The answer: ")


def _roles(story: _Story) -> dict[int, str]:
    """What the pattern is in some of its generations."""
    if story.target is None:
        return {0: story.role}
    noun = "parent" if story.generations == 1 else "ancestor"
    if story.wrong is None:
        return {0: f"the {noun}", story.generations: "the target"}
    return {0: f"the closest {noun} found", story.generations: "what it becomes"}


def _rule_and_edge(pattern: LifePattern) -> str:
    edge, rows, columns, _, _ = pattern.grid
    size = f"{rows or 'endless'} rows by {columns or 'endless'} columns"
    where = {
        "plane": "an endless plane",
        "torus": f"a torus of {size}",
        "dead": f"{size}, with dead cells beyond",
    }[edge]
    text = f"Rule {pattern.rule}, on {where}."
    if pattern.has_background:
        text += " Dark cells are those that differ from the background."
    if pattern.generation:
        text += f" Generation 0 here is the file's {pattern.generation:,}."
    return text


def _legend(first: LifePattern, story: _Story) -> str:
    generation = f"{story.generations:,}"
    if story.wrong is not None:
        return f"In generation {generation}, extra cells are orange, and missing ones are red."
    if story.last is not None and not _fits_on_page(story.last):
        return f"Generation {generation} is too large for this page: draw it as .png."
    if story.target is not None:
        return f"In generation {generation} it becomes the target, which is tinted red."
    if story.dead is not None or len(first.unknown):
        return "Blue cells are free, and white ones are dead."
    return ""


def _fits_on_page(pattern: LifePattern) -> bool:
    return pattern.listable and pattern.population <= limits.PAGE_CELLS

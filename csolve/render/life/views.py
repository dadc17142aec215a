"""The pictures and the page of Life patterns."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from csolve.base import limits
from csolve.formats.life.syntax.topology import format_rule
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
    comment: str
    script: Sequence[LifePattern]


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
    comment: str = "",
    script: Sequence[LifePattern] = (),
) -> Views:
    """The still shows the named patterns. The film and the page run from `first`.

    The page opens on `last`, which is a run's result, or tints the `target` of an ancestor.
    If `dead` is given, `first` is an orphan, and all cells but those and its live ones are free.
    `wrong` has the cells in which `last` differs from the `target`. `role` says what `first` is.
    A copy of `first` gets the `comment`. The page plays the generations of a `script` in place of
    those that the rule gives.
    """
    still = partial(scene.still, named, wrong)
    story = _Story(generations, last, target, dead, wrong, role, comment, script)
    page = partial(_page, first, story)
    film = partial(scene.film, first, generations) if generations else None
    return Views("Life", headline, still, page, film)


def _page(first: LifePattern, story: _Story) -> Page:
    limits.require_at_most(first.population, limits.PAGE_CELLS, "live cells on a page")
    generations, last, target, dead, wrong, _, comment, script = story
    later = [{"generation": n, "cells": one.cells.tolist()} for n, one in enumerate(script)][1:]
    if last is not None and generations and _fits_on_page(last):
        later.append({"generation": generations, "cells": last.cells.tolist()})
    pattern = {
        "cells": first.cells.tolist(),
        "tables": ["".join(map(str, rule.table)) for rule in first.phases],
        "grid": first.grid._asdict(),
    }
    name_of_last = "Answer" if later and not script else ""
    end = len(script) - 1 if script else None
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
        "comment": comment,
        "answerAt": generations,
        "opensAtAnswer": bool(name_of_last) and target is None,
        "answerName": "Target" if target is not None and wrong is None else name_of_last,
        "restsAt": end if target is None else generations,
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
    if story.script:
        return f"Freed cells reach in up to generation {len(story.script) - 1}, and no later."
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

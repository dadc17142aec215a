"""Life searches as a family: loading, drawing, and the check of a saved find."""

import os
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from csolve.base.errors import InputError, UnrecognisedError
from csolve.base.files import FileName, naming_file, read_text
from csolve.base.option import INPUT_FORMAT
from csolve.base.text import json_field, plural
from csolve.formats.life.any_search import parse_search
from csolve.formats.life.search import (
    format_search,
    parse_background,
    saved_search,
    search_options,
)
from csolve.formats.life.table import parse_life
from csolve.formats.life.topology import format_rule
from csolve.formats.records import Record, solutions_of
from csolve.puzzles.grid import Cells, anchored, shifted
from csolve.puzzles.life import options
from csolve.puzzles.life.cells import as_cells, cell_set
from csolve.puzzles.life.finds import find_faults, in_rule_of
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.rule import Rule, rule_named
from csolve.puzzles.life.search import Find, LifeSearch
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.life.family import cells_in_record, shift_in_words
from csolve.tasks.loading import load

_MOST_PHASES_SHOWN = 24
_LEAST_FILMED = 24
_BORDER = 3  # lines of the background that are shown round the box


def load_search(source: FileName, **options: Any) -> LifeSearch:
    """Read a search pattern. `options` are those of `LifeSearch`, and add conditions.

    `background` may be a file. With a `period` or `stator`, an ordinary pattern will do as well.
    """
    try:
        return load("life search", source, **with_background_read(options))
    except UnrecognisedError as error:
        if "looks like a Life pattern" not in str(error):
            raise
        cause = "to search from a Life pattern, give `period`, or `stator` for an oscillator"
        raise UnrecognisedError(cause, source=error.source) from None


def with_background_read(options: Record) -> Record:
    path = options.get("background")
    if not isinstance(path, str | os.PathLike):
        return options
    with naming_file(path):
        return options | {"background": parse_background(read_text(path))}


def phases_of(search: LifeSearch, find: Find) -> tuple[LifePattern, ...]:
    """Each generation as a pattern, under the find's own rule."""
    empty = in_rule_of(search, find).empty_pattern
    return tuple(empty.with_cells(sorted(cells)) for cells in find)


def shown_phases(search: LifeSearch, find: Find) -> tuple[LifePattern, ...]:
    """A find on a background is shown on a torus of that, where it can be run."""
    if search.background is None:
        return phases_of(search, find)
    sides = zip(search.size, search.background.size, strict=True)
    rows, columns = (tile * ceil((side + 2 * _BORDER) / tile) for side, tile in sides)
    torus = Grid("torus", rows, columns, -_BORDER, -_BORDER)
    centred = _BORDER - rows // 2, _BORDER - columns // 2  # as Golly places a torus
    empty = LifePattern(as_cells(()), in_rule_of(search, find).rule, torus, offset=centred)
    cells = torus.cells_in(torus.box)
    return tuple(
        empty.with_cells(sorted(differing ^ search.background.live_among(generation, cells)))
        for generation, differing in enumerate(search.differences(find))
    )


def named_phases(phases: tuple[LifePattern, ...]) -> dict[str, LifePattern]:
    return {f"Generation {n}": phase for n, phase in enumerate(phases[:_MOST_PHASES_SHOWN])}


def repeat_fields(search: LifeSearch, find: Find | None) -> Record:
    """When and where a find comes back, as a JSON answer says it."""
    repeat = search.repeat_of(find) if find else None
    if repeat is None:
        return {"period": None, "displacement": None}
    period, shift = repeat
    return {"period": period, "displacement": list(shift)}


def description(search: LifeSearch, find: Find) -> str:
    """What a find is, in the words of the field."""
    if search.max_rule is not None:
        settled = in_rule_of(search, find)
        return f"{description(settled, find)}, in the rule {settled.rule}"
    size = plural(len(find[0]), "cell")
    repeat = search.repeat_of(find)
    if repeat is None:
        return f"a pattern of {size} that fits the file"
    period, (down, right) = repeat
    if search.frees_cells:
        return f"a pattern of {size} that fits the file and repeats in generation {period}"
    glide = ""
    if search.transform and period == search.period:
        glide = f"; generation {period} is generation 0 after {search.transform}"
        # That is a turned or flipped copy. The true period is when it comes back as it was.
        cycle, shift = search.whole_cycle
        whole = replace(search, period=cycle, shift=shift, transform=None, pattern=())
        period, (down, right) = whole.repeat_of(whole.evolved(find[0])) or repeat
    grid = {"plane": "", "dead": " on this grid", "torus": " on this torus"}[search.edge]
    if search.background:
        grid = " on this background"
    first, *_ = search.differences(find)
    if first != {search.shifted_cell(cell, (down, right)) for cell in first}:
        moving = f", moving {shift_in_words(down, right)}"
        return f"a spaceship{grid} of {size} and period {period}{moving}{glide}"
    if period == 1:
        return f"a still life{grid} of {size}{glide}"
    return f"an oscillator{grid} of {size} and period {period}{glide}"


def find_views(
    search: LifeSearch, headline: str | None, find: Find | None = None, _options: Any = None
) -> Views:
    from csolve.render.life.scene import film_of
    from csolve.render.life.views import views

    if find is None:
        first = _as_asked(search)
        return views({"Generation 0": first}, headline or "", first)
    search = in_rule_of(search, find)
    phases = shown_phases(search, find)
    cycle, _ = search.whole_cycle
    filmed = cycle * ceil(_LEAST_FILMED / cycle)  # Whole cycles, so that the film loops.
    drawn = views(named_phases(phases), headline or "", phases[0], filmed)
    if search.period is None or find != search.evolved(find[0]):
        return drawn._replace(film=lambda: film_of(phases))
    return drawn


def _as_asked(search: LifeSearch) -> LifePattern:
    """Generation 0 as far as the search fixes it, with all other cells unknown."""
    fixed = {cell: not word.negated for cell, word in search.words(0) if word.name == "1"}
    live = [cell for cell, is_live in fixed.items() if is_live]
    unknown = [cell for cell in search.empty_pattern.grid.cells_in(search.box) if cell not in fixed]
    return search.empty_pattern.with_cells(live, unknown)


def _placed(search: LifeSearch, text: str) -> Cells:
    """A saved find says where it lies in the box. Any other file starts at the top left."""
    pattern = parse_life(text, rule="B3/S23", edge="plane")
    for note in pattern.notes:
        if "a second pattern" in note:
            raise InputError(f"a find is one pattern. {note}")
    if len(pattern.unknown):
        raise InputError("a find cannot have '?' cells")
    cells = frozenset(cell_set(pattern.cells))
    at = (saved_search(text) or {}).get("at")
    if not (at and cells):
        return cells
    (corner,) = cells_in_record({"at": [at]}, "at")
    return shifted(anchored(cells), *corner)


class _Saved(NamedTuple):
    """A saved find, the search under the rule that it names, and the faults of its other fields."""

    search: LifeSearch
    find: Find
    faults: list[str]


def _under(search: LifeSearch, rule: Rule) -> LifeSearch:
    """The search under this rule, if that is one of its range."""
    if search.max_rule is None or not search.rules.holds(rule):
        return search
    return replace(search, rule=rule, max_rule=None)


def _find_in_pattern(search: LifeSearch, text: str) -> _Saved:
    """Golly would run a find under the rule and grid of its header, so they must be its own."""
    if search.frees_cells:
        raise InputError(
            "the search frees cells from the rule, so only a JSON answer can be checked"
        )
    pattern = parse_life(text)
    search = _under(search, pattern.rule)
    find = search.evolved(_placed(search, text))
    stated = format_rule(pattern)
    own = format_rule(search.empty_pattern).replace(str(search.rule), str(search.rules))
    if search.max_rule is None and (pattern.assumed or stated == own):
        return _Saved(search, find, [])
    return _Saved(search, find, [f"its header has the rule {stated}, and the search has {own}"])


def _find_in_record(search: LifeSearch, record: Record) -> _Saved:
    faults = []
    if record.get("rule") is not None:
        rule = rule_named(json_field(record, "rule", str))
        search = _under(search, rule)
        if not search.rules.holds(rule):
            faults.append(f"its rule is {rule}, and the search has {search.rules}")
    first = frozenset(cells_in_record(record))
    find = search.evolved(first)
    if record.get("generations") is not None:
        listed = json_field(record, "generations", list)
        find = tuple(frozenset(cells_in_record({"cells": cells})) for cells in listed)
    if len(find) != search.length:
        return _Saved(search, find, faults)
    for name, value in {"population": len(first), **repeat_fields(search, find)}.items():
        if record.get(name, value) != value:
            faults.append(f"its {name} is {value}, not {record[name]}")
    if find[0] != first:
        faults.append("its cells are not its generation 0")
    return _Saved(search, find, faults)


def _judge(search: LifeSearch, record: Record | None, text: str, _options: Record) -> Judgement:
    if record is not None:
        finds = [_find_in_record(search, one) for one in solutions_of(record, "cells")]
    else:
        finds = [_find_in_pattern(search, text)]
    faults = []
    for saved in finds:
        faults += find_faults(saved.search, saved.find)
        faults += saved.faults
    if faults:
        return Judgement("", list(dict.fromkeys(faults)))
    first = finds[0].find
    claim = f"it is {description(finds[0].search, first)}"
    if search.max_rule is not None and finds[0].search.max_rule is None:
        claim += f", in the rule {finds[0].search.rule}"
    if record and (record.get("optimal") or record.get("count")):
        claim += "; the rules cannot check a count or an optimum"
    return Judgement(claim, [], first)


def _own_options(search: LifeSearch) -> Record:
    """The options that an answer must not change. To a search pattern it may add conditions."""
    stated = search_options(search)
    return {key: stated[key] for key in ("rule", "edge")} if search.pattern else stated


SEARCH = Family(
    noun="a search pattern",
    command="life search",
    reading=(INPUT_FORMAT, *options.SEARCH, *options.FURTHER_CONDITIONS),
    judging=(),
    parse=parse_search,
    options=_own_options,
    write=format_search,
    judge=_judge,
    views=find_views,
    stated_in=saved_search,
)

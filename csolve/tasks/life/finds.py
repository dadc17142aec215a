"""Life searches as a family: loading, drawing, and the check of a saved find."""

from dataclasses import replace
from typing import Any

from csolve.base.errors import InputError
from csolve.base.files import FileName
from csolve.base.text import json_field, plural
from csolve.formats.life.search import (
    OPTIONS,
    format_search,
    parse_search,
    saved_search,
    search_options,
)
from csolve.formats.life.table import parse_life
from csolve.formats.life.topology import format_rule
from csolve.formats.records import Record, solutions_of
from csolve.puzzles.grid import Cells, anchored, shifted
from csolve.puzzles.life.cells import cell_set
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.search import Find, LifeSearch, find_faults
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.life.family import cells_in_record, shift_in_words
from csolve.tasks.loading import load

_MOST_PHASES_SHOWN = 24
_LEAST_FILMED = 24


def load_search(source: FileName, **options: Any) -> LifeSearch:
    """Read a search pattern. `options` are those of `LifeSearch`, and add conditions."""
    return load("life search", source, **options)


def phases_of(search: LifeSearch, find: Find) -> tuple[LifePattern, ...]:
    return tuple(search.blank.with_cells(sorted(cells)) for cells in find)


def named_phases(phases: tuple[LifePattern, ...]) -> dict[str, LifePattern]:
    return {f"Generation {n}": phase for n, phase in enumerate(phases[:_MOST_PHASES_SHOWN])}


def description(search: LifeSearch, find: Find) -> str:
    """What a find is, in the words of the field."""
    size, repeat = plural(len(find[0]), "cell"), search.repeat_of(find)
    if repeat is None:
        return f"a pattern of {size} that fits the file"
    if search.frees_cells:
        return f"a pattern of {size} that fits the file and repeats in generation {repeat[0]}"
    (period, (down, right)), glide = repeat, ""
    if search.transform and period == search.period:
        glide = f"; generation {period} is generation 0 after {search.transform}"
        cycle, shift = search.whole_cycle
        whole = replace(search, period=cycle, shift=shift, transform=None, pattern=())
        period, (down, right) = whole.repeat_of(whole.evolved(find[0])) or repeat
    grid = {"plane": "", "dead": " on this grid", "torus": " on this torus"}[search.edge]
    if {search.slid(cell, (down, right)) for cell in find[0]} != find[0]:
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
        known = dict(search.words(0))
        cells = search.blank.grid.cells_in(search.box)
        live = [cell for cell, word in known.items() if word[:2] == ("1", False)]
        first = search.blank.with_cells(
            live, [c for c in cells if c not in known or known[c].name != "1"]
        )
        return views({"Generation 0": first}, headline or "", first)
    phases, cycle = phases_of(search, find), search.whole_cycle[0]
    drawn = views(
        named_phases(phases), headline or "", phases[0], -(-_LEAST_FILMED // cycle) * cycle
    )
    if search.period is None or find != search.evolved(find[0]):
        return drawn._replace(film=lambda: film_of(phases))
    return drawn


def _placed(search: LifeSearch, text: str) -> Cells:
    """A saved find says where it lies in the box. Any other file starts at the top left."""
    pattern = parse_life(text, rule="B3/S23", edge="plane")
    if second := [note for note in pattern.notes if "a second pattern" in note]:
        raise InputError(f"a find is one pattern. {second[0]}")
    if len(pattern.unknown):
        raise InputError("a find cannot have '?' cells")
    cells, at = frozenset(cell_set(pattern.cells)), (saved_search(text) or {}).get("at")
    if not (at and cells):
        return cells
    return shifted(anchored(cells), *min(cells_in_record({"at": [at]}, "at")))


def _header_faults(search: LifeSearch, text: str) -> list[str]:
    """Golly would run a find under the rule and grid of its header, so they must be its own."""
    pattern = parse_life(text)
    stated, own = format_rule(pattern), format_rule(search.blank)
    wrong = not pattern.assumed and stated != own
    return [f"its header has the rule {stated}, and the search has {own}"] if wrong else []


def _listed(search: LifeSearch, record: Record) -> tuple[Find, list[str]]:
    """The generations of one find in a JSON answer, and where its other fields contradict them."""
    first = frozenset(cells_in_record(record))
    find = search.evolved(first)
    if record.get("generations") is not None:
        listed = json_field(record, "generations", list)
        find = tuple(frozenset(cells_in_record({"cells": cells})) for cells in listed)
    if len(find) != search.length:
        return find, []
    period, shift = search.repeat_of(find) or (None, None)
    true = {"population": len(first), "period": period, "displacement": shift and list(shift)}
    wrong = [
        f"its {key} is {true[key]}, not {record[key]}"
        for key in true
        if record.get(key, true[key]) != true[key]
    ]
    return find, wrong + ["its cells are not its generation 0"] * (find[0] != first)


def _judge(search: LifeSearch, record: Record | None, text: str, _options: Record) -> Judgement:
    if record is not None:
        finds = [_listed(search, one) for one in solutions_of(record, "cells")]
    elif search.frees_cells:
        raise InputError(
            "the search frees cells from the rule, so only a JSON answer can be checked"
        )
    else:
        finds = [(search.evolved(_placed(search, text)), _header_faults(search, text))]
    faults = [fault for find, own in finds for fault in (*find_faults(search, find), *own)]
    if faults:
        return Judgement("", list(dict.fromkeys(faults)))
    claim = f"it is {description(search, finds[0][0])}"
    if record and (record.get("optimal") or record.get("count")):
        claim += "; the rules cannot check a count or an optimum"
    return Judgement(claim, [], finds[0][0])


def _stated(search: LifeSearch) -> Record:
    """An answer may add conditions to a search pattern, but not change its world."""
    options = search_options(search)
    return {key: options[key] for key in ("rule", "edge")} if search.pattern else options


SEARCH = Family(
    noun="a search pattern",
    command="life search",
    reading={"input_format": None, **OPTIONS},
    judging={},
    parse=parse_search,
    options=_stated,
    write=format_search,
    judge=_judge,
    views=find_views,
    stated_in=saved_search,
)

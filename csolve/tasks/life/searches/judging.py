"""Reads a saved find, as a pattern or a JSON answer, and judges it against its search."""

from dataclasses import replace
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import json_field
from csolve.formats.life.pattern_formats import parse_life
from csolve.formats.life.syntax.search_patterns import (
    saved_search,
)
from csolve.formats.life.syntax.topology import format_rule
from csolve.formats.records import Record, solutions_of
from csolve.puzzles.grid import Cells, anchored, shifted
from csolve.puzzles.life.cells import cell_set
from csolve.puzzles.life.rules.rule import Rule, rule_named
from csolve.puzzles.life.searches.finds import find_faults
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.tasks.family import Judgement
from csolve.tasks.life.judging import cells_in_record
from csolve.tasks.life.searches.words import description, name_of_find, repeat_fields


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


def _under_rule(search: LifeSearch, rule: Rule) -> LifeSearch:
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
    search = _under_rule(search, pattern.rule)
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
        search = _under_rule(search, rule)
        if not search.rules.holds(rule):
            faults.append(f"its rule is {rule}, and the search has {search.rules}")
    first = frozenset(cells_in_record(record))
    find = search.evolved(first)
    if record.get("generations") is not None:
        listed = json_field(record, "generations", list)
        find = tuple(frozenset(cells_in_record({"cells": cells})) for cells in listed)
    if len(find) != search.length:
        return _Saved(search, find, faults)
    fields = {"population": len(search.counted([first])), **repeat_fields(search, find)}
    if "apgcode" in record and not find_faults(search, find):
        fields |= name_of_find(search, find)._asdict()
    for name, value in fields.items():
        if record.get(name, value) != value:
            faults.append(f"its {name} is {value}, not {record[name]}")
    if find[0] != first:
        faults.append("its cells are not its generation 0")
    return _Saved(search, find, faults)


def judge_find(search: LifeSearch, record: Record | None, text: str) -> Judgement:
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

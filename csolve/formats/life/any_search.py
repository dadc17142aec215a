"""Reads a search from any file that can state one: its own forms first, or an ordinary pattern."""

from dataclasses import replace
from typing import Any

from csolve.base.errors import InputError, OptionError, UnrecognisedError
from csolve.formats.life.search import make_search, parse_search_pattern, saved_search
from csolve.formats.life.seeds import fields_from
from csolve.formats.life.table import parse_life
from csolve.formats.life.topology import parse_rule_range
from csolve.formats.records import Record
from csolve.puzzles.life.search import LifeSearch


def parse_search(text: str, **options: Any) -> LifeSearch:
    """Read a search from text. `options` are those of `LifeSearch`, and add to it.

    Given a motion, an ordinary pattern is generation 0. With `stator`, it is an oscillator.
    """
    given = {key: value for key, value in options.items() if value is not None}
    if given.get("stator") and saved_search(text) is None:
        return _from_ordinary_pattern(text, given)
    try:
        return parse_search_pattern(text, **given)
    except OptionError:
        raise
    except InputError as error:
        has_unknown_cells = "?" in text and "*" not in text
        may_be_ordinary = isinstance(error, UnrecognisedError) or has_unknown_cells
        if not (may_be_ordinary and given.keys() & {"period", "shift", "transform"}):
            raise
    return _from_ordinary_pattern(text, given)


def _from_ordinary_pattern(text: str, given: Record) -> LifeSearch:
    options = {key: value for key, value in given.items() if key != "input_format"}
    rule = _one_rule(given)
    edge = given.get("edge")
    size = given.get("size") if edge in ("dead", "torus") else None
    pattern = parse_life(text, rule=rule, edge=edge, size=size)
    if not pattern.box.rows:
        raise InputError("this pattern has no live or unknown cell")
    written = parse_life(text, rule="B3/S23", edge="dead").grid.box
    search = make_search(**fields_from(pattern, written, options))
    what = "Its rotor is kept." if search.stator else "It is generation 0."
    summary, *notes = pattern.notes
    notes = [f"{summary} {what}", *notes, *search.notes]
    return replace(search, notes=tuple(notes), assumed=pattern.assumed)


def _one_rule(given: Record) -> str | None:
    """A pattern is read in one rule. If a range is given, that is the file's own."""
    if "rule" not in given:
        return None
    (least, most), _ = parse_rule_range(given["rule"])
    _, colon, grid = given["rule"].partition(":")
    return f"{least}{colon}{grid}" if least == most else None

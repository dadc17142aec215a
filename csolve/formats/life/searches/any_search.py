"""Reads a search from any file that can state one: its own forms first, or an ordinary pattern."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from csolve.base.arguments import text_to_parse
from csolve.base.errors import InputError, OptionError, UnrecognisedError
from csolve.formats.life.pattern_formats import parse_life
from csolve.formats.life.searches.history import with_history_as_room
from csolve.formats.life.searches.seeds import fields_from
from csolve.formats.life.syntax.search_patterns import (
    is_search_pattern,
    make_search,
    parse_search_pattern,
    saved_search,
)
from csolve.formats.life.syntax.topology import parse_rule_range
from csolve.formats.records import Record, read_record
from csolve.puzzles.life.cells import Box, cell_set
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.searches.life_search import LifeSearch

_MOTION = {"period", "shift", "transform", "catalyst"}
_PATTERN_HEADER = r"(?mi)^[ \t]*(x *= *\d+ *, *y *=|#Life 1\.0|\[M2\])"  # RLE, Life 1.0x, macrocell
_COMMENT_LINE = r"(?m)^[!#].*"


def parse_search(text: str, **options: Any) -> LifeSearch:
    """Read a search from text. `options` are those of `LifeSearch`, and add to it.

    Given a motion, an ordinary pattern or a saved find is generation 0. With `stator`, it is an
    oscillator.
    """
    text = text_to_parse(text, "load_search")
    given = {key: value for key, value in options.items() if value is not None}
    if "input_format" in given:
        return parse_search_pattern(text, **given)
    if given.get("stator"):
        _require_pattern_file(text)
        return _from_ordinary_pattern(text, given)
    has_motion = not _MOTION.isdisjoint(given)
    if saved := saved_search(text):
        has_motion = has_motion and not ("catalyst" in given and saved.get("catalyst"))
        return _from_find(text, saved, given) if has_motion else _own_search_of_find(text, given)
    if has_motion and _is_surely_ordinary(text):
        return _from_ordinary_pattern(text, given)
    try:
        return parse_search_pattern(text, **given)
    except OptionError:
        raise
    except InputError as error:
        has_unknown_cells = "?" in text and "*" not in text
        may_be_ordinary = isinstance(error, UnrecognisedError) or has_unknown_cells
        if not (may_be_ordinary and has_motion):
            raise
    return _from_ordinary_pattern(text, given)


def _from_find(text: str, saved: Record, given: Record) -> LifeSearch:
    """Its cells are generation 0. Unless `size` says otherwise, they keep their box."""
    if read_record(text):
        raise OptionError("to search from a find's cells, save it as a pattern, such as RLE")
    if not _has_cells(text):  # It is a search that was saved without any find.
        return parse_search_pattern(text, **given)
    return _from_ordinary_pattern(text, given, saved)


def _has_cells(text: str) -> bool:
    return bool(re.sub(_COMMENT_LINE, "", text).strip())


def _own_search_of_find(text: str, given: Record) -> LifeSearch:
    search = parse_search_pattern(text, **given)
    if not _has_cells(text):
        return search
    note = "This is the search that the find states. To start from its cells, give --period."
    return replace(search, notes=(*search.notes, note))


def _require_pattern_file(text: str) -> None:
    if read_record(text):
        raise OptionError("`stator` needs the oscillator as a pattern, such as RLE, not as JSON")
    if "*" in text and is_search_pattern(text):
        raise OptionError("`stator` needs an oscillator, and this is a search pattern")


def _is_surely_ordinary(text: str) -> bool:
    """Whether it has the header of a pattern format, or is plaintext.

    Some of these would also read as a search pattern, with `OO` as a variable.
    """
    if re.search(_PATTERN_HEADER, text):
        return True
    rows = re.sub(_COMMENT_LINE, "", text).split()
    return set("".join(rows)) <= set(".O?") and any(len(row) > 1 for row in rows)


def _from_ordinary_pattern(text: str, given: Record, saved: Record | None = None) -> LifeSearch:
    still = None
    if "catalyst" in given:
        text, still = with_history_as_room(text)
    pattern = _read_pattern(text, given)
    if not pattern.box.rows:
        raise InputError("this pattern has no live or unknown cell")
    written = parse_life(text, rule="B3/S23", edge="dead").grid.box
    box = _box_of_find(pattern, saved or {}) or written
    known = cell_set(_read_pattern(still, given).cells) if still else set()
    search = make_search(**fields_from(pattern, box, given, known))
    what = "Its rotor is kept." if search.stator else "It is generation 0."
    summary, *notes = pattern.notes
    notes = [f"{summary} {what}", *notes, *search.notes]
    assumed = pattern.assumed
    if "size" not in given and not pattern.grid.bounded:
        rows, columns = search.size
        assumed += (f"The box was the file's own, {rows}x{columns}: --size gives more room.",)
    return replace(search, notes=tuple(notes), assumed=assumed)


def _box_of_find(pattern: LifePattern, saved: Record) -> Box | None:
    """The box in which a saved find was found, unless edits have made it too large for that."""
    match saved.get("size"), saved.get("at"):
        case [int(rows), int(columns)], [int(top), int(left)]:
            own = pattern.box
            if 0 <= top <= rows - own.rows and 0 <= left <= columns - own.columns:
                return Box(own.top - top, own.left - left, rows, columns)
    return None


def _read_pattern(text: str, given: Record) -> LifePattern:
    """On a bounded grid, `size` is that of the grid. On the plane, it is only the search's box."""
    read = partial(parse_life, text, rule=_one_rule(given))
    edge = given.get("edge")
    if edge is None:
        pattern = read()
        if "size" not in given or not pattern.grid.bounded:
            return pattern
    size = None if edge == "plane" else given.get("size")
    return read(edge=edge, size=size)


def _one_rule(given: Record) -> str | None:
    """A pattern is read in one rule. If a range is given, that is the file's own."""
    if "rule" not in given:
        return None
    (least, most), _ = parse_rule_range(given["rule"])
    _, colon, grid = given["rule"].partition(":")
    return f"{least}{colon}{grid}" if least == most else None

"""Reads runs of cells, as RLE and MCell have them. It is vectorised, for soups of millions.

A run is a count and a tag. The tag $ ends a row, ? is an unknown cell, and any other is a live or
a dead cell. A count of 1 may be left out.
"""

import re

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError, TooLargeError
from csolve.formats.life.syntax.parsed import ParsedPattern, require_extent, require_population
from csolve.puzzles.life.cells import Array

_MOST_DIGITS = 10
_DIGITS_SHOWN = 30


def read_runs(text: str, live: str, parsed: ParsedPattern, line: int) -> None:
    """`live` lists the tags of live cells. The caller has refused any foreign character."""
    if text[-1:].isdigit():
        raise InputError("the pattern ends in a count with no cell: it may be cut short", line)
    require_population(sum(map(text.count, live + "?")), line)
    limits.require_at_most(len(text), 4 * limits.LIFE_LIVE_CELLS, "characters of runs", line)
    tags, counts = _tags_and_counts(text, line)
    rows, columns = _first_cells(tags, counts)
    is_live = np.isin(tags, list(live.encode()))
    is_unknown = tags == ord("?")
    require_population(int(counts[is_live | is_unknown].sum()), line)
    last_row = rows.max(initial=0)
    width = (columns + counts).max(initial=0)
    require_extent(int(max(last_row, width)), line)
    parsed.cells = _expand(rows[is_live], columns[is_live], counts[is_live])
    parsed.unknown = _expand(rows[is_unknown], columns[is_unknown], counts[is_unknown])


def _tags_and_counts(text: str, line: int) -> tuple[Array, Array]:
    data = np.frombuffer(text.encode(), np.uint8)
    tag_places = np.flatnonzero(data - np.uint8(ord("0")) > 9)  # Bytes below "0" wrap round.
    digit_counts = np.diff(tag_places, prepend=-1) - 1
    most_digits = digit_counts.max(initial=0)
    if most_digits > _MOST_DIGITS:
        _require_short_counts(text, line)
    counts = (digit_counts == 0).astype(np.int64)
    for power in range(most_digits):
        runs = np.flatnonzero(digit_counts > power)
        digits = data[tag_places[runs] - 1 - power] - ord("0")
        counts[runs] += digits.astype(np.int64) * 10**power
    return data[tag_places], counts


def _require_short_counts(text: str, line: int) -> None:
    if count := re.search(f"[0-9]{{{_MOST_DIGITS + 1},}}", text):
        shown = count[0][:_DIGITS_SHOWN]
        raise TooLargeError(f"too large: a run of {shown} cells passes the limit", line)


def _first_cells(tags: Array, counts: Array) -> tuple[Array, Array]:
    """The row and the column in which each run starts."""
    ends_row = tags == ord("$")
    rows = np.cumsum(counts * ends_row)
    cells_so_far = np.cumsum(counts * ~ends_row)
    cells_in_earlier_rows = np.maximum.accumulate(cells_so_far * ends_row)
    return rows, cells_so_far - counts - cells_in_earlier_rows


def _expand(rows: Array, columns: Array, counts: Array) -> Array:
    """The cells of these runs, as running totals of the step from each cell to the next."""
    is_filled = counts > 0
    rows = rows[is_filled]
    columns = columns[is_filled]
    counts = counts[is_filled]
    firsts = counts.cumsum() - counts
    steps = np.zeros((counts.sum(), 2), np.int64)
    # Within a run, each step is one to the right. Its first comes from the end of the run before.
    steps[:, 1] = 1
    steps[firsts, 0] = np.diff(rows, prepend=0)
    steps[firsts, 1] = columns
    steps[firsts[1:], 1] -= (columns + counts - 1)[:-1]
    return steps.cumsum(axis=0, out=steps)

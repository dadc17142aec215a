"""A search from an ordinary pattern, which is its generation 0 or an oscillator to keep."""

from collections.abc import Iterator

from csolve.base import limits
from csolve.base.errors import InputError, OptionError
from csolve.formats.records import Record
from csolve.puzzles.grid import Cell, Cells, shifted
from csolve.puzzles.life.ancestry import descendant
from csolve.puzzles.life.cells import Box, as_cells, box_of, cell_set
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.searches.life_search import PatternCell

_LONGEST_PERIOD = 1_000
_MOST_GROWTH = 20  # An oscillator is taken never to have this many times its first population.


def fields_from(pattern: LifePattern, written: Box, options: Record, still: set[Cell]) -> Record:
    """The fields of the search. `written` is the box of the file, dead rows included.

    `still` has the known cells of a catalyst.
    """
    own: Record = {"rule": str(pattern.rule), "edge": pattern.grid.edge, "title": pattern.title}
    if options.get("stator"):
        return own | options | _stator_fields(pattern, written, options)
    box = _box_for(pattern, written, options)
    own["still"] = sorted(shifted(still, -box.top, -box.left))
    return own | options | {"size": box.shape, "pattern": (_words_of(pattern, box),)}


def _stator_fields(pattern: LifePattern, written: Box, options: Record) -> Record:
    phases = _phases_of(pattern)
    period = len(phases)
    if options.get("period", period) != period:
        raise OptionError(f"the oscillator has period {period}, so it takes no other `period`")
    box = _box_for(pattern, _widened(written, phases), options)
    cells = period * box.rows * box.columns
    limits.require_at_most(cells, limits.SEARCH_CELLS, "cells in all generations")
    words = tuple(_words_with_open_stator(phases, box))
    return {"size": box.shape, "period": period, "pattern": words}


def _widened(box: Box, phases: list[Cells]) -> Box:
    """The least box that holds this one and every phase."""
    bottom_right = box.top + box.rows - 1, box.left + box.columns - 1
    cells = {box.corner, bottom_right}.union(*phases)
    return box_of(as_cells(sorted(cells)))


def _box_for(pattern: LifePattern, own: Box, options: Record) -> Box:
    """The pattern's grid if it has one. Else its own box, or one of `size` with the same centre."""
    if pattern.grid.bounded:
        return pattern.grid.box
    rows, columns = options.get("size", own.shape)
    if not (rows and columns):
        raise OptionError("a `size` of open length takes no file")
    limits.require_at_most(rows * columns, limits.SEARCH_CELLS, "cells in the box")
    top = own.top - (rows - own.rows) // 2
    left = own.left - (columns - own.columns) // 2
    return Box(top, left, rows, columns)


def _require_within(box: Box, cells: Cells | set[Cell], what: str) -> None:
    if not all(map(box.holds, cells)):
        raise OptionError(f"{what} does not fit in a `size` of {box.rows}x{box.columns}")


def _words_of(pattern: LifePattern, box: Box) -> tuple[PatternCell, ...]:
    live = cell_set(pattern.cells)
    unknown = cell_set(pattern.unknown)
    _require_within(box, live | unknown, "the pattern")
    return tuple(
        PatternCell() if cell in unknown else _fixed(cell, live) for cell in Grid().cells_in(box)
    )


def _phases_of(pattern: LifePattern) -> list[Cells]:
    if len(pattern.unknown):
        raise InputError("`stator` needs an oscillator whose cells are all known")
    phases = [frozenset(cell_set(pattern.cells))]
    while len(phases) <= _LONGEST_PERIOD:
        following = frozenset(descendant(pattern, set(phases[-1]), 1))
        if following == phases[0] and len(phases) == 1:
            raise InputError("`stator` needs an oscillator, and no cell of this pattern changes")
        if following == phases[0]:
            return phases
        if not following and not pattern.rule.is_b0:
            raise InputError("`stator` needs an oscillator, and this pattern dies out")
        if len(following) > _MOST_GROWTH * len(phases[0]):
            raise InputError(
                f"`stator` needs an oscillator, and this pattern grows to over {_MOST_GROWTH} "
                "times its population"
            )
        phases.append(following)
    raise InputError(
        "`stator` needs an oscillator, and this pattern was not seen again in place within "
        f"{_LONGEST_PERIOD:,} generations"
    )


def _words_with_open_stator(phases: list[Cells], box: Box) -> Iterator[tuple[PatternCell, ...]]:
    """The rotor is given in each phase. Every other cell is one variable in all of them."""
    rotor = frozenset().union(*phases) - frozenset.intersection(*phases)
    _require_within(box, rotor, "the rotor")
    cells = Grid().cells_in(box)
    for live in phases:
        yield tuple(
            _fixed(cell, live) if cell in rotor else PatternCell(f"s{number}")
            for number, cell in enumerate(cells, 1)
        )


def _fixed(cell: Cell, live: Cells | set[Cell]) -> PatternCell:
    return PatternCell("1", negated=cell not in live)

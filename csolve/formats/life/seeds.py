"""A search from an ordinary pattern, which is its generation 0 or an oscillator to keep."""

from csolve.base import limits
from csolve.base.errors import InputError, OptionError
from csolve.formats.life.topology import format_rule
from csolve.formats.records import Record
from csolve.puzzles.grid import Cell, Cells
from csolve.puzzles.life.ancestry import descendant
from csolve.puzzles.life.cells import Box, as_cells, box_of, cell_set
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.search import PatternCell

_LONGEST_PERIOD = 1_000
_MOST_GROWTH = 20  # An oscillator is taken never to have this many times its first population.


def fields_from(pattern: LifePattern, written: Box, options: Record) -> Record:
    """The fields of the search. `written` is the box of the file, dead rows included."""
    fields: Record = {"rule": format_rule(pattern), "title": pattern.title} | options
    if not options.get("stator"):
        box = _box_for(pattern, written, options)
        return fields | {"size": box.shape, "pattern": (_words_of(pattern, box),)}
    phases = _phases_of(pattern)
    if options.get("period", len(phases)) != len(phases):
        raise OptionError(f"the oscillator has period {len(phases)}, so it takes no other `period`")
    corners = [written.corner, (written.top + written.rows - 1, written.left + written.columns - 1)]
    reached = box_of(as_cells(sorted(frozenset(corners).union(*phases))))
    box = _box_for(pattern, reached, options)
    limits.require_at_most(
        len(phases) * box.rows * box.columns, limits.SEARCH_CELLS, "cells in all generations"
    )
    return fields | {
        "size": box.shape,
        "period": len(phases),
        "pattern": _with_open_stator(phases, box),
    }


def _box_for(pattern: LifePattern, own: Box, options: Record) -> Box:
    """The pattern's grid if it has one. Else its own box, or one of `size` with the same centre."""
    if pattern.grid.bounded:
        return pattern.grid.box
    rows, columns = options.get("size", own.shape)
    limits.require_at_most(rows * columns, limits.SEARCH_CELLS, "cells in the box")
    return Box(
        own.top - (rows - own.rows) // 2, own.left - (columns - own.columns) // 2, rows, columns
    )


def _require_within(box: Box, cells: Cells | set[Cell], what: str) -> None:
    if not all(map(box.holds, cells)):
        raise OptionError(f"{what} does not fit in a `size` of {box.rows}x{box.columns}")


def _words_of(pattern: LifePattern, box: Box) -> tuple[PatternCell, ...]:
    live = cell_set(pattern.cells)
    unknown = cell_set(pattern.unknown)
    _require_within(box, live | unknown, "the pattern")
    return tuple(
        PatternCell() if cell in unknown else PatternCell("1", negated=cell not in live)
        for cell in Grid().cells_in(box)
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
        if not following or len(following) > _MOST_GROWTH * len(phases[0]):
            break
        phases.append(following)
    raise InputError(
        f"`stator` needs an oscillator, and this pattern was not seen again in place within "
        f"{len(phases):,} generations"
    )


def _with_open_stator(phases: list[Cells], box: Box) -> tuple[tuple[PatternCell, ...], ...]:
    """The rotor is given in each phase. Every other cell is one variable in all of them."""
    rotor = frozenset().union(*phases) - frozenset.intersection(*phases)
    _require_within(box, rotor, "the rotor")
    cells = Grid().cells_in(box)
    return tuple(
        tuple(
            PatternCell("1", negated=cell not in live)
            if cell in rotor
            else PatternCell(f"s{number}")
            for number, cell in enumerate(cells, 1)
        )
        for live in phases
    )

"""The check of an ancestor: step it forwards, cell by cell, and compare."""

from collections import Counter
from collections.abc import Iterable

from csolve.puzzles.grid import Cell, place_name
from csolve.puzzles.life.cells import Box, cell_set
from csolve.puzzles.life.pattern import LifePattern

_MOST_FAULTS = 20


def descendant(pattern: LifePattern, live: set[Cell], generations: int) -> set[Cell]:
    """What these cells become by the pattern's age, rule and grid. It shares nothing with numpy."""
    grid, phases = pattern.grid, pattern.phases
    for left in range(generations, 0, -1):
        blocks, rule = Counter[Cell](), phases[left % 2]
        for cell in live:
            for place, other in enumerate(grid.neighbourhood(cell)):
                blocks[other] += 1 << place
        cells: Iterable[Cell] = grid.cells_in(grid.box) if rule.is_b0 else blocks
        live = {cell for cell in cells if rule.table[blocks[cell]] and grid.area(Box(*cell, 1, 1))}
    return live


def centre_box(target: LifePattern) -> Box:
    """The box about whose centre an ancestor is symmetric: the target's, or else its grid."""
    return target.box if target.box.rows else target.grid.box


def ancestor_faults(
    target: LifePattern, ancestor: set[Cell], generations: int, within: Box | None = None
) -> list[str]:
    """Where the ancestor's descendant differs from the target; only inside `within`, if given."""
    reached, wanted = descendant(target, ancestor, generations), cell_set(target.cells)
    wrong = (reached ^ wanted) - cell_set(target.unknown)
    if within is not None:
        wrong &= set(target.grid.cells_in(within))
    states = ("dead", "live")
    return [
        f"{place_name(cell)} ends {states[cell in reached]}, and should be {states[cell in wanted]}"
        for cell in sorted(wrong)[:_MOST_FAULTS]
    ] + [f"and {len(wrong) - _MOST_FAULTS} more cells differ"] * (len(wrong) > _MOST_FAULTS)


def aligned(target: LifePattern, ancestor: set[Cell], generations: int) -> set[Cell]:
    """The ancestor, moved so that its descendant lies on the target, if it can be.

    A file need not say where its pattern lies, and along an unbounded axis it does not matter.
    """
    reached, wanted = descendant(target, ancestor, generations), cell_set(target.cells)
    allowed = wanted | cell_set(target.unknown)
    if not reached or wanted <= reached <= allowed:
        return ancestor
    shifts = [
        (
            0 if target.grid.rows else row - min(reached)[0],
            0 if target.grid.columns else column - min(reached)[1],
        )
        for row, column in sorted(allowed)
        if not wanted or (row, column) <= min(wanted)
    ]
    for down, right in shifts:
        if wanted <= {(row + down, column + right) for row, column in reached} <= allowed:
            return {(row + down, column + right) for row, column in ancestor}
    return ancestor

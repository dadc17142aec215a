"""The check of an ancestor: step it forwards, cell by cell, and compare."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from csolve.puzzles.grid import Cell, place_name, shifted
from csolve.puzzles.life.cells import Box, cell_set
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.rules.rule import Rule

_FURTHEST_SHIFT = 12  # between the boxes of a target and of an inexact descendant


def descendant(pattern: LifePattern, live: set[Cell], generations: int) -> set[Cell]:
    """What these cells become after so many generations, if they end at the pattern's age.

    It uses the pattern's rule and grid, and shares no code with the engines that it checks.
    """
    phases = pattern.phases
    # The phases alternate, counted back from the pattern's age. They differ only under a B0 rule.
    for remaining in range(generations, 0, -1):
        live = _next_generation(live, phases[remaining % 2], pattern.grid)
    return live


def _next_generation(live: set[Cell], rule: Rule, grid: Grid) -> set[Cell]:
    # Each live cell sets its own bit in the 3x3 block of every cell round it.
    blocks = Counter[Cell]()
    for cell in live:
        for place, neighbour in enumerate(grid.neighbourhood(cell)):
            blocks[neighbour] += 1 << place
    candidates: Iterable[Cell] = grid.cells_in(grid.box) if rule.is_b0 else blocks
    return {
        cell for cell in candidates if rule.table[blocks[cell]] and not grid.is_beyond_edge(cell)
    }


def centre_box(target: LifePattern) -> Box:
    """The box about whose centre an ancestor is symmetric: the target's, or else its grid."""
    return target.box if target.box.rows else target.grid.box


def wrong_cells(target: LifePattern, ancestor: set[Cell], generations: int) -> set[Cell]:
    """The cells in which the ancestor's descendant differs from the target."""
    reached = descendant(target, ancestor, generations)
    return (reached ^ cell_set(target.cells)) - cell_set(target.unknown)


def ancestor_faults(
    target: LifePattern, ancestor: set[Cell], generations: int, within: Box | None = None
) -> list[str]:
    """Where the ancestor's descendant differs from the target; only inside `within`, if given."""
    wanted = cell_set(target.cells)
    wrong = wrong_cells(target, ancestor, generations)
    if within is not None:
        wrong &= set(target.grid.cells_in(within))
    faults = []
    for cell in sorted(wrong):
        actual, expected = ("dead", "live") if cell in wanted else ("live", "dead")
        faults.append(f"{place_name(cell)} ends {actual}, and should be {expected}")
    return faults


def aligned(target: LifePattern, ancestor: set[Cell], generations: int) -> set[Cell]:
    """The ancestor, moved so that its descendant lies on the target, if it can be.

    A file need not say where its pattern lies, and along an unbounded axis it does not matter.
    """
    reached = descendant(target, ancestor, generations)
    wanted = cell_set(target.cells)
    allowed = wanted | cell_set(target.unknown)
    if not reached or wanted <= reached <= allowed:
        return ancestor
    # The descendant's first cell must land on the target's first, or on an unknown one before it.
    first_row, first_column = min(reached)
    landings = sorted(allowed)
    if wanted:
        landings = landings[: landings.index(min(wanted)) + 1]
    for row, column in landings:
        down = 0 if target.grid.rows else row - first_row
        right = 0 if target.grid.columns else column - first_column
        if wanted <= shifted(reached, down, right) <= allowed:
            return set(shifted(ancestor, down, right))
    return ancestor


def moved_to(corner: Cell, cells: set[Cell], grid: Grid) -> set[Cell]:
    """These cells, moved along each unbounded axis so that their box has this top left."""
    if not cells:
        return cells
    down, right = _shift_to(corner, cells, grid)
    return set(shifted(cells, down, right))


def _shift_to(corner: Cell, cells: set[Cell], grid: Grid) -> tuple[int, int]:
    top, left = corner
    down = 0 if grid.rows else top - min(row for row, _ in cells)
    right = 0 if grid.columns else left - min(column for _, column in cells)
    return down, right


def aligned_inexactly(
    target: LifePattern, ancestor: set[Cell], generations: int, wrong: int
) -> set[Cell]:
    """As `aligned`, for an ancestor that is said to leave so many cells wrong.

    If that is not so where it lies, it is moved to the nearby place where it leaves the fewest.
    """
    reached = descendant(target, ancestor, generations)
    wanted = cell_set(target.cells)
    unknown = cell_set(target.unknown)

    def wrong_after(shift: tuple[int, int]) -> int:
        return len((shifted(reached, *shift) ^ wanted) - unknown)

    if not reached or wrong_after((0, 0)) == wrong:
        return ancestor
    grid = target.grid
    down, right = _shift_to(target.box.corner, reached, grid)
    downs = [0] if grid.rows else _shifts_near(down)
    rights = [0] if grid.columns else _shifts_near(right)
    best_shift = min([(0, 0), *product(downs, rights)], key=wrong_after)
    return set(shifted(ancestor, *best_shift))


def _shifts_near(shift: int) -> range:
    return range(shift - _FURTHEST_SHIFT, shift + _FURTHEST_SHIFT + 1)

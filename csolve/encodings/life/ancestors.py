"""Ancestors of a Life pattern, all generations at once.

    live[g][cell]   the cell lives in generation g; 0 is the oldest and the pattern is the last

Two formulas answer three questions, which must not be confused:

    patch, no rings     The box is fixed and all else is free. UNSAT: an orphan, so a Garden of
                        Eden. SAT: nothing yet.
    patch, four rings   The same with four dead rings round the box. For B3/S23 on the plane and
                        one generation, this decides it (Salo and Törmä, arXiv 1912.00692).
    finite, margin m    The oldest generation is dead beyond the margin. SAT: an ancestor.
                        UNSAT: none within the margin, and nothing more.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from csolve.encodings.formula import Fact, Formula, counter_size, require_size
from csolve.encodings.life.cell import DEAD, LIVE, clause_patterns
from csolve.encodings.life.spacetime import (
    Spacetime,
    generations_from,
    its_population_is_within_bounds,
)
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.ancestry import ancestor_faults, centre_box
from csolve.puzzles.life.cells import Box, cell_set
from csolve.puzzles.life.conditions import Conditions
from csolve.puzzles.life.pattern import LifePattern

DECIDING_RINGS = 4
_LEAST_COST_PER_CELL = 10  # in clauses, since a cell takes time and memory even if it needs none
LEGEND = (
    "'live G ROW COLUMN': that cell lives in generation G. Generation 0 is the oldest.",
    "Row 0, column 0 is the top left of the input. A margin bounds generation 0 only.",
)


@dataclass(frozen=True)
class Ancestry:
    """`reach` is the margin of a finite ancestor, or the dead rings of a patch.

    A reach of None is the whole of a bounded grid, where the two formulas are one. A patch with a
    `window` fixes only that box, whatever its reach.
    """

    pattern: LifePattern
    generations: int
    finite: bool
    reach: int | None
    conditions: Conditions = field(default_factory=Conditions)  # on the oldest generation
    window: Box | None = None

    def __str__(self) -> str:
        if self.window:
            top, left, rows, columns = self.window
            return f"the window of {rows}x{columns} at [{top}, {left}]"
        if self.reach is None:
            return "the whole grid"
        return f"margin {self.reach}" if self.finite else f"dead rings {self.reach}"

    def box(self, generation: int) -> Box:
        """The cells of this generation that the formula has.

        A finite ancestor can spread by a cell in each generation, so its boxes grow. A patch needs
        all the cells that its next generation depends on, so its boxes shrink.
        """
        if self.window:
            return self.window.grown(self.generations - generation)
        can_fill_grid = self.finite and generation > 0 and self.pattern.rule.is_b0
        if self.reach is None or can_fill_grid:
            return self.pattern.grid.box
        spread = generation if self.finite else self.generations - generation
        return self.pattern.box.grown(self.reach + spread)

    def cells(self, generation: int) -> list[Cell]:
        return self.pattern.grid.cells_in(self.box(generation))

    def allows(self, cell: Cell) -> bool:
        """Whether this cell is in the oldest generation."""
        return self.pattern.grid.covers(self.box(0), cell)

    def faults(self, oldest: set[Cell]) -> list[str]:
        """What the rules say against a model. A patch answers only for the cells that it fixes."""
        within = None if self.finite else self.box(self.generations)
        return [
            *ancestor_faults(self.pattern, oldest, self.generations, within),
            *self.conditions.population_faults(oldest),
            *self.conditions.symmetry_faults(oldest, centre_box(self.pattern), self.pattern.grid),
        ]

    def require_size(self) -> None:
        """Refuse the formula if its estimated size is too large."""
        grid = self.pattern.grid
        clauses = 0
        if self.conditions.bounds_population:
            highest_count = self.conditions.most or self.conditions.least
            clauses = counter_size(grid.area(self.box(0)), highest_count)
        require_size(self.generations)
        for generation in range(1, self.generations + 1):
            result = False if generation == self.generations else None  # Most of a target is dead.
            per_cell = max(_LEAST_COST_PER_CELL, len(clause_patterns(self.pattern.rule, 0, result)))
            cells = max(1, grid.area(self.box(generation)))
            clauses += per_cell * cells
            require_size(clauses)


def encode(
    ancestry: Ancestry, cnf: Formula, *, smallest: bool = False, assumable: bool = False
) -> dict[Cell, int]:
    """With `assumable`, the pattern is left open, and this returns a literal for each cell."""
    ancestry.require_size()
    pattern = ancestry.pattern
    conditions = ancestry.conditions
    earlier = range(ancestry.generations)
    spacetime = Spacetime(cnf, pattern.rule, pattern.grid, map(ancestry.cells, earlier))
    states = _target_states(ancestry)
    target = {cell: cnf.variable() for cell in states} if assumable else states

    spacetime.symmetric(0, conditions.transforms, centre_box(pattern))
    layers = [spacetime.layer(generation) for generation in earlier]
    for before, after in pairwise([*layers, target]):
        spacetime.each_cell_follows_the_rule(before, after)
    oldest = list(spacetime.own[0].values())
    its_population_is_within_bounds(cnf, conditions, oldest)
    if smallest:
        for variable in oldest:
            cnf.prefer(-variable)

    if not assumable:
        return {}
    return {
        cell: variable if states[cell] == LIVE else -variable for cell, variable in target.items()
    }


def encode_closest(ancestry: Ancestry, cnf: Formula) -> None:
    """Any ancestor within the margin is a model. Each wrong cell breaks a soft clause."""
    right = encode(ancestry, cnf, assumable=True)
    for is_right in right.values():
        cnf.prefer(is_right)
    cnf.label((abs(right[cell]), ("becomes", *cell)) for cell in right)


def _target_states(ancestry: Ancestry) -> dict[Cell, int]:
    """LIVE or DEAD for each cell that the last generation fixes."""
    live = cell_set(ancestry.pattern.cells)
    unknown = cell_set(ancestry.pattern.unknown)
    return {
        cell: LIVE if cell in live else DEAD
        for cell in ancestry.cells(ancestry.generations)
        if cell not in unknown
    }


def oldest_from(facts: Iterable[Fact]) -> set[Cell]:
    return set(generations_from(facts, 1)[0])


def settled(ancestry: Ancestry, fact: Fact) -> bool | None:
    """The truth of a fact that has no variable. None if the formula leaves that cell out."""
    match fact:
        case ("live", int(generation), int(row), int(column)):
            cell = row, column
            grid = ancestry.pattern.grid
            if grid.bounded and not grid.box.holds(cell):
                return None
            if generation == ancestry.generations and cell in cell_set(ancestry.pattern.unknown):
                return None
            if generation == ancestry.generations and grid.covers(ancestry.box(generation), cell):
                return cell in cell_set(ancestry.pattern.cells)
            if 0 <= generation <= ancestry.generations and ancestry.finite:
                return False
    return None

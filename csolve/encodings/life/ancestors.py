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
from csolve.encodings.life.spacetime import Spacetime, generations_from
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.ancestry import ancestor_faults, centre_box
from csolve.puzzles.life.cells import Box, cell_set
from csolve.puzzles.life.conditions import Conditions
from csolve.puzzles.life.pattern import LifePattern

DECIDING_RINGS = 4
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
            return "the window of {2}x{3} at [{0}, {1}]".format(*self.window)
        if self.reach is None:
            return "the whole grid"
        return f"margin {self.reach}" if self.finite else f"dead rings {self.reach}"

    def box(self, generation: int) -> Box:
        """A finite ancestor spreads as it ages. A patch depends on a wider one before it."""
        if self.window:
            return self.window.grown(self.generations - generation)
        if self.reach is None or (self.finite and generation and self.pattern.rule.is_b0):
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
        grid, rule, total = self.pattern.grid, self.pattern.rule, 0
        if self.conditions.bounds_population:
            total = counter_size(
                grid.area(self.box(0)), self.conditions.most or self.conditions.least
            )
        require_size(self.generations)
        for generation in range(1, self.generations + 1):
            known = False if generation == self.generations else None
            per_cell = max(10, len(clause_patterns(rule, 0, known)))
            require_size(total := total + per_cell * max(1, grid.area(self.box(generation))))


def encode(
    ancestry: Ancestry, cnf: Formula, *, smallest: bool = False, assumable: bool = False
) -> dict[Cell, int]:
    """With `assumable`, the pattern is left open, and this returns a literal for each cell."""
    ancestry.require_size()
    pattern, last = ancestry.pattern, ancestry.generations
    block = Spacetime(cnf, pattern.rule, pattern.grid, map(ancestry.cells, range(last)))
    wanted, either = cell_set(pattern.cells), cell_set(pattern.unknown)
    target = {
        cell: cnf.variable() if assumable else LIVE if cell in wanted else DEAD
        for cell in ancestry.cells(last)
        if cell not in either
    }
    conditions, oldest = ancestry.conditions, list(block.own[0].values())
    block.symmetric(0, conditions.transforms, centre_box(pattern))
    for before, after in pairwise([*map(block.layer, range(last)), target]):
        block.follows(before, after)
    cnf.between(conditions.least, conditions.most, oldest)
    if smallest:
        for variable in oldest:
            cnf.prefer(-variable)
    return {cell: n if cell in wanted else -n for cell, n in target.items()} if assumable else {}


def oldest_from(facts: Iterable[Fact]) -> set[Cell]:
    return set(generations_from(facts, 1)[0])

"""What an engine for Life backwards is asked, and what it hands back."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from csolve.base import limits
from csolve.encodings.life.ancestors import DECIDING_RINGS, Ancestry
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.conditions import Conditions
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.rules.rule import CONWAY

MARGINS = (0, 1, 2, 3, 4, 6, 8, 12)
_RINGS_TRIED = (0, DECIDING_RINGS, MARGINS[-1])  # After these margins, a patch is tried too.
_LARGE_AREA = 900  # cells; the parent of a pattern with a larger box is first sought in windows
_MOST_GENERATIONS_SWEPT = 6


@dataclass(frozen=True)
class FindParent:
    puzzle: LifePattern
    generations: int = 1
    margin: int | None = None
    solutions: int | None = None
    smallest: bool = False
    conditions: Conditions = field(default_factory=Conditions)

    @property
    def wanted(self) -> int:
        return self.solutions or 1

    @property
    def sweeps(self) -> bool:
        """Whether to try windows first: the pattern is large, and any one ancestor will do."""
        if self.wanted > 1 or self.smallest or self.conditions.options():
            return False
        if self.generations > _MOST_GENERATIONS_SWEPT or self.puzzle.rule.is_b0:
            return False
        # A deep ancestor of a compact pattern is no easier in windows.
        box = self.puzzle.box
        return box.rows * box.columns > _LARGE_AREA * self.generations**2

    @property
    def races_margins(self) -> bool:
        """Whether an ancestor within any margin will do."""
        return self.margin is None and self.wanted == 1 and not self.smallest

    def require_size(self) -> None:
        limits.require_at_most(
            self.puzzle.population, limits.LIFE_TARGET_CELLS, "live cells in a target"
        )
        if not self.sweeps:
            next(self.stages()).require_size()
        limits.require_at_most(
            max(map(abs, self.puzzle.box)), limits.LIFE_LISTED_COORDINATE, "cells from side to side"
        )

    def exact_ancestry(self, reach: int | None, *, finite: bool) -> Ancestry:
        """The formula of just this reach.

        A patch gets none of the user's conditions, so that refuting it rules out every ancestor.
        """
        ancestry = Ancestry(self.puzzle, self.generations, finite, reach)
        return replace(ancestry, conditions=self.conditions) if finite else ancestry

    def ancestry(self, reach: int | None, *, finite: bool) -> Ancestry:
        """The formula of this reach, or of the whole grid if that is no larger."""
        ancestry = self.exact_ancestry(reach, finite=finite)
        grid = self.puzzle.grid
        tightest = ancestry.box(0 if finite else self.generations)
        if grid.bounded and grid.area(tightest) == grid.rows * grid.columns:
            return self.exact_ancestry(None, finite=True)
        return ancestry

    def stages(self) -> Iterator[Ancestry]:
        """The formulas to solve, in order.

        They are growing margins, and between them the patches that could refute all margins at
        once.
        """
        for margin in MARGINS if self.margin is None else [self.margin]:
            ancestry = self.ancestry(margin, finite=True)
            yield ancestry
            if ancestry.reach is None or self.margin is not None:
                return
            if margin in _RINGS_TRIED:
                yield self.ancestry(margin, finite=False)
        if self.puzzle.grid.bounded:
            yield self.ancestry(None, finite=True)


@dataclass(frozen=True)
class ShrinkOrphan:
    """Asks for a minimal set of cells that still refutes the patch with this many dead rings."""

    puzzle: LifePattern
    rings: int | None
    window: Box | None = None

    @property
    def patch(self) -> Ancestry:
        if self.window:
            return Ancestry(self.puzzle, generations=1, finite=False, reach=0, window=self.window)
        return FindParent(self.puzzle).ancestry(self.rings, finite=False)


class Model(NamedTuple):
    """The oldest generation of a model. `finite` and `reach` name its formula, as in `Ancestry`."""

    cells: set[Cell]
    finite: bool
    reach: int | None


class Verdict(NamedTuple):
    """The last formula solved, and whether it had a model."""

    satisfiable: bool
    finite: bool
    reach: int | None
    window: Box | None = None

    @property
    def refutes_all(self) -> bool:
        return not self.satisfiable and (not self.finite or self.reach is None)


def is_decided_by_rings(pattern: LifePattern) -> bool:
    """Whether Salo and Törmä's theorem holds: a patch with four dead rings settles the question."""
    return pattern.rule == CONWAY and pattern.grid.edge == "plane"

"""What an engine for Life backwards is asked, and what it hands back."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from csolve.encodings.life.ancestors import DECIDING_RINGS, Ancestry
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.conditions import Conditions
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.rule import CONWAY

MARGINS = (0, 1, 2, 3, 4, 6, 8, 12)
_RINGS_TRIED = (0, DECIDING_RINGS, MARGINS[-1])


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

    def exactly(self, reach: int | None, *, finite: bool) -> Ancestry:
        """A patch has no conditions, so that to refute it rules out every ancestor."""
        ancestry = Ancestry(self.puzzle, self.generations, finite, reach)
        return replace(ancestry, conditions=self.conditions) if finite else ancestry

    def ancestry(self, reach: int | None, *, finite: bool) -> Ancestry:
        """The formula of this reach, or of the whole grid if that is no larger."""
        ancestry = self.exactly(reach, finite=finite)
        grid, tightest = self.puzzle.grid, ancestry.box(0 if finite else self.generations)
        if grid.bounded and grid.area(tightest) == grid.rows * grid.columns:
            return self.exactly(None, finite=True)
        return ancestry

    def stages(self) -> Iterator[Ancestry]:
        """Growing margins, and between them the patches that could refute all margins at once."""
        for margin in MARGINS if self.margin is None else [self.margin]:
            yield (ancestry := self.ancestry(margin, finite=True))
            if ancestry.reach is None or self.margin is not None:
                return
            if margin in _RINGS_TRIED:
                yield self.ancestry(margin, finite=False)
        if self.puzzle.grid.bounded:
            yield self.ancestry(None, finite=True)


@dataclass(frozen=True)
class ShrinkOrphan:
    """Find the fewest cells that still refute the patch with this many dead rings."""

    puzzle: LifePattern
    rings: int | None

    @property
    def patch(self) -> Ancestry:
        return FindParent(self.puzzle).ancestry(self.rings, finite=False)


class Model(NamedTuple):
    """The oldest generation of a model of this formula."""

    cells: set[Cell]
    finite: bool
    reach: int | None


class Verdict(NamedTuple):
    """The last formula solved, and whether it had a model."""

    satisfiable: bool
    finite: bool
    reach: int | None

    @property
    def refutes_all(self) -> bool:
        return not self.satisfiable and (not self.finite or self.reach is None)


def is_decided_by_rings(pattern: LifePattern) -> bool:
    return pattern.rule == CONWAY and pattern.grid.edge == "plane"

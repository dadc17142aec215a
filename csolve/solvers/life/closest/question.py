"""What an engine for the closest ancestor is asked.

A solution is an array of the oldest generation's live cells. It costs its number of wrong cells.
"""

import time
from dataclasses import dataclass
from functools import cached_property

from csolve.encodings.life.ancestors import Ancestry
from csolve.puzzles.life.pattern import LifePattern

STALLED = "it has stopped gaining"
_LEAST_SECONDS_APART = 0.5
_SECONDS_APART_PER_CELL = 2e-6


@dataclass(frozen=True)
class FindClosest:
    """Asks for the ancestor whose descendant has the fewest wrong cells.

    A `margin` of None is the whole grid. `deadline` is the reading of `time.monotonic` at which a
    timeout ends the work. The annealing uses it to finish cooling in time.
    """

    puzzle: LifePattern
    generations: int
    margin: int | None
    deadline: float | None = None

    @cached_property
    def ancestry(self) -> Ancestry:
        return Ancestry(self.puzzle, self.generations, finite=True, reach=self.margin)

    @property
    def seconds_between_reports(self) -> float:
        """The least time between two reports of an ancestor.

        It grows with the size, since the runner steps each reported ancestor forward.
        """
        cells = self.puzzle.grid.area(self.ancestry.box(0)) * self.generations
        return max(_LEAST_SECONDS_APART, _SECONDS_APART_PER_CELL * cells)


class Pace:
    """Limits how often a better ancestor is reported."""

    def __init__(self, question: FindClosest) -> None:
        self._seconds = question.seconds_between_reports
        self._next = time.monotonic() + _LEAST_SECONDS_APART

    def is_due(self) -> bool:
        now = time.monotonic()
        if now < self._next:
            return False
        self._next = now + self._seconds
        return True

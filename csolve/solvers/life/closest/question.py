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
    """A `margin` of None is the whole grid. `deadline` is when a timeout ends the work.

    That is a reading of `time.monotonic`, so that the annealing can be cold by then.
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
        """The runner steps each reported ancestor forward, which takes longer for a large one."""
        cells = self.puzzle.grid.area(self.ancestry.box(0)) * self.generations
        return max(_LEAST_SECONDS_APART, _SECONDS_APART_PER_CELL * cells)


class Pace:
    """Says when to report a gain."""

    def __init__(self, question: FindClosest) -> None:
        self._seconds = question.seconds_between_reports
        self._next = time.monotonic() + _LEAST_SECONDS_APART

    def is_due(self) -> bool:
        now = time.monotonic()
        if now < self._next:
            return False
        self._next = now + self._seconds
        return True

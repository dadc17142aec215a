"""The search engine for the closest ancestor: rounds of annealing, each longer than the last.

A round starts from the best ancestor so far at a high temperature, and cools it slowly.
"""

import math
import time
from collections.abc import Iterator
from itertools import count

import numpy as np

from csolve.base.errors import GaveUp, SolverError
from csolve.puzzles.life.cells import Array, as_cells
from csolve.puzzles.life.pattern import LifePattern
from csolve.solvers.life.closest.annealing import anneal, random_draws, restep
from csolve.solvers.life.closest.arena import Layout
from csolve.solvers.life.closest.question import STALLED, FindClosest, Pace
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

_FIRST_STEPS_PER_CELL = 20
_GROWTH = 4  # Each round is this many times as long as the one before.
_MOST_ROUNDS = 12
_LEAST_BATCH = 1_000  # steps between two looks at the clock and at the best ancestor
# Over more generations a flip affects more cells, so the temperature starts higher.
_FIRST_TEMPERATURE = 0.36
_TEMPERATURE_PER_GENERATION = 0.08
_COOLING = 0.45  # A round ends at this share of its first temperature.
_SHARE_OF_TIME_LEFT = 0.92  # The last round before a timeout takes this much.


class _Search:
    """Anneals in rounds. `best` is the best ancestor so far, and has `fewest` wrong cells."""

    def __init__(self, question: FindClosest, settings: Settings, report: Reporter) -> None:
        self._question = question
        self._report = report
        self._pace = Pace(question)
        self._rng = np.random.default_rng(abs(settings.seed or 0))
        self._layout = Layout(question.ancestry)
        self._arena = self._layout.arena()
        self._reported = math.inf
        self._steps_a_second = math.inf
        self.best: Array = self._arena.cells[0].copy()
        self.fewest = restep(self._arena)

    def rounds(self) -> Iterator[None]:
        """Run ever longer rounds until no cell is wrong, and yield after each."""
        steps = _FIRST_STEPS_PER_CELL * self.best.size
        for _ in range(_MOST_ROUNDS):
            self._round(steps)
            yield
            if not self.fewest:
                return
            steps *= _GROWTH
        raise GaveUp(STALLED)

    def _round(self, steps: int) -> None:
        arena = self._arena
        arena.cells[0] = self.best
        wrong = restep(arena)
        first_temperature = (
            _FIRST_TEMPERATURE + _TEMPERATURE_PER_GENERATION * self._question.generations
        )
        batch = max(_LEAST_BATCH, self.best.size // 8)
        taken = 0
        started = time.monotonic()
        for share in self._shares_done(steps, batch):
            draws = random_draws(arena, batch, first_temperature * _COOLING**share, self._rng)
            wrong = anneal(arena, draws, wrong)
            taken += batch
            if wrong < self.fewest:
                self.fewest = wrong
                self.best[:] = arena.cells[0]
            if not wrong:
                break
            self._report_progress(share)
        self._steps_a_second = taken / (time.monotonic() - started)
        if wrong != restep(arena):
            raise SolverError("the annealing has lost count of its wrong cells")
        self._report_best()

    def _shares_done(self, steps: int, batch: int) -> Iterator[float]:
        """Before each batch, how far the round has come, from 0 up to 1.

        If the next round would not end before the deadline, this one takes all the time left.
        """
        started = time.monotonic()
        deadline = self._question.deadline or math.inf
        seconds = _SHARE_OF_TIME_LEFT * (deadline - started)
        seconds_for_two_rounds = (1 + _GROWTH) * steps / self._steps_a_second
        is_last = 0 < seconds < seconds_for_two_rounds
        for taken in count(0, batch):
            share = (time.monotonic() - started) / seconds if is_last else taken / steps
            if share >= 1:
                return
            yield share

    def _report_progress(self, share: float) -> None:
        if reason := self._report.limit():
            raise GaveUp(reason)
        if self._report.due():
            self._report.progress(f"annealing, {share:.0%} through this round")
        if self.fewest < self._reported and self._pace.is_due():
            self._report_best()

    def _report_best(self) -> None:
        if self.fewest < self._reported:
            self._reported = self.fewest
            self._report.solution(self._layout.cells_of(self.best))


def by_annealing(question: FindClosest, settings: Settings, report: Reporter) -> None:
    require_compiled("life/closest", report)
    for _ in _Search(question, settings, report).rounds():
        pass


def warm_up() -> None:
    """Call every kernel once."""
    question = FindClosest(LifePattern(as_cells([(0, 0)])), generations=1, margin=1)
    next(_Search(question, Settings(), Reporter()).rounds())

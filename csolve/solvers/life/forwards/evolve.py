"""Steps a pattern until a given generation, or until it dies or repeats."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from csolve.base import limits
from csolve.base.errors import GaveUp, HandOver
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array
from csolve.puzzles.life.pattern import LifePattern, Packed
from csolve.puzzles.life.tree import Tree
from csolve.solvers.life.forwards.steppers import Patches, Stepper, stepper_for
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import machine, memory_limit
from csolve.solvers.runtime.memory_limit import NO_MEMORY, stops_without_memory
from csolve.solvers.settings import Settings

MOST_GENERATIONS = 10_000
_STRIDE = 64  # With a fixed end, look for a cycle to skip only this often.
_MOST_REMEMBERED = 100_000

_BYTES_PER_LIVE_CELL = 200
_BYTES_PER_LISTED_CELL = 48
_BYTES_PER_GRID_CELL = 3
_ALWAYS_FITS = 2**27  # bytes

# HashLife pays off on a long run. A run is measured in the cells that numpy would step, with a
# fixed number added for the overhead of each generation.
_LONG_RUN = 40_000_000
_FIXED_CELLS_PER_GENERATION = 5_000
_LEAST_GENERATIONS_FOR_HASHLIFE = 512
# With more live cells than this, HashLife takes over without waiting to see a cycle.
_MOST_CELLS_WATCHED = 20_000


@dataclass(frozen=True)
class Evolve:
    """Reach generation `steps`; or, without it, run until the pattern dies or repeats."""

    puzzle: LifePattern
    steps: int | None = None
    on_generation: Callable[[int, LifePattern], None] | None = None
    resumed: tuple[LifePattern, int] | None = None  # how far another engine has come


class Ending(NamedTuple):
    """Where a run stopped, and why. `reason` names a limit that cut it short."""

    pattern: LifePattern
    generation: int
    stopped: str
    period: int | None = None
    displacement: Cell | None = None
    reason: str = ""


def generations(pattern: LifePattern) -> Iterator[LifePattern]:
    """The pattern, and then each later generation, without end."""
    stepper = stepper_for(pattern)
    for generation in count():
        yield pattern.later(stepper.packed(), generation)
        stepper.step()


@stops_without_memory()
def evolve(question: Evolve, settings: Settings, report: Reporter) -> None:
    pattern = question.puzzle
    area = pattern.grid.cell_count  # 0 if the grid is unbounded
    if area <= limits.LIFE_GRID_CELLS and not _fits(area * _BYTES_PER_GRID_CELL, settings):
        raise GaveUp(NO_MEMORY)
    if report.may_hand_over and _is_for_hashlife(question, pattern.population, 0):
        raise HandOver(question)
    if report.may_hand_over and _lacks_room_for_hashlife(question):
        report.warn("the memory limit leaves no room for HashLife, so this run may be slow")
    if not area:
        _require_unbounded_run_can_start(question, settings)
    ending = step_by_step(question, stepper_for(pattern), settings, report)
    finish(ending, report)


def _require_unbounded_run_can_start(question: Evolve, settings: Settings) -> None:
    if question.steps != 0 and _is_too_large_to_start(question.puzzle, settings):
        raise GaveUp(NO_MEMORY)
    reach = max(map(abs, question.puzzle.box))
    limits.require_at_most(reach, 2 * limits.LIFE_COORDINATE, "cells from side to side for numpy")


def finish(ending: Ending, report: Reporter) -> None:
    """Report the last generation reached, and then raise `GaveUp` if a limit cut the run short."""
    report.solution(ending)
    if ending.reason:
        raise GaveUp(ending.reason)
    report.exhausted()


def _lacks_room_for_hashlife(question: Evolve) -> bool:
    is_long = (question.steps or 0) > MOST_GENERATIONS
    return (
        is_long and question.puzzle.grid.edge == "plane" and not memory_limit.has_room_for_numba()
    )


def _is_too_large_to_start(pattern: LifePattern, settings: Settings) -> bool:
    if not pattern.listable:
        # Only HashLife can run it. If that would fit, memory is not at fault, and the attempt to
        # list its cells gives the right error.
        return not memory_limit.has_room_for_numba()
    return not _fits(pattern.population * _BYTES_PER_LIVE_CELL, settings)


def _is_for_hashlife(question: Evolve, population: int, generation: int) -> bool:
    """Whether HashLife should take the run over at this generation.

    A small pattern is first watched for a cycle, which numpy can skip.
    """
    pattern = question.puzzle
    if pattern.grid.edge != "plane" or question.steps is None or question.on_generation:
        return False
    if isinstance(pattern.packed, Tree):
        return memory_limit.has_room_for_numba()
    remaining = question.steps - generation
    cost = remaining * (population + _FIXED_CELLS_PER_GENERATION)
    is_long = remaining >= _LEAST_GENERATIONS_FOR_HASHLIFE and cost > _LONG_RUN
    is_done_watching = generation >= 2 * _STRIDE or population > _MOST_CELLS_WATCHED
    return is_long and is_done_watching and memory_limit.has_room_for_numba()


def step_by_step(
    question: Evolve, stepper: Stepper, settings: Settings, report: Reporter
) -> Ending:
    """Run one generation at a time. A cycle ends the run, or is skipped if the end is fixed."""
    return _Run(question, stepper, settings, report).to_end()


class _Run:
    """The state of `step_by_step`.

    Skipped cycles do not move the stepper's cells, so their shift is added when those are read.
    """

    def __init__(
        self, question: Evolve, stepper: Stepper, settings: Settings, report: Reporter
    ) -> None:
        self._question = question
        self._stepper = stepper
        self._settings = settings
        self._report = report
        self._is_bounded = question.puzzle.grid.bounded
        self._strobes = question.puzzle.strobes
        self._last = MOST_GENERATIONS if question.steps is None else question.steps
        self._generation = 0
        self._skipped_shift = np.zeros(2, np.int64)
        self._seen: dict[bytes | None, tuple[int, Cell]] = {}  # a state's generation and position

    def to_end(self) -> Ending:
        with suppress(MemoryError):
            while True:
                if self._question.on_generation:
                    self._question.on_generation(self._generation, self._pattern())
                if ending := self._ending_here():
                    return ending
                self._report_progress()
                self._stepper.prepare()
                _step(self._stepper)
                self._generation += 1
        return self._cut_short(NO_MEMORY)

    def _pattern(self) -> LifePattern:
        stepper = self._stepper
        if self._is_bounded:
            needed = stepper.population() * _BYTES_PER_LISTED_CELL
            if not _fits(needed, self._settings):
                raise GaveUp(
                    f"{NO_MEMORY}: generation {self._generation:,} has too many cells to list"
                )
        if self._skipped_shift.any():
            cells: Array | Packed = stepper.cells() + self._skipped_shift
        else:
            cells = stepper.packed()
        return self._question.puzzle.later(cells, self._generation)

    def _cut_short(self, reason: str) -> Ending:
        return Ending(self._pattern(), self._generation, "unknown", reason=reason)

    def _ending_here(self) -> Ending | None:
        if self._is_due_for_inspection():
            if ending := self._look_for_cycle():
                return ending
            self._hand_over_if_long()
            if reason := self._why_too_large():
                return self._cut_short(reason)
        if self._generation == self._last:
            stopped = "limit" if self._question.steps is None else "steps"
            return Ending(self._pattern(), self._generation, stopped)
        if reason := self._report.limit():
            return self._cut_short(reason)
        return None

    def _is_due_for_inspection(self) -> bool:
        if self._question.steps is None:
            return True
        # Nothing may be skipped if the caller sees every generation.
        return not self._question.on_generation and self._generation % _STRIDE == 0

    def _look_for_cycle(self) -> Ending | None:
        """Remember this state. If it is not new, end the run or skip all whole cycles."""
        steps = self._question.steps
        digest, (row, column) = self._stepper.signature()
        if digest is None:  # Nothing lives. Under a B0 rule, cells will be born again.
            if steps is None and not self._question.puzzle.phases[0].is_b0:
                return Ending(self._pattern(), self._generation, "died")
        elif self._strobes and self._generation % 2:
            digest += b"\0"  # The same cells on the other background are another state.
        if digest in self._seen:
            earlier, (earlier_row, earlier_column) = self._seen[digest]
            period = self._generation - earlier
            shift = row - earlier_row, column - earlier_column
            if steps is None:
                kind = _kind(period, shift)
                return Ending(self._pattern(), self._generation, kind, period, shift)
            cycles = (steps - self._generation) // period
            self._skipped_shift += cycles * np.array(shift)
            self._generation += cycles * period
            self._seen.clear()
        elif len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        self._seen[digest] = self._generation, (row, column)
        return None

    def _hand_over_if_long(self) -> None:
        if self._is_bounded or not self._report.may_hand_over:
            return
        if _is_for_hashlife(self._question, self._stepper.population(), self._generation):
            raise HandOver(replace(self._question, resumed=(self._pattern(), self._generation)))

    def _why_too_large(self) -> str:
        """The reason to stop a pattern that has grown too large, or "" if it may go on.

        It is stopped while its cells can still be listed. Only a pattern in `Patches` is checked.
        """
        if self._generation >= self._last:
            return ""
        population = self._stepper.population() if isinstance(self._stepper, Patches) else 0
        if population > limits.LIFE_LIVE_CELLS:
            return f"the pattern grew past the limit of {limits.LIFE_LIVE_CELLS:,} live cells"
        return "" if _fits(population * _BYTES_PER_LIVE_CELL, self._settings) else NO_MEMORY

    def _report_progress(self) -> None:
        if self._report.due() and not self._question.on_generation:
            steps = self._question.steps
            share = self._generation / steps if steps else None
            self._report.progress(f"generation {self._generation:,}", share=share)


def _kind(period: int, shift: Cell) -> str:
    if any(shift):
        return "spaceship"
    return "still" if period == 1 else "oscillator"


def _step(stepper: Stepper) -> None:
    """Advance one generation, or give up if memory runs out.

    A step that fails half way leaves no generation to report.
    """
    try:
        stepper.step()
    except MemoryError:
        raise GaveUp(NO_MEMORY) from None


def _fits(needed: int, settings: Settings) -> bool:
    if settings.memory is None and needed < _ALWAYS_FITS:
        return True
    return needed <= (settings.memory or machine.default_memory())

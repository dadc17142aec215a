"""Steps a pattern until a given generation, or until it has nothing new to show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from csolve.base import limits
from csolve.base.errors import GaveUp
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.pattern import LifePattern
from csolve.solvers import machine
from csolve.solvers.life.steppers import Patches, Stepper, stepper_for
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

MOST_GENERATIONS = 10_000
_STRIDE = 64  # With a fixed end, look for a cycle to skip only this often.
_MOST_REMEMBERED = 100_000
_BYTES_PER_LIVE_CELL, _BYTES_PER_LISTED_CELL, _BYTES_PER_GRID_CELL = 200, 48, 3
_ALWAYS_FITS = 2**27
_NO_MEMORY = "the memory limit was reached"


@dataclass(frozen=True)
class Evolve:
    """Reach generation `steps`; or, without it, run until the pattern dies or repeats."""

    puzzle: LifePattern
    steps: int | None = None
    on_generation: Callable[[int, LifePattern], None] | None = None


class Ending(NamedTuple):
    pattern: LifePattern
    generation: int
    stopped: str
    period: int | None = None
    displacement: Cell | None = None
    reason: str = ""


def generations(pattern: LifePattern) -> Iterator[LifePattern]:
    """The pattern, and then each later generation, without end."""
    stepper = stepper_for(pattern)
    while True:
        yield pattern.with_cells(stepper.cells())
        stepper.step()


def evolve(question: Evolve, settings: Settings, report: Reporter) -> None:
    """Report the last generation reached, also at a limit."""
    report.solution(ending := _ending(question, settings, report))
    if ending.reason:
        raise GaveUp(ending.reason)


def _ending(question: Evolve, settings: Settings, report: Reporter) -> Ending:
    pattern, steps, on_generation = question.puzzle, question.steps, question.on_generation
    area = pattern.grid.rows * pattern.grid.columns
    if area <= limits.LIFE_GRID_CELLS and not _fits(area * _BYTES_PER_GRID_CELL, settings):
        raise GaveUp(_NO_MEMORY)
    stepper = stepper_for(pattern)
    last = MOST_GENERATIONS if steps is None else steps
    stride = 1 if steps is None or on_generation else _STRIDE
    seen: dict[bytes | None, tuple[int, Cell]] = {}
    generation, skipped = 0, np.zeros(2, np.int64)

    def now() -> LifePattern:
        if area and not _fits(stepper.population() * _BYTES_PER_LISTED_CELL, settings):
            raise GaveUp(f"{_NO_MEMORY}: generation {generation:,} has too many cells to list")
        return pattern.with_cells(stepper.cells() + skipped)

    while True:
        if on_generation:
            on_generation(generation, now())
        if generation % stride == 0 and not (on_generation and steps is not None):
            digest, (row, column) = stepper.signature()
            if digest is None and steps is None and not pattern.rule.is_b0:
                return Ending(now(), generation, "died")
            if digest in seen:
                before, (old_row, old_column) = seen[digest]
                period, shift = generation - before, (row - old_row, column - old_column)
                if steps is None:
                    kind = "spaceship" if any(shift) else "still" if period == 1 else "oscillator"
                    return Ending(now(), generation, kind, period, shift)
                cycles = (steps - generation) // period
                generation += cycles * period
                skipped += cycles * np.array(shift)
            if digest in seen or len(seen) > _MOST_REMEMBERED:
                seen.clear()
            seen[digest] = generation, (row, column)
            if reason := _too_large(stepper, settings) if generation < last else "":
                return Ending(now(), generation, "unknown", reason=reason)
        if generation == last:
            return Ending(now(), generation, "limit" if steps is None else "steps")
        if reason := report.limit():
            return Ending(now(), generation, "unknown", reason=reason)
        if report.due() and not on_generation:
            report.progress(f"generation {generation:,}")
        stepper.step()
        generation += 1


def _too_large(stepper: Stepper, settings: Settings) -> str:
    """Only an unbounded pattern can grow, and it stops while its cells can still be listed."""
    population = stepper.population() if isinstance(stepper, Patches) else 0
    if population > limits.LIFE_LIVE_CELLS:
        return f"the pattern grew past the limit of {limits.LIFE_LIVE_CELLS:,} live cells"
    return "" if _fits(population * _BYTES_PER_LIVE_CELL, settings) else _NO_MEMORY


def _fits(needed: int, settings: Settings) -> bool:
    if settings.memory is None and needed < _ALWAYS_FITS:
        return True
    return needed <= (settings.memory or machine.default_memory())

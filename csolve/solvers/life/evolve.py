"""Steps a pattern until a given generation, or until it has nothing new to show."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from csolve.base import limits
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.rules import LifePattern
from csolve.solvers.life.steppers import Patches, Stepper, stepper_for
from csolve.solvers.race import Run
from csolve.solvers.settings import Progress

MOST_GENERATIONS = 10_000
_STRIDE = 64  # With a fixed end, look for a cycle to skip only this often.
_MOST_REMEMBERED = 100_000
_BYTES_PER_LIVE_CELL = 200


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


def evolve(
    pattern: LifePattern,
    steps: int | None,
    run: Run,
    on_generation: Callable[[int, LifePattern], None] | None,
) -> Ending:
    stepper = stepper_for(pattern)
    last = MOST_GENERATIONS if steps is None else steps
    stride = 1 if steps is None or on_generation else _STRIDE
    seen: dict[bytes | None, tuple[int, Cell]] = {}
    generation, skipped, told = 0, np.zeros(2, np.int64), 0.0

    def now() -> LifePattern:
        return pattern.with_cells(stepper.cells() + skipped)

    while True:
        if on_generation:
            on_generation(generation, now())
        if generation % stride == 0 and not (on_generation and steps is not None):
            digest, (row, column) = stepper.signature()
            if digest is None and steps is None and 0 not in pattern.rule.birth:
                return Ending(now(), generation, "died")
            if digest in seen:
                before, (old_row, old_column) = seen[digest]
                period, shift = generation - before, (row - old_row, column - old_column)
                if steps is None:
                    kind = "spaceship" if any(shift) else "still" if period == 1 else "oscillator"
                    return Ending(now(), generation, kind, period, shift)
                cycles = (steps - generation) // period
                generation, skipped = (
                    generation + cycles * period,
                    skipped + cycles * np.array(shift),
                )
            if digest in seen or len(seen) > _MOST_REMEMBERED:
                seen.clear()
            seen[digest] = generation, (row, column)
            if reason := _too_large(stepper, run) if generation < last else "":
                return Ending(now(), generation, "unknown", reason=reason)
        if generation == last:
            return Ending(now(), generation, "limit" if steps is None else "steps")
        if run.late:
            return Ending(now(), generation, "unknown", reason="the time limit was reached")
        if run.seconds > told + 0.1 and not on_generation:
            told = run.seconds
            run.tell(Progress(text=f"generation {generation:,}"), "numpy")
        stepper.step()
        generation += 1


def _too_large(stepper: Stepper, run: Run) -> str:
    """Only an unbounded pattern can grow."""
    population = len(stepper.state()[0]) if isinstance(stepper, Patches) else 0
    if population > limits.LIFE_LIVE_CELLS + 1:
        return f"the pattern grew past the limit of {limits.LIFE_LIVE_CELLS:,} live cells"
    if run.settings.memory is not None and population * _BYTES_PER_LIVE_CELL > run.settings.memory:
        return "the memory limit was reached"
    return ""

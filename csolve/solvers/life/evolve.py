"""Steps a pattern until a given generation, or until it has nothing new to show."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from csolve.base import limits
from csolve.base.errors import GaveUp, HandOver
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import Tree
from csolve.solvers.life.steppers import Patches, Stepper, stepper_for
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import ceiling, machine
from csolve.solvers.runtime.ceiling import NO_MEMORY, stops_without_memory
from csolve.solvers.settings import Settings

MOST_GENERATIONS = 10_000
_STRIDE = 64  # With a fixed end, look for a cycle to skip only this often.
_MOST_REMEMBERED = 100_000
_BYTES_PER_LIVE_CELL, _BYTES_PER_LISTED_CELL, _BYTES_PER_GRID_CELL = 200, 48, 3
# HashLife gains on a run that would cost numpy this many cells, with each generation's own cost.
_LONG_RUN, _CELLS_PER_GENERATION, _LEAST_GENERATIONS = 40_000_000, 5_000, 512
_MOST_CELLS_WATCHED = 20_000  # for a cycle, before HashLife takes over
_ALWAYS_FITS = 2**27


@dataclass(frozen=True)
class Evolve:
    """Reach generation `steps`; or, without it, run until the pattern dies or repeats."""

    puzzle: LifePattern
    steps: int | None = None
    on_generation: Callable[[int, LifePattern], None] | None = None
    resumed: tuple[LifePattern, int] | None = None  # how far another engine has come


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
    for generation in count():
        yield pattern.later(stepper.packed(), generation)
        stepper.step()


@stops_without_memory()
def evolve(question: Evolve, settings: Settings, report: Reporter) -> None:
    pattern = question.puzzle
    area = pattern.grid.rows * pattern.grid.columns
    if area <= limits.LIFE_GRID_CELLS and not _fits(area * _BYTES_PER_GRID_CELL, settings):
        raise GaveUp(NO_MEMORY)
    if report.may_hand_over and _is_for_hashlife(question, pattern.population, 0):
        raise HandOver(question)
    if report.may_hand_over and _lacks_room_for_hashlife(question):
        report.warn("the memory limit leaves no room for HashLife, so this run may be slow")
    if question.steps != 0 and not area and _is_too_large_to_start(pattern, settings):
        raise GaveUp(NO_MEMORY)
    if not area:
        reach = max(map(abs, pattern.box))
        limits.require_at_most(
            reach, 2 * limits.LIFE_COORDINATE, "cells from side to side for numpy"
        )
    finish(step_by_step(question, stepper_for(pattern), settings, report), report)


def finish(ending: Ending, report: Reporter) -> None:
    """Report the last generation reached, also at a limit."""
    report.solution(ending)
    if ending.reason:
        raise GaveUp(ending.reason)
    report.exhausted()


def _lacks_room_for_hashlife(question: Evolve) -> bool:
    is_long = (question.steps or 0) > MOST_GENERATIONS
    return is_long and question.puzzle.grid.edge == "plane" and not ceiling.has_room_for_numba()


def _is_too_large_to_start(pattern: LifePattern, settings: Settings) -> bool:
    if not pattern.listable:  # Only HashLife can run it. If there is room, numpy says so later.
        return not ceiling.has_room_for_numba()
    return not _fits(pattern.population * _BYTES_PER_LIVE_CELL, settings)


def _is_for_hashlife(question: Evolve, population: int, generation: int) -> bool:
    """A small pattern is first watched for a cycle, which numpy can skip."""
    pattern, left = question.puzzle, (question.steps or 0) - generation
    if pattern.grid.edge != "plane" or question.steps is None or question.on_generation:
        return False
    if isinstance(pattern.packed, Tree):
        return ceiling.has_room_for_numba()
    long = left >= _LEAST_GENERATIONS and left * (population + _CELLS_PER_GENERATION) > _LONG_RUN
    watched = generation >= 2 * _STRIDE or population > _MOST_CELLS_WATCHED
    return long and watched and ceiling.has_room_for_numba()


def step_by_step(
    question: Evolve, stepper: Stepper, settings: Settings, report: Reporter
) -> Ending:
    pattern, steps, on_generation = question.puzzle, question.steps, question.on_generation
    area, alternates = pattern.grid.rows * pattern.grid.columns, pattern.strobes
    last = MOST_GENERATIONS if steps is None else steps
    stride = 1 if steps is None or on_generation else _STRIDE
    seen: dict[bytes | None, tuple[int, Cell]] = {}
    generation, skipped = 0, np.zeros(2, np.int64)

    def now() -> LifePattern:
        if area and not _fits(stepper.population() * _BYTES_PER_LISTED_CELL, settings):
            raise GaveUp(f"{NO_MEMORY}: generation {generation:,} has too many cells to list")
        cells = stepper.cells() + skipped if skipped.any() else stepper.packed()
        return pattern.later(cells, generation)

    with suppress(MemoryError):
        while True:
            if on_generation:
                on_generation(generation, now())
            if generation % stride == 0 and not (on_generation and steps is not None):
                digest, (row, column) = stepper.signature()
                if digest is None and steps is None and not pattern.phases[0].is_b0:
                    return Ending(now(), generation, "died")
                digest = digest and digest + bytes(generation % 2 * alternates)
                if digest in seen:
                    before, (old_row, old_column) = seen[digest]
                    period, shift = generation - before, (row - old_row, column - old_column)
                    if steps is None:
                        return Ending(now(), generation, _kind(period, shift), period, shift)
                    cycles = (steps - generation) // period
                    skipped += cycles * np.array(shift)
                    generation += cycles * period
                if digest in seen or len(seen) > _MOST_REMEMBERED:
                    seen.clear()
                seen[digest] = generation, (row, column)
                if (
                    report.may_hand_over
                    and not area
                    and _is_for_hashlife(question, stepper.population(), generation)
                ):
                    raise HandOver(replace(question, resumed=(now(), generation)))
                if reason := _too_large(stepper, settings) if generation < last else "":
                    return Ending(now(), generation, "unknown", reason=reason)
            if generation == last:
                return Ending(now(), generation, "limit" if steps is None else "steps")
            if reason := report.limit():
                return Ending(now(), generation, "unknown", reason=reason)
            if report.due() and not on_generation:
                report.progress(f"generation {generation:,}", share=steps and generation / steps)
            stepper.prepare()
            _step(stepper)
            generation += 1
    return Ending(now(), generation, "unknown", reason=NO_MEMORY)


def _kind(period: int, shift: Cell) -> str:
    if any(shift):
        return "spaceship"
    return "still" if period == 1 else "oscillator"


def _step(stepper: Stepper) -> None:
    """A step that fails half way leaves no generation to report."""
    try:
        stepper.step()
    except MemoryError:
        raise GaveUp(NO_MEMORY) from None


def _too_large(stepper: Stepper, settings: Settings) -> str:
    """Only an unbounded pattern can grow, and it stops while its cells can still be listed."""
    population = stepper.population() if isinstance(stepper, Patches) else 0
    if population > limits.LIFE_LIVE_CELLS:
        return f"the pattern grew past the limit of {limits.LIFE_LIVE_CELLS:,} live cells"
    return "" if _fits(population * _BYTES_PER_LIVE_CELL, settings) else NO_MEMORY


def _fits(needed: int, settings: Settings) -> bool:
    if settings.memory is None and needed < _ALWAYS_FITS:
        return True
    return needed <= (settings.memory or machine.default_memory())

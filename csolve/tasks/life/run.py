"""`csolve life run` and `csolve generate life`: Life forwards."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

import numpy as np

from csolve.base import limits
from csolve.base.arguments import require_at_least, require_type, whole_numbers
from csolve.base.errors import InputError, MissingOptionError, OptionError, TooLargeError
from csolve.base.status import Status
from csolve.formats.life.pattern_formats import format_life, pattern_on_grid
from csolve.formats.life.syntax.parsed import ParsedPattern, require_population
from csolve.formats.life.syntax.topology import parse_rule
from csolve.formats.records import Record
from csolve.puzzles.life.ancestry import ancestor_faults
from csolve.puzzles.life.cells import Array, cell_set, cells_of
from csolve.puzzles.life.naming import Name, name_of, speed_of
from csolve.puzzles.life.options import Edge
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.life.text import pictures
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.life import engines as life_engines
from csolve.solvers.life.forwards.evolve import Ending, Evolve
from csolve.solvers.runtime import memory_limit
from csolve.solvers.settings import Clock, Settings
from csolve.tasks.answer import Answer, GeneratedAnswer
from csolve.tasks.entrants import OPTIONAL, unused
from csolve.tasks.life.loading import cell_fields, life_options, shift_in_words
from csolve.tasks.runner import run
from csolve.tasks.task import Outcome, Task

_MOST_CELLS_REPLAYED = 1_000  # The checker steps one cell at a time.
_LONGEST_NAME_SHOWN = 70
_BYTES_PER_JSON_CELL = 200
# A larger film would make a notebook slow.
_MOST_CELLS_PLAYED = 10_000
_MOST_GENERATIONS_PLAYED = 200


@dataclass(frozen=True, kw_only=True, eq=False)
class LifeRunAnswer(Answer):
    """`stopped` is steps, died, still, oscillator, spaceship, limit or unknown."""

    puzzle: LifePattern
    pattern: LifePattern
    generation: int
    stopped: str
    period: int | None = None
    displacement: tuple[int, int] | None = None
    _listed: bool = field(default=True, repr=False)  # whether its JSON has the cells

    @property
    def background(self) -> str:
        return self.pattern.background

    @property
    def first_generation(self) -> int:
        """The file's own. `generation` counts from there."""
        return self.puzzle.generation

    @cached_property
    def _name(self) -> Name:
        return name_of(self.pattern, self.period) if self.period else Name()

    @property
    def apgcode(self) -> str | None:
        return self._name.apgcode

    @property
    def speed(self) -> str | None:
        if not (self.displacement and self.period) or self.pattern.grid.edge != "plane":
            return None
        return speed_of(self.displacement, self.period)

    @property
    def rules(self) -> str | None:
        return self._name.rules

    def record(self) -> Record:
        record = self.pick("generation", "stopped", "period")
        record |= cell_fields(self.pattern, listed=self._listed)
        if self.pattern.has_background:
            record["background"] = self.background
        if self.first_generation:
            record["first_generation"] = self.first_generation
        record["displacement"] = None if self.displacement is None else list(self.displacement)
        return record | self.pick("apgcode", "speed", "rules")

    def text(self, suffix: str = "") -> str:
        name = f" {json.dumps(self._name._asdict())}" if self.apgcode else ""
        return format_life(self.pattern, suffix, f"Generation {self.generation}{name}")

    @property
    def _shown(self) -> dict[str, LifePattern]:
        """The pattern to draw, by its caption."""
        return {f"Generation {self.generation:,}": self.pattern}

    def body(self, terminal: Terminal) -> list[Part]:
        return pictures(terminal, self._shown) if self.pattern.population else []

    def verdict(self) -> str:
        sentences = [f"Generation {self.generation:,}, population {self.pattern.population:,}."]
        if self.stopped != "steps":
            sentences.append(self._why_it_stopped())
        if self.apgcode and len(self.apgcode) <= _LONGEST_NAME_SHOWN:
            sentences.append(self._name.sentence)
        if self.first_generation:
            sentences.append(f"By the file's count, it is generation {self.pattern.generation:,}.")
        if self.background == "live":
            sentences.append(
                "The background is live, so the cells shown and counted are the dead ones."
            )
        return " ".join(sentences)

    def _why_it_stopped(self) -> str:
        down, right = self.displacement or (0, 0)
        shift = shift_in_words(down, right)
        sentences = {
            "died": "The pattern has died.",
            "still": "It stands still (period 1).",
            "oscillator": f"It repeats: an oscillator of period {self.period}.",
            "spaceship": (
                f"It is a spaceship of period {self.period}, with a displacement of {shift}."
            ),
            "limit": "It has not repeated, and this is the limit without --steps.",
            "unknown": f"Stopped early: {self.reason}.",
        }
        return sentences[self.stopped]

    @property
    def plays(self) -> bool:
        is_small = self.puzzle.box.rows * self.puzzle.box.columns <= _MOST_CELLS_PLAYED
        return is_small and 0 < self.generation <= _MOST_GENERATIONS_PLAYED

    def views(self) -> Views:
        from csolve.render.life.views import views

        return views(self._shown, self.headline(), self.puzzle, self.generation, last=self.pattern)


@dataclass(frozen=True)
class RunTask(Evolve, Task[Ending, LifeRunAnswer]):
    """Only a short run can be replayed by the checker."""

    name = "life run"
    engines = life_engines.RUN
    ignores = tuple(name for name in OPTIONAL if name != "jobs")  # `choose_engines` notes `jobs`.

    @property
    def exhaustive(self) -> bool:
        return True

    def faults(self, solution: Ending) -> list[str]:
        generation = solution.generation
        missed_steps = self.steps is not None and generation != self.steps
        if missed_steps and not solution.reason:
            return [f"it stopped at generation {generation}"]
        if not self._can_replay(solution):
            return []
        return ancestor_faults(solution.pattern, cell_set(self.puzzle.cells), generation)

    def _can_replay(self, ending: Ending) -> bool:
        start = self.puzzle
        end = ending.pattern
        cells = max(start.population, end.population, 1)
        if start.phases[0].is_b0:  # The checker then visits every cell of the grid.
            cells = max(cells, start.grid.cell_count)
        is_short = cells * (ending.generation + 1) <= _MOST_CELLS_REPLAYED
        return is_short and start.listable and end.listable

    def inconsistencies(self, outcome: Outcome[Ending]) -> list[str]:
        return [] if outcome.solutions else ["it gave no pattern"]

    def options(self) -> dict[str, object]:
        return life_options(self.puzzle) | {"steps": self.steps}

    def answer(self, outcome: Outcome[Ending]) -> LifeRunAnswer:
        ending = outcome.best or Ending(self.puzzle, 0, "unknown")
        status = Status.SOLVED if outcome.ended else Status.UNKNOWN
        fields = ending._asdict() | self.common(outcome)
        return LifeRunAnswer(status=status, **fields)


def run_life(
    pattern: LifePattern,
    settings: Settings | None = None,
    *,
    steps: int | None = None,
    on_generation: Callable[[int, LifePattern], None] | None = None,
) -> LifeRunAnswer:
    """Generation `steps` exactly; or, without it, run until the pattern dies or repeats."""
    require_type(LifePattern, "load_life", pattern=pattern)
    require_at_least(0, steps=steps)
    if steps is None and pattern.contest and pattern.contest.start:
        steps = pattern.contest.delta
    pattern = pattern.to_run
    limits.require_at_most(steps or 0, limits.LIFE_STEPS, "generations")
    if len(pattern.unknown):
        raise InputError("a pattern with '?' cells cannot be run; they are for parent and eden")
    if steps is None and not pattern.listable:
        raise MissingOptionError("this pattern is too large to watch for a cycle: give `steps`")
    if settings and settings.engine == "hashlife" and not memory_limit.has_room_for_numba():
        raise TooLargeError('`memory` leaves too little to load `engine="hashlife"`')
    answer = run(RunTask(pattern, steps, on_generation), settings)
    memory_limit.remeasure()  # The engine's arrays are gone.
    return _with_cells_if_listable(answer, settings)


def _with_cells_if_listable(answer: LifeRunAnswer, settings: Settings | None) -> LifeRunAnswer:
    memory = settings.memory if settings and answer.engine == "hashlife" else None
    room = min(memory or math.inf, memory_limit.room())
    fits = answer.pattern.population * _BYTES_PER_JSON_CELL <= room
    if answer.pattern.listable and fits:
        return answer
    why = "too many to list" if fits else "too many to list within `memory`"
    note = f"The cells are {why}, so JSON leaves them out: a .mc file keeps them."
    return replace(answer, _listed=False, notes=(*answer.notes, note))


@dataclass(frozen=True, kw_only=True, eq=False)
class GeneratedLife(GeneratedAnswer):
    puzzle: LifePattern


def generate_life(
    size: tuple[int, int] = (16, 16),
    density: float = 0.5,
    settings: Settings | None = None,
    *,
    rule: str = "B3/S23",
    edge: Edge | None = None,
) -> GeneratedLife:
    """A random soup, the same for the same `settings.seed`. With an edge, it fills its grid."""
    require_at_least(1, size=min(whole_numbers("size", size, 2)))
    if not 0 <= density <= 1:
        raise OptionError("`density` must be between 0 and 1")
    area = size[0] * size[1]
    limits.require_at_most(area, limits.LIFE_GRID_CELLS, "cells")
    require_population(int(area * density))
    clock = Clock(settings)
    soup = _random_grid(size, density, Random(clock.settings.seed))
    parsed = ParsedPattern(cells_of(soup), size=size)
    pattern = pattern_on_grid(parsed, *parse_rule(rule), edge, None, "A soup")
    options = life_options(pattern) | {"size": list(size), "density": density}
    return GeneratedLife(
        puzzle=pattern,
        status=Status.SOLVED,
        engine="random",
        seconds=clock.seconds,
        options=options,
        notes=unused(clock.settings),
    )


def _random_grid(size: tuple[int, int], density: float, rng: Random) -> Array:
    """Each cell draws 16 bits. Python's generator, unlike numpy's, is the same in every version."""
    rows, columns = size
    noise = b"".join(rng.randbytes(2 * columns) for _ in range(rows))
    return np.frombuffer(noise, "<u2").reshape(size) < round(density * 2**16)

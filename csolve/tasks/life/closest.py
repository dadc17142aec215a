"""`csolve life parent --closest`: the ancestor whose descendant has the fewest wrong cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from typing import Self

import numpy as np

from csolve.base import limits
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.encodings.formula import Fact, FormulaSpec
from csolve.encodings.life.ancestors import LEGEND, encode_closest, oldest_from, settled
from csolve.formats.dimacs import FormulaFile
from csolve.formats.life.pattern_formats import format_life
from csolve.formats.life.syntax.rle import format_rle
from csolve.formats.records import Record
from csolve.puzzles.life.cells import Array, as_cells, cell_set
from csolve.puzzles.life.mismatch import mismatch
from csolve.render.life.text import pictures
from csolve.render.terminal import Part, Terminal
from csolve.solvers.life import engines as life_engines
from csolve.solvers.life.closest.question import FindClosest
from csolve.tasks.life.backwards import pattern_in
from csolve.tasks.life.judging import ancestor_comment
from csolve.tasks.life.loading import life_options, require_no_background
from csolve.tasks.life.parent import ParentAnswer
from csolve.tasks.task import EncodedTask, Outcome, bounds_in_words

_PATIENCE = 30  # seconds with no gain, after which a run with no timeout ends
_SOFT_CLAUSES = "Each soft clause says that one cell of the last generation is as in the pattern."


class ClosestAnswer(ParentAnswer):
    def record(self) -> Record:
        return super().record() | self.pick("wrong", "bound")

    def text(self, suffix: str = "") -> str | None:
        if self.parent is None:
            return None
        comment = ancestor_comment(self.parent, self.generations, self.wrong)
        return format_life(self.parent, suffix, comment)

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        if self.parent is None:
            return []
        reached = mismatch(self.puzzle, self.parent.cells, self.generations).reached
        name = "Parent" if self.generations == 1 else "Ancestor"
        named = {name: self.parent, "It becomes": self.puzzle.with_cells(reached)}
        return pictures(terminal, named)

    def verdict(self) -> str:
        unknown = f"Unknown: {self.reason}. " if self.reason else ""
        if self.wrong is None:
            return f"{unknown}No {self._noun} was found yet.{self._bound_alone()}"
        if not self.wrong:
            return f"Found an exact {self._noun} {self._scope}."
        score = f"leaves {plural(self.wrong, 'cell')} wrong"
        if self.optimal:
            return f"The closest {self._noun} {self._scope} {score}, and that is optimal."
        best = f"{unknown}So far the closest {self._noun} {self._scope} {score}."
        if self.bound:
            return f"{best} None can leave fewer than {self.bound}."
        return f"{best} An exact one is not ruled out."

    def _bound_alone(self) -> str:
        if not self.bound:
            return ""
        return f" Any {self._scope} leaves at least {plural(self.bound, 'cell')} wrong."

    def headline(self) -> str:
        return super().headline() if self.wrong is None else plural(self.wrong, "wrong cell")


@dataclass(frozen=True)
class ClosestTask(FindClosest, EncodedTask[Array, ParentAnswer]):
    name = "life closest"
    engines = life_engines.CLOSEST
    command = "life parent with `closest`"
    formula_only = ("corner",)

    @property
    def patience(self) -> float:
        return _PATIENCE

    def __post_init__(self) -> None:
        require_no_background(self.puzzle)
        limits.require_at_most(self.generations, limits.CLOSEST_GENERATIONS, "generations")
        cells = self.generations * self.puzzle.grid.area(self.ancestry.box(self.generations))
        limits.require_at_most(cells, limits.CLOSEST_CELLS, "cells in all generations")
        reach = max(map(abs, self.puzzle.box))
        limits.require_at_most(reach, limits.LIFE_LISTED_COORDINATE, "cells from side to side")

    def faults(self, solution: Array) -> list[str]:
        # The margin is a box, so one cell of each row and of each column tells for all.
        _, in_each_row = np.unique(solution[:, 0], return_index=True)
        _, in_each_column = np.unique(solution[:, 1], return_index=True)
        samples = solution[np.concatenate([in_each_row, in_each_column])]
        if all(map(self.ancestry.allows, cell_set(samples))):
            return []
        return ["a cell lies outside the margin"]

    def cost(self, solution: Array) -> int:
        return len(mismatch(self.puzzle, solution, self.generations).wrong)

    def key(self, solution: Array) -> bytes:
        return solution.tobytes()

    def describe_bounds(self, outcome: Outcome[Array]) -> str:
        return bounds_in_words("Wrong cells", outcome.cost, outcome.bound)

    def inconsistencies(self, outcome: Outcome[Array]) -> list[str]:
        if outcome.solutions:
            return []
        return ["it finds no ancestor, but with wrong cells allowed there is always one"]

    def options(self) -> dict[str, object]:
        own = {"generations": self.generations, "margin": self.margin, "closest": True}
        return life_options(self.puzzle) | own

    def answer(self, outcome: Outcome[Array]) -> ParentAnswer:
        best = outcome.best
        answer = ClosestAnswer(
            status=Status.SOLVED if outcome.optimal else Status.UNKNOWN,
            generations=self.generations,
            parent=None if best is None else self.puzzle.with_cells(best),
            margin=self.margin,
            optimal=outcome.optimal,
            wrong=outcome.cost,
            bound=outcome.bound,
            **self.common(outcome),
        )
        if outcome.ended and not outcome.optimal:
            answer = replace(answer, reason="a closer one has not been ruled out")
        return replace(answer, notes=(*answer.notes, *_credits(outcome)))

    def formula(self, form: str) -> FormulaSpec:
        self.ancestry.require_size()
        options = self.options() | {"corner": list(self.puzzle.box.corner)}
        build = partial(encode_closest, self.ancestry)
        legend = (*LEGEND, _SOFT_CLAUSES)
        return FormulaSpec(self.name, format_rle(self.puzzle), options, legend, build)

    def with_every_solution(self) -> Self:
        """The formula of ancestors breaks no symmetry."""
        return self

    def refutation(self, outcome: Outcome[Array]) -> str:
        return "a bound on wrong cells has no single formula"

    @classmethod
    def from_formula(cls, file: FormulaFile) -> Self:
        return cls(pattern_in(file), file.options["generations"], file.options["margin"])

    def solution_from(self, facts: Sequence[Fact]) -> Array:
        return as_cells(oldest_from(facts))

    def settled(self, fact: Fact) -> bool | None:
        """The last generation is not settled here: its cells are the facts "becomes"."""
        return None if fact[:2] == ("live", self.generations) else settled(self.ancestry, fact)


def _credits(outcome: Outcome[Array]) -> Iterator[str]:
    """The engines build on each other, so each that has gained is named."""
    if len(outcome.cost_by_engine) > 1:
        in_order = sorted(outcome.cost_by_engine.items(), key=itemgetter(1), reverse=True)
        gains = [f"{engine} to {cost}" for engine, cost in in_order]
        yield f"The wrong cells were brought down by {', and by '.join(gains)}."
    if outcome.bound and not outcome.optimal:
        yield f"The bound was proved by {outcome.prover}."

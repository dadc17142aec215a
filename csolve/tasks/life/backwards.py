"""What the searches for a parent and for a Garden of Eden share: the formula of ancestors."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from csolve.base.errors import GaveUp
from csolve.encodings.formula import Fact, FormulaSpec
from csolve.encodings.life.ancestors import LEGEND, Ancestry, encode, oldest_from, settled
from csolve.formats.checkpoint import Cube
from csolve.formats.dimacs import FormulaFile
from csolve.formats.life.pattern_formats import parse_life
from csolve.formats.life.syntax.rle import format_rle
from csolve.puzzles.grid import place_name
from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.pattern import LifePattern
from csolve.solvers.life.ancestors.cubes import AncestorProblem
from csolve.solvers.life.ancestors.question import FindParent, Model, Verdict
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import split_into
from csolve.solvers.settings import Settings
from csolve.tasks.life.loading import life_options, parent_conditions, require_no_background
from csolve.tasks.task import A, EncodedTask, Outcome

ADVICE_ON_CLOSEST = "To get as close to it as can be: csolve life parent --closest."


def pattern_in(file: FormulaFile) -> LifePattern:
    pattern = replace(parse_life(file.puzzle), notes=(), assumed=())
    return pattern.shifted(*file.options["corner"])


def orphan_place(pattern: LifePattern, box: Box | None) -> str:
    """A sentence on where the fault lies, unless that is all over the pattern."""
    if box is None or box.rows * box.columns >= pattern.box.rows * pattern.box.columns:
        return ""
    size = f"{box.rows}x{box.columns}"
    place = place_name((box.top, box.left))
    return f" The cause is the window of {size} cells whose top left is at {place}."


def with_orphan(pattern: LifePattern, box: Box | None) -> dict[str, LifePattern]:
    """The pattern, and beside it only the cells of that window."""
    if not (box and orphan_place(pattern, box)):
        return {"Pattern": pattern}
    inside = [cell for cell in pattern.cells.tolist() if pattern.grid.covers(box, cell)]
    return {"Pattern": pattern, "The cause": pattern.with_cells(inside)}


@dataclass(frozen=True)
class BackwardsTask(FindParent, EncodedTask[Model, A]):
    """The details are a `Verdict`.

    Solving goes through many formulas. An export or a proof holds one, which `finite`, `reach` and
    `window` pick. One that is not finite is a patch: it leaves all the cells round it free.
    """

    formula_only = ("finite", "reach", "corner", "window")

    finite: bool = True
    reach: int | None = None
    window: Box | None = None

    def __post_init__(self) -> None:
        require_no_background(self.puzzle)

    @property
    def _exported(self) -> Ancestry:
        return replace(self.exact_ancestry(self.reach, finite=self.finite), window=self.window)

    def why_undecided(self, model: Model) -> str:
        """Why a model of this formula does not answer the question, or nothing."""
        return "" if model.finite else "a model of this patch need not extend to a finite parent"

    def faults(self, solution: Model) -> list[str]:
        cells, finite, reach = solution
        ancestry = self.exact_ancestry(reach, finite=finite)
        if why := self.why_undecided(solution):
            return [why]
        allowed = ancestry if self.margin is None else self.ancestry(self.margin, finite=finite)
        if not all(ancestry.allows(cell) and allowed.allows(cell) for cell in cells):
            return ["a cell lies outside the margin"]
        return ancestry.faults(cells)

    def orphan_box(self, outcome: Outcome[Model]) -> Box | None:
        """The part of the pattern that was refuted with all round it free, if any."""
        verdict = outcome.details
        if not outcome.ended or verdict is None:
            return None
        if verdict.finite or not verdict.refutes_all:
            return None
        return verdict.window or self.puzzle.grid.clipped(self.puzzle.box.grown(verdict.reach))

    def key(self, solution: Model) -> Hashable:
        return frozenset(solution.cells)

    def inconsistencies(self, outcome: Outcome[Model]) -> list[str]:
        verdict = outcome.details
        refuted = verdict is not None and not verdict.satisfiable
        if refuted and outcome.best and not verdict.refutes_all:
            reach = outcome.best.reach
            refuted = reach is not None and reach <= verdict.reach  # Else it says nothing of it.
        if refuted == bool(outcome.solutions):  # Exactly one of the two must hold.
            return ["its verdict and its models disagree"]
        return []

    def formula(self, form: str) -> FormulaSpec:
        self._exported.require_size()
        options = life_options(self.puzzle) | {
            "generations": self.generations,
            "finite": self.finite,
            "reach": self.reach,
            "smallest": self.smallest,
            "corner": [self.puzzle.box.top, self.puzzle.box.left],
            **self.conditions.options(),
        }
        if self.window:
            options["window"] = list(self.window)
        build = partial(encode, self._exported, smallest=self.smallest)
        return FormulaSpec(self.name, format_rle(self.puzzle), options, LEGEND, build)

    def with_every_solution(self) -> Self:
        """The formula of ancestors breaks no symmetry."""
        return self

    def with_formula(self, reach: int | None, *, finite: bool) -> Self:
        ancestry = self.ancestry(reach, finite=finite)
        return replace(self, finite=ancestry.finite, reach=ancestry.reach)

    def cubes(self, wanted: int) -> Sequence[Cube]:
        return split_into(AncestorProblem(self._exported, 1, Settings()), (), wanted)

    def refutation(self, outcome: Outcome[Model]) -> tuple[FormulaSpec, str] | str:
        if outcome.solutions:
            return "nothing was refuted"
        verdict = outcome.details
        task = replace(self, smallest=False).with_formula(verdict.reach, finite=verdict.finite)
        if verdict.window:
            task = replace(task, finite=False, reach=0, window=verdict.window)
        within = "" if verdict.refutes_all else f" within {task._exported}"
        conditions = " and ".join(task._exported.conditions.in_words())
        such = f" of {conditions}" if conditions else ""
        return task.formula("dimacs"), f"it has no ancestor{such}{within}"

    @classmethod
    def from_formula(cls, file: FormulaFile) -> Self:
        pattern = pattern_in(file)
        own = {name: file.options[name] for name in ("generations", "smallest", "finite", "reach")}
        task = cls(pattern, margin=own["reach"] if own["finite"] else None, **own)
        task = replace(task, conditions=parent_conditions(pattern, file.options))
        if window := file.options.get("window"):
            task = replace(task, window=Box(*window))
        task._exported.require_size()
        return task

    def solution_from(self, facts: Sequence[Fact]) -> Model:
        model = Model(oldest_from(facts), self.finite, self.reach)
        if why := self.why_undecided(model):
            raise GaveUp(why)
        return model

    def settled(self, fact: Fact) -> bool | None:
        return settled(self._exported, fact)

    def refuted(self, report: Reporter) -> None:
        report.details(Verdict(False, self.finite, self.reach, self.window))

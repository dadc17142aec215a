"""`csolve life parent`: a finite pattern that becomes a given one."""

from dataclasses import dataclass, replace
from functools import partial

from csolve.base.status import Status
from csolve.base.text import plural
from csolve.formats.life.pattern_formats import format_life
from csolve.formats.records import Record
from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.life.text import pictures
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.life import engines as life_engines
from csolve.solvers.life.ancestors.question import Model
from csolve.tasks.answer import Answer
from csolve.tasks.life.backwards import ADVICE_ON_CLOSEST, BackwardsTask, orphan_place, with_orphan
from csolve.tasks.life.judging import ancestor_comment
from csolve.tasks.life.loading import cell_fields, life_options, parent_conditions
from csolve.tasks.life.views import parent_views
from csolve.tasks.task import Outcome, bounds_in_words


@dataclass(frozen=True, kw_only=True, eq=False)
class ParentAnswer(Answer):
    """`margin` is that of the parent, or the widest refuted. None is a whole bounded grid.

    After `closest`, the parent leaves `wrong` cells wrong, and none leaves fewer than `bound`.
    """

    puzzle: LifePattern
    generations: int
    parent: LifePattern | None = None
    margin: int | None = None
    optimal: bool | None = None
    solutions: tuple[LifePattern, ...] | None = None
    orphan_box: Box | None = None
    wrong: int | None = None
    bound: int | None = None

    def record(self) -> Record:
        record = cell_fields(self.parent) | self.pick("margin")
        if self.optimal is not None:
            record["optimal"] = self.optimal
        if self.orphan_box:
            record["orphan_box"] = list(self.orphan_box)
        if self.solutions is not None:
            record["solutions"] = list(map(cell_fields, self.solutions))
        return record

    def text(self, suffix: str = "") -> str | None:
        if self.parent is None:
            return None
        return format_life(self.parent, suffix, ancestor_comment(self.parent, self.generations))

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        if self.parent is None:
            return []
        name = "Parent" if self.generations == 1 else "Ancestor"
        if number:
            name += f" {number}"
        return pictures(terminal, {name: self.parent, "Pattern": self.puzzle})

    def verdict(self) -> str:
        if self.status == Status.UNSOLVABLE:
            eden = ": it is a Garden of Eden" if self.generations == 1 else ""
            place = orphan_place(self.puzzle, self.orphan_box)
            return f"It has no {self._noun}, finite or not{eden}.{place}"
        if self.status == Status.NONE_WITHIN_BOUND:
            wider = "" if self.margin is None else " That says nothing about a wider --margin."
            return f"No {self._noun} lies {self._scope}.{wider}"
        if self.reason:
            return f"Unknown: {self.reason}. {self._findings()}".strip()
        return self._findings()

    def explanation(self) -> list[str]:
        return [ADVICE_ON_CLOSEST] if self.status == Status.UNSOLVABLE else []

    @property
    def _noun(self) -> str:
        if self.generations == 1:
            return "parent"
        return f"ancestor {self.generations} generations back"

    @property
    def _scope(self) -> str:
        """Where the search looked, and under which conditions."""
        where = "on this grid" if self.margin is None else f"within margin {self.margin}"
        conditions = parent_conditions(self.puzzle, dict(self.options)).in_words()
        if conditions:
            return f"{where} with {' and '.join(conditions)}"
        return where

    def _findings(self) -> str:
        """What was found or ruled out, also if a limit stopped the search."""
        scope = self._scope
        if self.parent is None:
            return "" if self.margin is None else f"No {self._noun} lies {scope}."
        if self.solutions is not None:
            return f"{plural(len(self.solutions), 'solution')} listed, {scope}."
        article = "a" if self.generations == 1 else "an"
        size = plural(self.parent.population, "cell")
        text = f"Found {article} {self._noun} of {size} {scope}."
        if self.optimal is None:
            return text
        if self.optimal:
            return f"{text} None {scope} is smaller."
        return f"{text} It is not known to be the smallest."

    def views(self) -> Views:
        from csolve.render.life.views import views

        if self.parent is None:
            named = with_orphan(self.puzzle, self.orphan_box)
            role = f"the target itself. No {self._noun} is shown."
            return views(named, self.headline(), self.puzzle, role=role)
        of_parent = partial(parent_views, self.puzzle, self.headline(), options=self.options)
        return of_parent(self.parent).with_others(of_parent, self.solutions)


class ParentTask(BackwardsTask[ParentAnswer]):
    name = "life parent"
    engines = life_engines.PARENT

    @property
    def needs(self) -> list[str]:
        """Only the engines that grow the margin have this, so it keeps the racers out."""
        may_race = self.races_margins and not self.sweeps
        return [] if may_race else ["margins in order"]

    def cost(self, solution: Model) -> int | None:
        return len(solution.cells) if self.smallest else None

    def describe_bounds(self, outcome: Outcome[Model]) -> str:
        return bounds_in_words("Cells", outcome.cost, outcome.bound) if self.smallest else ""

    def options(self) -> dict[str, object]:
        own: dict[str, object] = {
            "generations": self.generations,
            "margin": self.margin,
            "smallest": self.smallest,
            "solutions": self.solutions,
        }
        return life_options(self.puzzle) | own | self.conditions.options()

    def answer(self, outcome: Outcome[Model]) -> ParentAnswer:
        parents = tuple(self.puzzle.with_cells(sorted(model.cells)) for model in outcome.solutions)
        answer = ParentAnswer(
            status=Status.UNKNOWN,
            generations=self.generations,
            parent=parents[0] if parents else None,
            margin=self._margin_reached(outcome),
            orphan_box=self.orphan_box(outcome),
            optimal=outcome.optimal if self.smallest else None,
            solutions=None if self.solutions is None else parents,
            **self.common(outcome),
        )
        if not outcome.ended:
            return answer
        if parents:
            return replace(answer, status=Status.SOLVED)
        # Under conditions, to refute a whole grid rules out only the ancestors that meet them.
        verdict = outcome.details
        is_conditional = verdict.finite and self.conditions.options()
        if verdict.refutes_all and not is_conditional:
            return replace(answer, status=Status.UNSOLVABLE)
        return replace(answer, status=Status.NONE_WITHIN_BOUND)

    def _margin_reached(self, outcome: Outcome[Model]) -> int | None:
        """The last margin solved, if its verdict fits the outcome. Else the best parent's."""
        verdict = outcome.details
        if outcome.best and self.races_margins:  # The verdict may be another worker's.
            return outcome.best.reach
        if verdict and verdict.finite and verdict.satisfiable == bool(outcome.solutions):
            return verdict.reach
        return outcome.best.reach if outcome.best else None

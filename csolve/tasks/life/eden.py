"""`csolve life eden`: whether a pattern has no predecessor, and the orphan inside it."""

from dataclasses import dataclass, replace
from functools import cached_property

from csolve.base.arguments import require_type
from csolve.base.status import Status
from csolve.encodings.formula import FormulaSpec
from csolve.encodings.life.ancestors import DECIDING_RINGS
from csolve.formats.life.pattern_formats import format_life
from csolve.formats.records import Record
from csolve.puzzles.grid import Cell, Cells
from csolve.puzzles.life.cells import Box, as_cells, box_of, cell_set
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.life.text import pictures
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.life import engines as life_engines
from csolve.solvers.life.ancestors.question import Model, ShrinkOrphan, is_decided_by_rings
from csolve.solvers.settings import Clock, Settings
from csolve.tasks.answer import Answer
from csolve.tasks.life.backwards import ADVICE_ON_CLOSEST, BackwardsTask, orphan_place, with_orphan
from csolve.tasks.life.loading import life_options
from csolve.tasks.runner import decide
from csolve.tasks.task import Outcome, Task


@dataclass(frozen=True, kw_only=True, eq=False)
class EdenAnswer(Answer):
    """`orphan` fixes its live cells and `dead`. If a limit cut in, it is not `minimal`."""

    puzzle: LifePattern
    orphan: LifePattern | None = None
    dead: tuple[tuple[int, int], ...] = ()
    minimal: bool | None = None
    orphan_box: Box | None = None

    def record(self) -> Record:
        record: Record = {}
        if self.orphan is not None:
            record["live"] = self.orphan.cells.tolist()
            record["dead"] = [list(cell) for cell in self.dead]
            record["minimal"] = self.minimal
        if self.orphan_box:
            record["orphan_box"] = list(self.orphan_box)
        return record

    def text(self, suffix: str = "") -> str | None:
        if self.orphan is None:
            return None
        comment = "An orphan: it has no parent, whatever the ? cells are"
        return format_life(self.orphan, suffix, comment)

    @property
    def _shown(self) -> dict[str, LifePattern]:
        """The patterns to draw, by their captions."""
        if self.orphan is None:
            return with_orphan(self.puzzle, self.orphan_box)
        return {"Pattern": self.puzzle, "Orphan": self.orphan}

    def body(self, terminal: Terminal) -> list[Part]:
        return pictures(terminal, self._shown)

    def verdict(self) -> str:
        if self.status == Status.UNKNOWN:
            return super().verdict()
        if self.status == Status.HAS_PREDECESSOR:
            return (
                "Not a Garden of Eden: it has a predecessor. To look for one: csolve life parent."
            )
        text = "Garden of Eden: it has no predecessor."
        text += orphan_place(self.puzzle, self.orphan_box)
        if self.orphan is None:
            return text
        text += f" The orphan fixes {self.orphan.population} live and {len(self.dead)} dead cells"
        if self.minimal:
            return f"{text}, and none can be dropped."
        return f"{text}; it may shrink further, but {self.reason}."

    def explanation(self) -> list[str]:
        return [ADVICE_ON_CLOSEST] if self.status == Status.GARDEN_OF_EDEN else []

    def views(self) -> Views:
        from csolve.render.life.views import views

        if self.orphan is not None:
            return views(self._shown, self.headline(), self.orphan, dead=self.dead)
        return views(self._shown, self.headline(), self.puzzle)


class EdenTask(BackwardsTask[EdenAnswer]):
    name = "life eden"
    engines = life_engines.EDEN

    def why_undecided(self, model: Model) -> str:
        """Why this model does not show that there is a predecessor. It is empty if it does."""
        has_enough_rings = (model.reach or 0) >= DECIDING_RINGS
        if model.finite or (has_enough_rings and is_decided_by_rings(self.puzzle)):
            return ""
        return "a model of dead rings decides only B3/S23 on the plane, and only with four"

    def refutation(self, outcome: Outcome[Model]) -> tuple[FormulaSpec, str] | str:
        if outcome.details and outcome.details.refutes_all:
            return super().refutation(outcome)
        return "nothing was refuted"

    def options(self) -> dict[str, object]:
        return life_options(self.puzzle)

    def answer(self, outcome: Outcome[Model]) -> EdenAnswer:
        answer = EdenAnswer(status=Status.UNKNOWN, **self.common(outcome))
        if not outcome.ended:
            return answer
        if outcome.solutions:
            return replace(answer, status=Status.HAS_PREDECESSOR)
        if outcome.details.refutes_all:
            orphan_box = self.orphan_box(outcome)
            return replace(answer, status=Status.GARDEN_OF_EDEN, orphan_box=orphan_box)
        reason = f"no parent lies within margin {outcome.details.reach}, and no orphan was found"
        return replace(answer, reason=reason)


@dataclass(frozen=True)
class ShrinkTask(ShrinkOrphan, Task[Cells, EdenAnswer]):
    """A solution is the cells that an orphan fixes. That they have no parent is a refutation."""

    name = "life shrink"
    engines = life_engines.SHRINK
    ignores = ("proof", "checkpoint", "cluster")

    @cached_property
    def _whole(self) -> Cells:
        """All the cells that the refuted patch fixes."""
        return frozenset(self.patch.cells(1)) - cell_set(self.puzzle.unknown)

    def faults(self, solution: Cells) -> list[str]:
        if solution and solution <= self._whole:
            return []
        return ["it is no part of the pattern"]

    def cost(self, solution: Cells) -> int:
        return len(solution)

    def options(self) -> dict[str, object]:
        return life_options(self.puzzle)

    def answer(self, outcome: Outcome[Cells]) -> EdenAnswer:
        fixed = outcome.best or self._whole
        live = fixed & cell_set(self.puzzle.cells)
        box = _box_round(fixed)
        unknown = self._unknown_cells(fixed, live, box)
        return EdenAnswer(
            status=Status.GARDEN_OF_EDEN,
            orphan=self.puzzle.with_cells(sorted(live), sorted(unknown)),
            dead=tuple(sorted(fixed - live)),
            minimal=outcome.ended,
            orphan_box=box,
            **self.common(outcome),
        )

    def _unknown_cells(self, fixed: Cells, live: Cells, box: Box) -> set[Cell]:
        """The cells that a saved orphan marks with ?, so that it reads back as the same orphan."""
        grid = self.puzzle.grid
        if grid.bounded:
            return set(grid.cells_in(grid.box)) - fixed
        unknown = set(grid.cells_in(box)) - fixed
        if _box_round(live | unknown) == box:
            return unknown
        # Dead cells count only inside the box of the live and unknown ones, so a ring is added.
        return set(grid.cells_in(box.grown(1))) - fixed


def _box_round(cells: Cells) -> Box:
    return box_of(as_cells(sorted(cells)))


def decide_eden(
    pattern: LifePattern, settings: Settings | None = None, *, shrink: bool = False
) -> EdenAnswer:
    """Whether the pattern, with all else dead, has no predecessor, finite or not.

    `shrink` reduces a Garden of Eden to an orphan from which no cell can be dropped.
    """
    require_type(LifePattern, "load_life", pattern=pattern)
    task = EdenTask(pattern)
    clock = Clock(settings)
    task.require_size()
    outcome = decide(task, clock)
    answer = task.answer(outcome)
    if shrink and answer.status == Status.GARDEN_OF_EDEN:
        shrinking = ShrinkTask(pattern, outcome.details.reach, outcome.details.window)
        shrunk = shrinking.answer(decide(shrinking, clock))
        answer = replace(shrunk, engine=answer.engine, notes=answer.notes)
    return replace(answer, options=task.options() | {"shrink": shrink})

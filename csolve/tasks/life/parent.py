"""`csolve life parent`: a finite pattern that becomes a given one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from csolve.base.arguments import require_apart, require_at_least, require_type
from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.encodings.life.ancestors import DECIDING_RINGS
from csolve.formats.life.table import format_life
from csolve.formats.records import Record
from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.conditions import Population
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.life.text import pictures
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.life.question import Model
from csolve.solvers.settings import Settings
from csolve.tasks.answer import Answer
from csolve.tasks.exporting import ExportAnswer, export, require_objective
from csolve.tasks.life.backwards import BackwardsTask, orphan_place, with_orphan
from csolve.tasks.life.eden import EdenTask
from csolve.tasks.life.family import cell_fields, life_options, parent_conditions, parent_views
from csolve.tasks.runner import run
from csolve.tasks.task import Outcome, standing_of


@dataclass(frozen=True, kw_only=True, eq=False)
class ParentAnswer(Answer):
    """`margin` is that of the parent, or the widest refuted. None is a whole bounded grid."""

    puzzle: LifePattern
    generations: int
    parent: LifePattern | None = None
    margin: int | None = None
    optimal: bool | None = None
    solutions: tuple[LifePattern, ...] | None = None
    orphan_box: Box | None = None

    def record(self) -> Record:
        record = cell_fields(self.parent) | self.pick("margin")
        record |= {} if self.optimal is None else self.pick("optimal")
        record |= {"orphan_box": list(self.orphan_box)} if self.orphan_box else {}
        if self.solutions is not None:
            record["solutions"] = list(map(cell_fields, self.solutions))
        return record

    def text(self, suffix: str = "") -> str | None:
        comment = f"Generations back: {self.generations}"
        return None if self.parent is None else format_life(self.parent, suffix, comment)

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        name = f"{'Parent' if self.generations == 1 else 'Ancestor'} {number or ''}".strip()
        return (
            pictures(terminal, {name: self.parent, "Pattern": self.puzzle}) if self.parent else []
        )

    def verdict(self) -> str:
        one = self.generations == 1
        name = "parent" if one else f"ancestor {self.generations} generations back"
        where = "on this grid" if self.margin is None else f"within margin {self.margin}"
        if self.status == Status.UNSOLVABLE:
            text = f"It has no {name}, finite or not{': it is a Garden of Eden' if one else ''}."
            return text + orphan_place(self.puzzle, self.orphan_box)
        if such := " and ".join(parent_conditions(self.puzzle, dict(self.options)).in_words()):
            where = f"{where} with {such}"
        if self.status == Status.NONE_WITHIN_BOUND:
            wider = "" if self.margin is None else " That says nothing about a wider --margin."
            return f"No {name} lies {where}.{wider}"
        if self.parent is None:
            text = "" if self.margin is None else f"No {name} lies {where}."
        elif self.solutions is not None:
            text = f"{plural(len(self.solutions), 'solution')} listed, {where}."
        else:
            size = plural(self.parent.population, "cell")
            text = f"Found {'a' if one else 'an'} {name} of {size} {where}."
            if self.optimal:
                text += f" None {where} is smaller."
            elif self.optimal is not None:
                text += " It is not known to be the smallest."
        return f"Unknown: {self.reason}. {text}".strip() if self.reason else text

    def views(self) -> Views:
        if self.orphan_box:
            from csolve.render.life.views import views

            return views(with_orphan(self.puzzle, self.orphan_box), self.headline(), self.puzzle)
        return parent_views(self.puzzle, self.headline(), self.parent, self.options)


class ParentTask(BackwardsTask[ParentAnswer]):
    name = "life parent"

    def cost(self, solution: Model) -> int | None:
        return len(solution.cells) if self.smallest else None

    def standing(self, outcome: Outcome[Model]) -> str:
        return standing_of("Cells", outcome.cost, outcome.bound) if self.smallest else ""

    def options(self) -> dict[str, object]:
        names = "generations", "margin", "smallest", "solutions"
        own = {name: getattr(self, name) for name in names}
        return life_options(self.puzzle) | own | self.conditions.options()

    def answer(self, outcome: Outcome[Model]) -> ParentAnswer:
        parents = tuple(self.puzzle.with_cells(sorted(model.cells)) for model in outcome.solutions)
        verdict, margin = outcome.details, outcome.best.reach if outcome.best else None
        if verdict and verdict.finite and verdict.satisfiable == bool(parents):
            margin = verdict.reach
        answer = ParentAnswer(
            status=Status.UNKNOWN,
            generations=self.generations,
            parent=parents[0] if parents else None,
            margin=margin,
            orphan_box=self.orphan_box(outcome),
            optimal=outcome.optimal if self.smallest else None,
            solutions=None if self.solutions is None else parents,
            **self.common(outcome),
        )
        if not outcome.ended:
            return answer
        if parents:
            return replace(answer, status=Status.SOLVED)
        everywhere = verdict.refutes_all and not (verdict.finite and self.conditions.options())
        return replace(answer, status=Status.UNSOLVABLE if everywhere else Status.NONE_WITHIN_BOUND)


def find_parent(
    pattern: LifePattern,
    settings: Settings | None = None,
    *,
    generations: int = 1,
    margin: int | None = None,
    smallest: bool = False,
    solutions: int | None = None,
    symmetry: str | None = None,
    population: Population | None = None,
    on_parent: Callable[[ParentAnswer], None] | None = None,
) -> ParentAnswer:
    """A finite pattern that becomes this one in `generations`, within `margin` of its box.

    Without a margin it grows one. `symmetry` and `population` bind the oldest generation.
    `on_parent` sees each parent, or each smaller one, at once.
    """
    require_type(LifePattern, "load_life", pattern=pattern)
    require_at_least(1, generations=generations, solutions=solutions)
    require_at_least(0, margin=margin)
    if smallest:
        split = settings or Settings()
        require_apart(
            "smallest", solutions=solutions, checkpoint=split.checkpoint, cluster=split.cluster
        )
    conditions = parent_conditions(pattern, {"symmetry": symmetry, "population": population})
    task = ParentTask(pattern, generations, margin, solutions, smallest, conditions)
    task.require_size()
    return run(task, settings, on_parent)


def export_life(
    pattern: LifePattern,
    path: FileName,
    settings: Settings | None = None,
    *,
    eden: bool = False,
    generations: int = 1,
    margin: int | None = None,
    smallest: bool = False,
    symmetry: str | None = None,
    population: Population | None = None,
    form: str = "dimacs",
    symmetry_breaking: bool = True,
) -> ExportAnswer:
    """Write the formula of a finite ancestor within `margin`, or with `eden` of four dead rings.

    Every ancestor is a model, with or without `symmetry_breaking`.
    """
    require_type(LifePattern, "load_life", pattern=pattern)
    require_at_least(1, generations=generations)
    require_at_least(0, margin=margin)
    if eden:
        require_apart("eden", symmetry=symmetry, population=population)
        if generations != 1 or margin is not None or smallest or form == "wcnf":
            raise OptionError("a Garden of Eden's formula has no generations, margin or objective")
        rings = None if pattern.grid.bounded else DECIDING_RINGS
        patch = EdenTask(pattern).with_formula(rings, finite=False)
        return export(patch, path, settings, form, symmetry_breaking)
    if smallest:
        require_objective(form, "smallest")
    if margin is None and not pattern.grid.bounded:
        raise OptionError(f'`form="{form}"` needs `margin`: a formula holds one margin')
    conditions = parent_conditions(pattern, {"symmetry": symmetry, "population": population})
    task = ParentTask(pattern, generations, None, None, smallest or form == "wcnf", conditions)
    return export(task.with_formula(margin, finite=True), path, settings, form, symmetry_breaking)

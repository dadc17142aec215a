"""`csolve life search`: a still life, an oscillator, a spaceship, or what fits a search pattern."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from csolve.base.arguments import require_apart, require_at_least, require_type
from csolve.base.errors import GaveUp, OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.encodings.formula import Fact, FormulaSpec
from csolve.encodings.life.breaking import breaks_symmetries
from csolve.encodings.life.pattern_search import (
    LEFT_OUT,
    LEGEND,
    encode,
    require_search_size,
    settled,
)
from csolve.encodings.life.spacetime import generations_from
from csolve.formats.checkpoint import Cube
from csolve.formats.dimacs import FormulaFile
from csolve.formats.life.syntax.search_patterns import (
    OPTIONS,
    format_search,
    parse_search_pattern,
    search_options,
)
from csolve.puzzles.life.searches.finds import find_faults
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.solvers.life import engines as life_engines
from csolve.solvers.life.searches.problem import Counts, FindPattern, SearchProblem
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import split_into
from csolve.solvers.settings import Settings
from csolve.tasks.exporting import ExportAnswer, Form, export, require_objective
from csolve.tasks.life.searches.answer import SearchAnswer, answer_with, with_conditions
from csolve.tasks.life.searches.ships import ShipsTask, strip_advice
from csolve.tasks.runner import run
from csolve.tasks.task import EncodedTask, Outcome, bounds_in_words

_NOT_ONE_OBJECT = (
    "This formula does not say --one-object, so a model may be several objects. If it has no "
    "model, the search has no find."
)


@dataclass(frozen=True)
class SearchTask(FindPattern, EncodedTask[Find, SearchAnswer]):
    """The details are `Counts`."""

    name = "life search"
    engines = life_engines.SEARCH
    formula_only = ("count",)

    @property
    def needs(self) -> list[str]:
        return [name for name in ("count", "solutions") if getattr(self, name)]

    @property
    def exhaustive(self) -> bool:
        return self.count

    def faults(self, solution: Find) -> list[str]:
        return find_faults(self.puzzle, solution)

    def cost(self, solution: Find) -> int | None:
        return self.cost_of(len(self.puzzle.counted(solution))) if self.objective else None

    def describe_bounds(self, outcome: Outcome[Find]) -> str:
        if not self.objective:
            return ""
        best = len(self.puzzle.counted(outcome.best)) if outcome.best else None
        bound = self.population_at(outcome.bound)
        return bounds_in_words("Cells", best, bound, least=self.objective < 0)

    def inconsistencies(self, outcome: Outcome[Find]) -> list[str]:
        counts = outcome.details
        shown = len(outcome.solutions)
        if counts is None:
            return [] if shown and not self.count else ["it gave no verdict"]
        to_show = min(counts.distinct if self.distinct else counts.total, self.wanted)
        if bool(counts.total) != bool(shown) or (self.count and shown != to_show):
            return [f"it counts {counts.total} finds, and gave {shown}"]
        return []

    def options(self) -> dict[str, object]:
        own = {name: getattr(self, name) for name in ("solutions", "distinct", "count")}
        own |= {"smallest": self.objective < 0, "largest": self.objective > 0}
        pattern = {"pattern": format_search(self.puzzle)} if self.puzzle.pattern else {}
        return search_options(self.puzzle) | own | pattern

    def answer(self, outcome: Outcome[Find]) -> SearchAnswer:
        find = outcome.best
        answer = replace(
            answer_with(self.puzzle, outcome.solutions, self.solutions, self.common(outcome)),
            optimal=outcome.optimal if self.objective else None,
            bound=self.population_at(outcome.bound) if self.objective else None,
        )
        if outcome.reason and not find and (advice := strip_advice(self.puzzle)):
            answer = replace(answer, notes=(*answer.notes, advice))
        if not outcome.ended:
            return replace(answer, at_least=outcome.at_least if self.count else None)
        if self.count:
            answer = replace(answer, count=outcome.details.total, distinct=outcome.details.distinct)
        if find is None:
            return replace(answer, status=Status.NONE_WITHIN_BOUND, bound=None)
        return replace(answer, status=Status.SOLVED)

    def formula(self, form: str) -> FormulaSpec:
        if self.puzzle.strip:
            raise OptionError("a formula holds one box, so it needs a `size` with a length")
        require_search_size(self.puzzle)
        every = self.count or self.unbroken
        build = partial(encode, self.puzzle, every=every, objective=self.objective)
        legend = LEGEND + (LEFT_OUT if breaks_symmetries(self.puzzle) and not every else ())
        own = {"count": self.count, "smallest": self.objective < 0, "largest": self.objective > 0}
        text = format_search(self.puzzle)
        unsaid = (_NOT_ONE_OBJECT,) if self.puzzle.one_object else ()
        options = search_options(self.puzzle) | own
        return FormulaSpec(self.name, text, options, legend + unsaid, build, unsaid)

    def with_every_solution(self) -> SearchTask:
        return replace(self, unbroken=True)

    def cubes(self, wanted: int) -> Sequence[Cube]:
        return split_into(SearchProblem(self, Settings()), (), wanted)

    def refutation(self, outcome: Outcome[Find]) -> tuple[FormulaSpec, str] | str:
        if self.puzzle.one_object:
            return "no one formula says that a find is one object"
        if outcome.best is None:
            refuted: LifeSearch | None = self.puzzle
        else:
            refuted = None if outcome.cost is None else self.below(outcome.cost)
        if refuted is None:
            return "nothing was refuted"
        where = "fits the file" if refuted.pattern else "lies in this box"
        return SearchTask(refuted).formula("dimacs"), f"none{with_conditions(refuted)} {where}"

    @classmethod
    def from_formula(cls, file: FormulaFile) -> SearchTask:
        search = parse_search_pattern(
            file.puzzle, **{key: file.options.get(key) for key in OPTIONS}
        )
        objective = file.options["largest"] - file.options["smallest"]  # 1, -1 or 0
        return cls(search, objective)

    def solution_from(self, facts: Sequence[Fact]) -> Find:
        find = generations_from(facts, self.puzzle.length)
        if not self.puzzle.one_object:
            return find
        is_a_find_at_all = not find_faults(replace(self.puzzle, one_object=False), find)
        if is_a_find_at_all and self.faults(find):
            raise GaveUp("the model is several objects, which the formula cannot rule out")
        return find

    def settled(self, fact: Fact) -> bool | None:
        return settled(self.puzzle, fact)

    def refuted(self, report: Reporter) -> None:
        report.details(Counts(0, 0))


def _objective(*, smallest: bool, largest: bool) -> int:
    """1 for the largest population, -1 for the smallest, and 0 for any."""
    if smallest:
        require_apart("smallest", largest=largest)
    return largest - smallest


def search_life(
    search: LifeSearch,
    settings: Settings | None = None,
    *,
    smallest: bool = False,
    largest: bool = False,
    solutions: int | None = None,
    distinct: bool = False,
    count: bool = False,
    on_find: Callable[[SearchAnswer], None] | None = None,
) -> SearchAnswer:
    """A pattern that meets the search, or the proof that none lies in its box.

    `smallest` and `largest` are about generation 0. With `distinct`, `solutions` lists one of each
    shape. `on_find` sees each find, or each better one, at once.
    """
    require_type(LifeSearch, "load_search", search=search)
    require_at_least(1, solutions=solutions)
    objective = _objective(smallest=smallest, largest=largest)
    if objective:
        name = "smallest" if smallest else "largest"
        require_apart(name, solutions=solutions, distinct=distinct, count=count)
    if distinct and solutions is None and not count:
        raise OptionError("`distinct` needs `solutions` or `count`")
    if search.strip:
        if objective or count:
            name = "count" if count else "smallest" if smallest else "largest"
            raise OptionError(f"a `size` of open length cannot go with `{name}`")
        return run(ShipsTask(search, search.strip, solutions), settings, on_find)
    require_search_size(search, optimising=bool(objective))
    return run(SearchTask(search, objective, solutions, distinct, count), settings, on_find)


def export_search(
    search: LifeSearch,
    path: FileName,
    settings: Settings | None = None,
    *,
    smallest: bool = False,
    largest: bool = False,
    count: bool = False,
    form: Form = "dimacs",
    symmetry_breaking: bool = True,
) -> ExportAnswer:
    """Write the formula of a search.

    Without `symmetry_breaking`, or with `count`, it leaves out no shifted or flipped find.
    """
    require_type(LifeSearch, "load_search", search=search)
    objective = _objective(smallest=smallest, largest=largest)
    if objective:
        require_objective(form, "smallest" if smallest else "largest")
    elif form == "wcnf":
        raise OptionError('`form="wcnf"` needs `smallest` or `largest`')
    return export(
        SearchTask(search, objective, count=count), path, settings, form, symmetry_breaking
    )


def task_to_model(
    search: LifeSearch, *, smallest: bool = False, largest: bool = False
) -> SearchTask:
    if search.one_object:
        raise OptionError("no formula says `one_object`, so a model cannot have it")
    return SearchTask(search, _objective(smallest=smallest, largest=largest))

"""`csolve life search`: a still life, an oscillator, a spaceship, or what fits a search pattern."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from csolve.base.arguments import require_apart, require_at_least, require_type
from csolve.base.errors import GaveUp, OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import plural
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
from csolve.formats.life.pattern_formats import format_life
from csolve.formats.life.syntax.search_patterns import (
    OPTIONS,
    find_comment,
    format_search,
    parse_search_pattern,
    search_options,
)
from csolve.formats.records import Record
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.searches.finds import find_faults, in_rule_of
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.searches.periods import repeat_of
from csolve.render.life.text import pictures
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.life import engines as life_engines
from csolve.solvers.life.searches.problem import Counts, FindPattern, SearchProblem
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import split_into
from csolve.solvers.settings import Settings
from csolve.tasks.answer import Answer
from csolve.tasks.exporting import ExportAnswer, Form, export, require_objective
from csolve.tasks.life.loading import cell_fields
from csolve.tasks.life.searches.views import find_views, named_phases, phases_of, shown_phases
from csolve.tasks.life.searches.words import description, repeat_fields
from csolve.tasks.runner import run
from csolve.tasks.task import EncodedTask, Outcome, bounds_in_words

_NOT_ONE_OBJECT = (
    "This formula does not say --one-object, so a model may be several objects. If it has no "
    "model, the search has no find."
)


def _with_conditions(search: LifeSearch) -> str:
    """The words " with ..." for the conditions that narrow a claim, or "" if there are none."""
    words = " and ".join(search.demands_in_words())
    return f" with {words}" if words else ""


@dataclass(frozen=True, kw_only=True, eq=False)
class SearchAnswer(Answer):
    """`pattern` is generation 0 of the find, and `solutions` has that of each one listed.

    `bound` is the best population that is not ruled out.
    """

    puzzle: LifeSearch
    pattern: LifePattern | None = None
    generations: tuple[LifePattern, ...] | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    optimal: bool | None = None
    bound: int | None = None
    solutions: tuple[LifePattern, ...] | None = None
    count: int | None = None
    distinct: int | None = None
    at_least: int | None = None
    _finds: Sequence[Find] = field(default=(), repr=False)

    @property
    def rule(self) -> str | None:
        """The rule of the find, which the solver has chosen if the search left it open."""
        return None if self.pattern is None else str(self.pattern.rule)

    def _fields(self, find: Find | None) -> Record:
        phases = () if find is None else phases_of(self.puzzle, find)
        return {
            **cell_fields(phases[0] if phases else None),
            **repeat_fields(self.puzzle, find),
            "rule": str(phases[0].rule) if phases else None,
            "generations": [phase.cells.tolist() for phase in phases] or None,
        }

    def record(self) -> Record:
        record = self._fields(self._finds[0] if self._finds else None)
        if self.optimal is not None:
            record |= self.pick("optimal", "bound")
        if self.options.get("count"):
            record |= self.pick("count", "distinct")
        if self.at_least is not None:
            record |= self.pick("at_least")
        if self.solutions is not None:
            record["solutions"] = list(map(self._fields, self._finds))
        return record

    def text(self, suffix: str = "") -> str | None:
        if self.pattern is None:
            return None
        return format_life(self.pattern, suffix, find_comment(self.puzzle, self.pattern.box[:2]))

    def bare(self) -> str | None:
        return None if self.count is None else f"{self.count}\n"

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        if self.generations is None:
            return []
        return [
            f"Solution {number}" if number else "",
            *pictures(terminal, named_phases(shown_phases(self.puzzle, self._finds[0]))),
        ]

    def verdict(self) -> str:
        if self.status == Status.NONE_WITHIN_BOUND:
            return self._denial()
        found = self._what_was_found()
        return f"Unknown: {self.reason}. {found}".strip() if self.reason else found

    def _denial(self) -> str:
        if self.puzzle.pattern:
            return f"Nothing{_with_conditions(self.puzzle)} fits the file. A larger pattern might."
        remark = self.puzzle.obstacle() or "That says nothing about a larger box."
        return f"None{_with_conditions(self.puzzle)} lies in this box. {remark}"

    def _what_was_found(self) -> str:
        if self.count is not None:
            return f"{plural(self.count, 'solution')}, {self.distinct:,} distinct."
        if self.at_least is not None:
            return f"At least {plural(self.at_least, 'solution')} found so far."
        if self.solutions is not None:
            return f"{plural(len(self.solutions), 'solution')} listed."
        if not self._finds:
            return ""
        found = f"Found {description(self.puzzle, self._finds[0])}."
        return found if self.optimal is None else f"{found} {self._how_good()}"

    def _how_good(self) -> str:
        is_largest = self.options["largest"]
        if self.optimal:
            where = "that fits" if self.puzzle.pattern else "in this box"
            better = "more" if is_largest else "fewer"
            return f"None{_with_conditions(self.puzzle)} {where} has {better}."
        if self.bound in (0, self.puzzle.area):
            return "It is not known to be the best."
        bound = f"{'at most' if is_largest else 'at least'} {self.bound}"
        return f"It is not known to be the best, which has {bound}."

    @property
    def plays(self) -> bool:
        return len(self.generations or ()) > 1

    def views(self) -> Views:
        of_find = partial(find_views, self.puzzle, self.headline())
        return of_find(self._finds[0] if self._finds else None).with_others(of_find, self._finds)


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
        return self.cost_of(len(solution[0])) if self.objective else None

    def describe_bounds(self, outcome: Outcome[Find]) -> str:
        if not self.objective:
            return ""
        best = len(outcome.best[0]) if outcome.best else None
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
        search = self.puzzle
        find = outcome.best
        phases = None if find is None else phases_of(search, find)
        repeat = repeat_of(search, find) if find else None
        period, shift = repeat or (None, None)
        firsts = tuple(
            in_rule_of(search, one).empty_pattern.with_cells(sorted(one[0]))
            for one in outcome.solutions
        )
        answer = SearchAnswer(
            status=Status.UNKNOWN,
            pattern=firsts[0] if firsts else None,
            generations=phases,
            period=period,
            displacement=shift,
            optimal=outcome.optimal if self.objective else None,
            bound=self.population_at(outcome.bound) if self.objective else None,
            solutions=None if self.solutions is None else firsts,
            _finds=outcome.solutions,
            **self.common(outcome),
        )
        if not outcome.ended:
            return replace(answer, at_least=outcome.at_least if self.count else None)
        if self.count:
            answer = replace(answer, count=outcome.details.total, distinct=outcome.details.distinct)
        if find is None:
            return replace(answer, status=Status.NONE_WITHIN_BOUND, bound=None)
        return replace(answer, status=Status.SOLVED)

    def formula(self, form: str) -> FormulaSpec:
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
        return SearchTask(refuted).formula("dimacs"), f"none{_with_conditions(refuted)} {where}"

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

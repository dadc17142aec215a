"""The loops over a margin, a population and an orphan's cells."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from csolve.encodings.life.ancestors import DECIDING_RINGS, Ancestry, encode, oldest_from
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.rules import CONWAY, LifePattern
from csolve.solvers.backends import open_solver
from csolve.solvers.life.ancestor_cubes import ancestors
from csolve.solvers.settings import Settings
from csolve.solvers.worker import Reporter

MARGINS = (0, 1, 2, 3, 4, 6, 8, 12)
_RINGS_TRIED = (0, DECIDING_RINGS, MARGINS[-1])
_LEAST_MARGIN_FOR_SMALLEST = 2  # A small parent often lies just outside the box.
_SMALL_GRID = 400


@dataclass(frozen=True)
class Question:
    pattern: LifePattern
    generations: int = 1
    margin: int | None = None
    wanted: int = 1
    smallest: bool = False

    def formula(self, reach: int | None, *, finite: bool) -> Ancestry:
        ancestry = Ancestry(self.pattern, self.generations, finite, reach)
        grid, tightest = self.pattern.grid, ancestry.box(0 if finite else self.generations)
        if grid.bounded and grid.area(tightest) == grid.rows * grid.columns:
            return Ancestry(self.pattern, self.generations, True, None)
        return ancestry

    def stages(self) -> Iterator[Ancestry]:
        """Growing margins, and between them the patches that could refute all margins at once."""
        for margin in MARGINS if self.margin is None else [self.margin]:
            yield (ancestry := self.formula(margin, finite=True))
            if ancestry.reach is None or self.margin is not None:
                return
            if margin in _RINGS_TRIED:
                yield self.formula(margin, finite=False)
        if self.pattern.grid.bounded:
            yield self.formula(None, finite=True)


class Found(NamedTuple):
    """The oldest generation of a model of this formula."""

    cells: set[Cell]
    finite: bool
    reach: int | None


class Verdict(NamedTuple):
    """The last formula solved, and whether it had a model."""

    satisfiable: bool
    finite: bool
    reach: int | None

    @property
    def refutes_all(self) -> bool:
        return not self.satisfiable and (not self.finite or self.reach is None)


def _ask(
    question: Question, ancestry: Ancestry, settings: Settings, report: Reporter
) -> closing[Generator[set[Cell], None, None]]:
    options = {
        "generations": question.generations,
        "margin": question.margin,
        "wanted": question.wanted,
    }
    wanted = question.wanted if ancestry.finite else 1
    return closing(ancestors(ancestry, wanted, options, settings, report))


def find_parents(question: Question, settings: Settings, report: Reporter) -> Verdict:
    seen: set[frozenset[Cell]] = set()
    verdict = Verdict(False, True, question.margin)
    for ancestry in question.stages():
        if not ancestry.finite and seen:
            continue
        with _ask(question, ancestry, settings, report) as models:
            if not ancestry.finite:
                if next(models, None) is None:
                    return Verdict(False, False, ancestry.reach)
                continue
            for cells in models:
                if frozenset(cells) not in seen:
                    seen.add(frozenset(cells))
                    report.found(Found(cells, True, ancestry.reach))
                if len(seen) == question.wanted:
                    break
        verdict = Verdict(bool(seen), True, ancestry.reach)
        if len(seen) == question.wanted:
            break
        if not seen:
            report.progress(f"none within {ancestry}", detail=1, bound=ancestry.reach)
    if seen and question.smallest:
        return _smallest(question, verdict.reach, len(min(seen)), settings, report)
    return verdict


def _smallest(
    question: Question, reach: int | None, population: int, settings: Settings, report: Reporter
) -> Verdict:
    if question.margin is None and reach is not None:
        grid = question.pattern.grid
        small = 0 < grid.rows * grid.columns <= _SMALL_GRID
        reach = None if small else max(reach, _LEAST_MARGIN_FOR_SMALLEST)
    ancestry, solver = question.formula(reach, finite=True), open_solver(settings)
    encode(ancestry, solver, smallest=True)
    report.progress(f"{ancestry}: {solver.size()}", detail=1)

    def keep() -> int:
        report.found(Found(cells := oldest_from(solver.facts()), True, ancestry.reach))
        return len(cells)

    if settings.engine == "cpsat":
        solver.optimise(keep, lambda _: None)  # type: ignore[attr-defined]
    else:
        more_than = solver.counter([-dead for dead in solver.preferred], population)
        while population:
            solver.add((-more_than[population - 1],))
            if not solver.solve():
                break
            population = keep()
    return Verdict(True, True, ancestry.reach)


def is_decided_by_rings(pattern: LifePattern) -> bool:
    return pattern.rule == CONWAY and pattern.grid.edge == "plane"


def decide_eden(pattern: LifePattern, settings: Settings, report: Reporter) -> Verdict:
    """Outside the theorem's reach, only a finite parent shows that there is a predecessor."""
    question = Question(pattern)
    if not is_decided_by_rings(pattern):
        return find_parents(question, settings, report)
    for rings in (0, DECIDING_RINGS):
        with _ask(question, question.formula(rings, finite=False), settings, report) as models:
            if (cells := next(models, None)) is None:
                return Verdict(False, False, rings)
            report.found(Found(cells, False, rings))
    return Verdict(True, False, DECIDING_RINGS)


def shrink(ancestry: Ancestry, settings: Settings, report: Reporter) -> bool:
    """Report ever smaller orphans, as the cells that they fix, until none can be dropped."""
    solver = open_solver(settings)
    literal_of = encode(ancestry, solver, assumable=True)
    report.progress(f"shrinking: {solver.size()}", detail=1)
    # The outermost are popped first, which keeps the orphan compact.
    untried = sorted(literal_of, key=ancestry.pattern.box.remoteness)
    needed: list[Cell] = []
    report.found(list(untried))
    while untried:
        cell = untried.pop()
        assumed = [literal_of[other] for other in untried]
        if solver.solve(assumed):
            needed.append(cell)
            solver.add((literal_of[cell],))
        else:
            core = set(solver.core(assumed))
            untried = [other for other in untried if literal_of[other] in core]
            report.found(needed + untried)
        report.progress(f"{len(needed)} cells needed, {len(untried)} to try", detail=2)
    return True

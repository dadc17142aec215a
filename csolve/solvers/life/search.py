"""Solves a search, whole or cube by cube: for a few finds, their count, or the best population."""

import time
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from csolve.base.errors import GaveUp
from csolve.encodings.formula import Tally
from csolve.encodings.life.cell import LIVE
from csolve.encodings.life.search import encode, tied_cells
from csolve.encodings.life.spacetime import generations_from
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.formats.life.search import format_search, search_options
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.search import Find, LifeSearch
from csolve.solvers.backends.choice import DEFAULT, open_solver
from csolve.solvers.backends.solver import Solver
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import machine
from csolve.solvers.runtime.cubes import conquer_all
from csolve.solvers.settings import Settings

# CaDiCaL does best here with few restarts, no simplification, and dead cells tried first.
_TUNING = {"stabilizeonly": 1, "inprocessing": 0, "phase": 0, "target": 0, "chrono": 0}


@dataclass(frozen=True)
class FindPattern:
    """`objective` is 1 for the largest population, and -1 for the smallest."""

    puzzle: LifeSearch
    objective: int = 0
    solutions: int | None = None
    distinct: bool = False
    count: bool = False
    unbroken: bool = False

    @property
    def wanted(self) -> int:
        return self.solutions or 1

    @property
    def every(self) -> bool:
        """Whether finds of one shape must all be there."""
        return self.unbroken or self.count or (self.wanted > 1 and not self.distinct)

    def key(self, solution: Find) -> Hashable:
        return self.puzzle.shape_of(solution) if self.distinct else solution[0]

    def cost_of(self, population: int) -> int:
        """The largest has the fewest dead cells. Given a cost, this gives the population too."""
        return self.puzzle.area - population if self.objective > 0 else population

    def below(self, cost: int) -> LifeSearch | None:
        """The search for a lower cost. None if the bounds on the population leave no room."""
        _, least, most = self.puzzle.conditions
        edge = self.cost_of(cost - 1)
        least, most = (edge, most) if self.objective > 0 else (least, edge)
        fits = least <= (self.puzzle.area if most is None else most)
        return replace(self.puzzle, population=(least, most)) if fits else None


class Counts(NamedTuple):
    total: int
    distinct: int


@dataclass(frozen=True)
class SearchProblem:
    question: FindPattern
    settings: Settings

    @cached_property
    def _order(self) -> list[Cell]:
        """One of each group of tied cells of generation 0, from the middle outwards."""
        search = self.question.puzzle
        cells = {abs(n): cell for cell, n in tied_cells(search, Tally()).layer(0).items()}
        return sorted((cells[n] for n in cells if n != LIVE), key=search.box.remoteness)

    def split(self, cube: Cube) -> Sequence[Cube] | None:
        decided = {fact[-2:] for fact in cube}
        if (cell := next((cell for cell in self._order if cell not in decided), None)) is None:
            return None
        return [(*cube, ("not", "live", 0, *cell)), (*cube, ("live", 0, *cell))]

    def conquer(self, cube: Cube, seconds: float | None) -> CubeResult | None:
        """It keeps the wanted finds and, for a count, one of each shape."""
        question, deadline = self.question, None if seconds is None else time.monotonic() + seconds
        total, shapes, kept = 0, set[Hashable](), list[Cube]()
        for find in self.finds(cube, lambda solver: solver.solve_until(deadline)):
            if find is None:
                return None
            total, shape = total + 1, question.puzzle.shape_of(find)
            if shape not in shapes or (len(kept) < question.wanted and not question.distinct):
                kept.append(tuple(("live", g, *c) for g, cells in enumerate(find) for c in cells))
            shapes.add(shape)
            if len(kept) >= question.wanted and not question.count:
                break
        return CubeResult(total, len(shapes), kept)

    def finds(self, cube: Cube, solve: Callable[[Solver], bool | None]) -> Iterator[Find | None]:
        """Each generation 0, once. None says that the time ran out."""
        search, solver = self.question.puzzle, open_solver(self.settings, DEFAULT, **_TUNING)
        first = encode(search, solver, every=self.question.every)
        for literal in solver.literals_for(cube):
            solver.add((literal,))
        while verdict := solve(solver):
            yield generations_from(solver.facts(), search.length)
            solver.add([-solver.model[number - 1] for number in first])
        if verdict is None:
            yield None


def find_patterns(question: FindPattern, settings: Settings, report: Reporter) -> None:
    if question.objective:
        optimise = _optimise_by_cubes if settings.splits else _optimise
        if (cost := optimise(question, settings, report)) is None:
            report.details(Counts(0, 0))
        else:
            report.bound(cost)
        report.exhausted()
        return
    total, shapes, shown = 0, set[Hashable](), set[Hashable]()
    for count, finds in _batches(question, question, settings, report):
        total += count
        for find in finds:
            if question.count:
                shapes.add(question.puzzle.shape_of(find))
            if len(shown) < question.wanted and (key := question.key(find)) not in shown:
                shown.add(key)
                report.solution(find)
        if len(shown) == question.wanted and not question.count:
            return
        if total and report.due():
            report.counted(total)
            report.progress(f"{total:,} found", detail=2)
    report.details(Counts(total, len(shapes)))
    report.exhausted()


def find_unbroken(question: FindPattern, settings: Settings, report: Reporter) -> None:
    """Where the box is roomy, every shift and flip of a find is one more chance to hit it."""
    if machine.cores() < 2:
        raise GaveUp("there is no second core")
    find_patterns(replace(question, unbroken=True), replace(settings, solver="glucose42"), report)


def _batches(
    whole: FindPattern, part: FindPattern, settings: Settings, report: Reporter
) -> Generator[tuple[int, list[Find]], None, None]:
    """How many finds each piece of work had, and those that it kept."""
    problem, search = SearchProblem(part, settings), part.puzzle
    if not settings.splits:
        finds = problem.finds((), lambda solver: solver.solve_aloud(report))
        yield from ((1, [find]) for find in finds if find is not None)
        return
    asked = {name: getattr(whole, name) for name in ("objective", "wanted", "distinct", "count")}
    identity = {
        "command": "life search",
        "puzzle": format_search(replace(whole.puzzle, title="")),
        "options": search_options(whole.puzzle) | asked,
    }
    _, least, most = search.conditions
    span = least if least == most else f"{least or ''}..{'' if most is None else most}"
    stage = f"population {span}"  # It is stored, so it must not follow the wording of messages.
    for found, _, kept, _ in conquer_all(problem, identity, stage, settings, report):
        yield found, [generations_from(facts, search.length) for facts in kept]


def _optimise(question: FindPattern, settings: Settings, report: Reporter) -> int | None:
    """The least cost, or None if there is no find."""
    tuning = _TUNING | {"phase": int(question.objective > 0)}
    search, solver = question.puzzle, open_solver(settings, DEFAULT, **tuning)
    cost: int | None = None
    encode(search, solver, every=question.unbroken, objective=question.objective)

    def keep() -> int:
        nonlocal cost
        report.solution(find := generations_from(solver.facts(), search.length))
        return (cost := question.cost_of(len(find[0])))

    if settings.engine == "cpsat":
        solver.optimise(keep, report.bound)  # type: ignore[attr-defined]
        return cost
    more_than: Sequence[int] = ()
    while cost != 0 and solver.solve_aloud(report):
        if cost := keep():
            more_than = more_than or solver.counter([-n for n in solver.preferred], cost)
            solver.add((-more_than[cost - 1],))
    return cost


def _optimise_by_cubes(question: FindPattern, settings: Settings, report: Reporter) -> int | None:
    """Each bound is a stage of the checkpoint."""
    search, cost = question.puzzle, None
    while True:
        with closing(_batches(question, FindPattern(search), settings, report)) as batches:
            find = next((finds[0] for _, finds in batches if finds), None)
        if find is None:
            break
        report.solution(find)
        if (tighter := question.below(cost := question.cost_of(len(find[0])))) is None:
            break
        search = tighter
    return cost

"""Finds, lists or counts the boards of a tile puzzle, on any engine, whole or cube by cube."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from csolve.base.errors import GaveUp
from csolve.encodings.formula import Fact
from csolve.encodings.tiles import choose
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.formats.tiles.writing import format_tiles
from csolve.puzzles.tiles.domains import Assignment, Domains, members
from csolve.puzzles.tiles.rules import Tile, TilePuzzle
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import conquer_all
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import Counts, DrawUnique, SolveTiles

if TYPE_CHECKING:
    from csolve.solvers.tiles.layout import Array, Order
    from csolve.solvers.tiles.search import Search

_BACKEND = "glucose42"  # Ahead of CaDiCaL on both encodings; see docs/encodings.md.
_MOST_DRAWS = 2_000


class _Enough(Exception):
    """Ends an enumeration early."""


@dataclass
class _Tally:
    """Counts boards, and hands on the first `question.boards` of them."""

    question: SolveTiles
    domains: Domains
    on_board: Callable[[Assignment], None]
    report: Reporter
    found: int = 0
    distinct: int = 0
    handed: int = 0
    work: int | None = None
    is_complete: bool = False  # whether it has seen every board

    @property
    def sifts(self) -> bool:
        """Whether each board must be compared with its turns."""
        return self.domains.meets_turned_boards and self.question.count

    def worked(self, unit: str, amount: int) -> None:
        self.work = amount
        self.report.work(unit, amount)

    def add(self, assignments: Sequence[Assignment] | Array, distinct: int) -> None:
        self.found += len(assignments) * self.domains.multiplier
        self.distinct += distinct if self.sifts else len(assignments)
        for assignment in assignments[: self.question.boards - self.handed]:
            self.handed += 1
            self.on_board(tuple(map(int, assignment)))
        if self.handed == self.question.boards and not self.question.count:
            raise _Enough


@dataclass(frozen=True)
class TileProblem:
    question: SolveTiles
    settings: Settings  # with the engine named
    order: Order | None = None

    def __getstate__(self) -> dict[str, object]:
        """Without the cached domains, which are quicker to build than to send."""
        return {name: value for name, value in self.__dict__.items() if name != "domains"}

    @cached_property
    def domains(self) -> Domains:
        domains = Domains(self.question.puzzle, anchor=self.question.anchor)
        return domains.prune() if self.settings.engine == "search" else domains

    def split(self, cube: Cube) -> Sequence[Cube] | None:
        """One cube for each orientation that the next cell of the order can take."""
        domains = self.domains.within(decided := self._faces(cube)).prune()
        order = self.order.cells if self.order else range(len(domains.allowed))
        if (cell := next((cell for cell in order if cell not in decided), None)) is None:
            return None
        used = Counter(domains.kind_of[domains.number[face]] for face in decided.values())
        return [
            (*cube, fact_of(domains, cell, orientation))
            for orientation in members(domains.allowed[cell])
            if used[kind := domains.kind_of[orientation]] < domains.copies[kind]
        ]

    def conquer(self, cube: Cube, seconds: float | None) -> CubeResult | None:
        boards: list[Cube] = []
        domains = self.domains.within(self._faces(cube))
        tally = self.enumerate(domains, lambda b: boards.append(facts_of(domains, b)), seconds)
        return CubeResult(tally.found, tally.distinct, boards, tally.work) if tally else None

    def enumerate(
        self,
        domains: Domains,
        on_board: Callable[[Assignment], None],
        seconds: float | None = None,
        report: Reporter | None = None,
    ) -> _Tally | None:
        """None if the time ran out. Unless counting, it stops when enough boards are found."""
        tally = _Tally(self.question, domains, on_board, report or Reporter())
        deadline = None if seconds is None else time.monotonic() + seconds
        engine = self._search if self.settings.engine == "search" else self._solver
        try:
            for _ in engine(domains, tally, deadline):
                if deadline is not None and time.monotonic() >= deadline:
                    return None
        except _Enough:
            return tally
        tally.is_complete = True
        return tally

    def _search(self, domains: Domains, tally: _Tally, _: float | None) -> Iterator[None]:
        from csolve.solvers.tiles.search import count_distinct

        before = 0
        for one_rim in domains.by_rim():
            search = _search_of(one_rim.prune(), self.order, self.settings, tally.report)
            for batch in search.batches():
                due, wanted = tally.report.due(), tally.handed < self.question.boards
                if due or (wanted and len(batch)):
                    tally.worked("placements", before + search.placements)
                tally.add(batch, count_distinct(domains, batch) if tally.sifts else 0)
                search.listing = tally.sifts or tally.handed < self.question.boards
                if due:
                    text = f"{tally.work:,} placements"
                    text += f", {tally.found:,} boards" if tally.found else ""
                    tally.report.counted(tally.found)
                    tally.report.progress(text, preview=search.partial())
                yield
            tally.worked("placements", before := before + search.placements)

    def _solver(self, domains: Domains, tally: _Tally, deadline: float | None) -> Iterator[None]:
        """CP-SAT blocks each board too: its own enumeration would repeat them."""
        solver = open_solver(self.settings, _BACKEND)
        choose.encode(domains, solver, self.question.encoding)
        tally.report.progress(solver.size(), detail=1)
        while True:
            verdict, due = solver.solve_until(deadline), tally.report.due()
            if solver.counts_conflicts and (
                due or not verdict or tally.handed < self.question.boards
            ):
                tally.worked("conflicts", solver.conflicts())
            if verdict is False:
                return
            if verdict:
                board = assignment_from(domains, solver.facts())
                tally.add([board], tally.sifts and all(board <= t for t in domains.turned(board)))
                solver.add([-n for n in solver.meanings if solver.holds(n)])
                if due:
                    tally.report.counted(tally.found)
                    tally.report.progress(f"{tally.found:,} boards")
            yield

    def _faces(self, cube: Cube) -> dict[int, Tile]:
        faces = choose.faces_from(self.question.puzzle, cube)
        return {cell: face for cell, face in enumerate(faces) if face is not None}


def fact_of(domains: Domains, cell: int, orientation: int) -> Fact:
    row, column = domains.puzzle.cells[cell]
    return "tile", row + 1, column + 1, *domains.names[orientation]


def facts_of(domains: Domains, assignment: Assignment) -> Cube:
    return tuple(fact_of(domains, *laid) for laid in enumerate(assignment))


def assignment_from(domains: Domains, facts: Iterable[Fact]) -> Assignment:
    faces = choose.faces_from(domains.puzzle, facts)
    return tuple(domains.number[face] for face in faces if face is not None)


def _search_of(
    domains: Domains, order: Order | None, settings: Settings, report: Reporter
) -> Search:
    from csolve.solvers.runtime.compiling import require_compiled
    from csolve.solvers.tiles.search import Search

    require_compiled("tiles", report)
    return Search(domains, order, settings.memory)


def ordered(question: SolveTiles, settings: Settings, report: Reporter) -> TileProblem:
    """A problem whose cubes follow the search's best order, or else a growing square."""
    from csolve.solvers.tiles.layout import orders

    problem, puzzle = TileProblem(question, settings), question.puzzle
    if settings.engine != "search":
        return replace(problem, order=next(orders(puzzle.rows, puzzle.columns)))
    return replace(
        problem, order=_search_of(next(problem.domains.by_rim()), None, settings, report).order
    )


def identity(puzzle: TilePuzzle, **options: object) -> dict[str, object]:
    """What a checkpoint is for."""
    text = format_tiles(replace(puzzle, title="", colours=0, names=()))
    return {"command": "tiles", "puzzle": text, "options": options}


def solve(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    """Report each board with its turns, and the counts unless enough boards end it early."""
    problem = TileProblem(question, settings)
    domains = problem.domains

    def hand_on(assignment: Assignment) -> None:
        for turned in (assignment, *domains.turned(assignment)):
            report.solution(domains.faces(turned))

    if not settings.splits:
        tally = problem.enumerate(domains, hand_on, report=report)
        if tally and tally.is_complete:
            report.details(Counts(tally.found, tally.distinct))
            report.exhausted()
        return
    problem = ordered(question, settings, report)
    asked = identity(
        question.puzzle, engine=settings.engine, boards=question.boards, count=question.count
    )
    found = distinct = handed = work = 0
    for result in conquer_all(problem, asked, "boards", settings, report):
        found, distinct = found + result.found, distinct + result.distinct
        if result.work is not None:
            work += result.work
            report.work("placements" if settings.engine == "search" else "conflicts", work)
        report.counted(found)
        for board in result.solutions[: question.boards - handed]:
            handed += 1
            hand_on(assignment_from(domains, board))
        if handed == question.boards and not question.count:
            return
    report.details(Counts(found, distinct))
    report.exhausted()


def draw_unique(question: DrawUnique, settings: Settings, report: Reporter) -> None:
    """Report the seed's first puzzle that has one solution, turns aside, with that solution."""
    rng = Random(settings.seed)
    for draw in range(_MOST_DRAWS):
        problem = TileProblem(SolveTiles(question.make(rng)[0], unique=True), settings)
        boards: list[Assignment] = []
        problem.enumerate(problem.domains, boards.append)
        if boards and {*boards[1:]} <= {*problem.domains.turned(boards[0])}:
            report.solution((problem.question.puzzle, problem.domains.faces(boards[0])))
            return
        if report.due():
            report.progress(f"{draw + 1:,} puzzles tried")
    raise GaveUp(f"none of {_MOST_DRAWS:,} puzzles had exactly one solution; try more `colours`")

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
from csolve.formats.tiles.table import format_tiles
from csolve.puzzles.tiles.domains import Assignment, Domains, members
from csolve.puzzles.tiles.rules import Tile
from csolve.solvers.backends import open_solver
from csolve.solvers.cubes import conquer_all
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import Counts, DrawUnique, SolveTiles

if TYPE_CHECKING:
    from csolve.solvers.tiles.search import Array, Order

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

    def add(self, assignments: Sequence[Assignment] | Array) -> None:
        domains = self.domains
        self.found += len(assignments) * domains.multiplier
        if domains.meets_turned_boards and self.question.count:
            for assignment in (tuple(map(int, assignment)) for assignment in assignments):
                self.distinct += all(assignment <= other for other in domains.turned(assignment))
        else:
            self.distinct += len(assignments)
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
        domains = Domains(self.question.puzzle)
        return domains.prune() if self.settings.engine == "search" else domains

    def split(self, cube: Cube) -> Sequence[Cube] | None:
        """One cube for each orientation that the next cell of the order can take."""
        domains = self.domains.within(decided := self._faces(cube)).prune()
        order = self.order.cells if self.order else range(len(domains.allowed))
        if (cell := next((cell for cell in order if cell not in decided), None)) is None:
            return None
        used = Counter(domains.kind_of[domains.number[face]] for face in decided.values())
        return [
            (*cube, self._fact(cell, orientation))
            for orientation in members(domains.allowed[cell])
            if used[kind := domains.kind_of[orientation]] < domains.copies[kind]
        ]

    def conquer(self, cube: Cube, seconds: float | None) -> CubeResult | None:
        boards: list[Cube] = []
        domains = self.domains.within(self._faces(cube))
        counts = self.enumerate(
            domains,
            lambda assignment: boards.append(
                tuple(map(self._fact, range(len(assignment)), assignment))
            ),
            seconds,
        )
        return counts and CubeResult(*counts, boards)

    def enumerate(
        self,
        domains: Domains,
        on_board: Callable[[Assignment], None],
        seconds: float | None = None,
        report: Reporter | None = None,
    ) -> Counts | None:
        """None if the time ran out. Unless counting, it stops when enough boards are found."""
        tally = _Tally(self.question, domains, on_board, report or Reporter())
        deadline = None if seconds is None else time.monotonic() + seconds
        engine = self._search if self.settings.engine == "search" else self._solver
        try:
            for _ in engine(domains, tally, deadline):
                if deadline is not None and time.monotonic() >= deadline:
                    return None
        except _Enough:
            pass
        return Counts(tally.found, tally.distinct)

    def _search(self, domains: Domains, tally: _Tally, _: float | None) -> Iterator[None]:
        from csolve.solvers.tiles.search import Search

        search = Search(domains.prune(), self.order, self.settings.memory)
        for batch in search.batches():
            tally.add(batch)
            if tally.report.due():
                laid = {
                    cell: domains.orientations[orientation]
                    for cell, orientation in search.partial().items()
                }
                faces = [laid.get(cell) for cell in range(len(domains.allowed))]
                text = f"{search.placements:,} placements"
                if tally.found:
                    text += f", {tally.found:,} boards"
                tally.report.counted(tally.found)
                tally.report.progress(text, preview=faces)
            yield

    def _solver(self, domains: Domains, tally: _Tally, deadline: float | None) -> Iterator[None]:
        """CP-SAT blocks each board too: its own enumeration would repeat them."""
        choose.encode(domains, solver := open_solver(self.settings, _BACKEND))
        tally.report.progress(solver.size(), detail=1)
        while (verdict := solver.solve_until(deadline)) is not False:
            if verdict:
                tally.add([assignment_from(domains, solver.facts())])
                solver.add([-n for n in solver.meanings if solver.holds(n)])
                if tally.report.due():
                    tally.report.counted(tally.found)
                    tally.report.progress(f"{tally.found:,} boards")
            yield

    def _faces(self, cube: Cube) -> dict[int, Tile]:
        faces = choose.faces_from(self.question.puzzle, cube)
        return {cell: face for cell, face in enumerate(faces) if face is not None}

    def _fact(self, cell: int, orientation: int) -> tuple[str | int, ...]:
        row, column = self.question.puzzle.cells[cell]
        return "tile", row + 1, column + 1, *self.domains.names[orientation]


def assignment_from(domains: Domains, facts: Iterable[Fact]) -> Assignment:
    faces = choose.faces_from(domains.puzzle, facts)
    return tuple(domains.number[face] for face in faces if face is not None)


def ordered(question: SolveTiles, settings: Settings) -> TileProblem:
    """A problem whose cubes follow the cell order that suits the search."""
    from csolve.solvers.tiles.search import Search

    problem = TileProblem(question, settings)
    return replace(problem, order=Search(problem.domains).order)


def solve(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    """Report each board with its turns. The counts are whole unless enough boards ended it."""
    problem = TileProblem(question, settings)
    domains = problem.domains

    def hand_on(assignment: Assignment) -> None:
        for turned in (assignment, *domains.turned(assignment)):
            report.solution(domains.faces(turned))

    if not settings.splits:
        report.details(problem.enumerate(domains, hand_on, report=report))
        return
    problem = ordered(question, settings)
    identity = {
        "command": "tiles",
        "puzzle": format_tiles(replace(question.puzzle, title="", colours=0)),
        "options": {"engine": settings.engine, "boards": question.boards, "count": question.count},
    }
    found = distinct = handed = 0
    for result in conquer_all(problem, identity, "boards", settings, report):
        found, distinct = found + result.found, distinct + result.distinct
        report.counted(found)
        for board in result.solutions[: question.boards - handed]:
            handed += 1
            hand_on(assignment_from(domains, board))
        if handed == question.boards and not question.count:
            break
    report.details(Counts(found, distinct))


def draw_unique(question: DrawUnique, settings: Settings, report: Reporter) -> None:
    """Report the seed's first puzzle that has one solution, turns aside, with that solution."""
    rng = Random(settings.seed)
    for draw in range(_MOST_DRAWS):
        problem = TileProblem(SolveTiles(question.make(rng), unique=True), settings)
        boards: list[Assignment] = []
        problem.enumerate(problem.domains, boards.append)
        if boards and {*boards[1:]} <= {*problem.domains.turned(boards[0])}:
            report.solution((problem.question.puzzle, problem.domains.faces(boards[0])))
            return
        if report.due():
            report.progress(f"{draw + 1:,} puzzles tried")
    raise GaveUp(f"none of {_MOST_DRAWS:,} puzzles had exactly one solution; try more `colours`")

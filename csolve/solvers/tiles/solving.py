"""Finds, lists or counts the boards of a tile puzzle, on any engine, whole or cube by cube."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from csolve.encodings.tiles import choose
from csolve.formats.checkpoint import Cube, Harvest
from csolve.puzzles.tile_choices import Choices, Laying, members
from csolve.puzzles.tiles import Tile, TilePuzzle
from csolve.solvers.backends import Solver, open_solver
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import BOARDS_FOR_UNIQUE, Counts, PartialBoard, Question
from csolve.solvers.worker import GaveUp, Reporter

if TYPE_CHECKING:
    from csolve.solvers.tiles.search import Array, Order

_BACKEND = "glucose42"  # Ahead of CaDiCaL on both encodings; see docs/encodings.md.
_MOST_DRAWS = 2_000


class _Enough(Exception):
    """Ends an enumeration early."""


@dataclass
class _Tally:
    """Counts boards, and hands on the first `question.boards` of them."""

    question: Question
    choices: Choices
    on_board: Callable[[Laying], None]
    report: Reporter
    found: int = 0
    distinct: int = 0
    handed: int = 0

    def add(self, layings: Sequence[Laying] | Array) -> None:
        choices = self.choices
        self.found += len(layings) * choices.multiplier
        if choices.meets_turned_boards and self.question.count:
            for laying in (tuple(map(int, laying)) for laying in layings):
                self.distinct += all(laying <= other for other in choices.turned(laying))
        else:
            self.distinct += len(layings)
        for laying in layings[: self.question.boards - self.handed]:
            self.handed += 1
            self.on_board(tuple(map(int, laying)))
        if self.handed == self.question.boards and not self.question.count:
            raise _Enough


@dataclass(frozen=True)
class TileProblem:
    question: Question
    settings: Settings  # with the engine named
    order: Order | None = None

    def __getstate__(self) -> dict[str, object]:
        """Without the cached choices, which are quicker to build than to send."""
        return {name: value for name, value in self.__dict__.items() if name != "choices"}

    @cached_property
    def choices(self) -> Choices:
        choices = Choices(self.question.puzzle)
        return choices.prune() if self.settings.engine == "search" else choices

    def split(self, cube: Cube) -> Sequence[Cube] | None:
        """One cube for each look that the next cell of the order can take."""
        choices = self.choices.within(decided := self._faces(cube)).prune()
        order = self.order.cells if self.order else range(len(choices.domains))
        if (cell := next((cell for cell in order if cell not in decided), None)) is None:
            return None
        used = Counter(choices.kind_of[choices.number[face]] for face in decided.values())
        return [
            (*cube, self._fact(cell, look))
            for look in members(choices.domains[cell])
            if used[kind := choices.kind_of[look]] < choices.copies[kind]
        ]

    def conquer(self, cube: Cube, seconds: float | None) -> Harvest | None:
        boards: list[Cube] = []
        choices = self.choices.within(self._faces(cube))
        counts = self.enumerate(
            choices,
            lambda laying: boards.append(tuple(map(self._fact, range(len(laying)), laying))),
            seconds,
        )
        return counts and Harvest(*counts, boards)

    def enumerate(
        self,
        choices: Choices,
        on_board: Callable[[Laying], None],
        seconds: float | None = None,
        report: Reporter | None = None,
    ) -> Counts | None:
        """None if the time ran out. Unless counting, it stops when enough boards are found."""
        tally = _Tally(self.question, choices, on_board, report or Reporter())
        deadline = None if seconds is None else time.monotonic() + seconds
        engine = self._search if self.settings.engine == "search" else self._solver
        try:
            for _ in engine(choices, tally, deadline):
                if deadline is not None and time.monotonic() >= deadline:
                    return None
        except _Enough:
            pass
        return Counts(tally.found, tally.distinct)

    def _search(self, choices: Choices, tally: _Tally, _: float | None) -> Iterator[None]:
        from csolve.solvers.tiles.search import Search

        search = Search(choices.prune(), self.order, self.settings.memory)
        for batch in search.batches():
            tally.add(batch)
            if tally.report.due():
                laid = {cell: choices.looks[look] for cell, look in search.partial().items()}
                faces = [laid.get(cell) for cell in range(len(choices.domains))]
                text = f"{search.placements:,} placements" + f", {tally.found:,} boards" * bool(
                    tally.found
                )
                tally.report.progress(text, preview=PartialBoard(faces))
            yield

    def _solver(self, choices: Choices, tally: _Tally, deadline: float | None) -> Iterator[None]:
        """CP-SAT blocks each board too: its own enumeration would repeat them."""
        choose.encode(choices, solver := open_solver(self.settings, _BACKEND))
        tally.report.progress(solver.size(), detail=1)
        while (verdict := solver.solve_until(deadline)) is not False:
            if verdict:
                tally.add([laying_of(choices, solver)])
                solver.add([-n for n in solver.meanings if solver.holds(n)])
                if tally.report.due():
                    tally.report.progress(f"{tally.found:,} boards")
            yield

    def _faces(self, cube: Cube) -> dict[int, Tile]:
        faces = choose.faces_from(self.question.puzzle, cube)
        return {cell: face for cell, face in enumerate(faces) if face is not None}

    def _fact(self, cell: int, look: int) -> tuple[str | int, ...]:
        row, column = self.question.puzzle.cells[cell]
        return "tile", row + 1, column + 1, *self.choices.names[look]


def laying_of(choices: Choices, solver: Solver) -> Laying:
    faces = choose.faces_from(choices.puzzle, solver.facts())
    return tuple(choices.number[face] for face in faces if face is not None)


def ordered(question: Question, settings: Settings) -> TileProblem:
    """A problem whose cubes follow the cell order that suits the search."""
    from csolve.solvers.tiles.search import Search

    problem = TileProblem(question, settings)
    return replace(problem, order=Search(problem.choices).order)


def solve(question: Question, settings: Settings, report: Reporter) -> Counts:
    """Report each board as faces. The counts are whole unless enough boards ended it early."""
    if not settings.splits:
        problem = TileProblem(question, settings)
        choices = problem.choices
        counts = problem.enumerate(
            choices, lambda laying: report.found(choices.faces(laying)), report=report
        )
        return counts or Counts(0, 0)
    from csolve.formats.tiles import format_tiles
    from csolve.solvers.cubes import conquer_all

    problem = ordered(question, settings)
    identity = {
        "command": "tiles",
        "puzzle": format_tiles(replace(question.puzzle, title="", colours=0)),
        "options": {"engine": settings.engine, "boards": question.boards, "count": question.count},
    }
    found = distinct = handed = 0
    for harvest in conquer_all(problem, identity, "boards", settings, report):
        found, distinct = found + harvest.found, distinct + harvest.distinct
        for board in harvest.solutions[: question.boards - handed]:
            handed += 1
            report.found(choose.faces_from(question.puzzle, board))
        if handed == question.boards and not question.count:
            break
    return Counts(found, distinct)


def draw_unique(
    make: Callable[[Random], TilePuzzle], settings: Settings, report: Reporter
) -> TilePuzzle:
    """The first puzzle of the seed's sequence that has one solution, whole-board turns aside."""
    rng = Random(settings.seed)
    for draw in range(_MOST_DRAWS):
        problem = TileProblem(Question(make(rng), BOARDS_FOR_UNIQUE), settings)
        boards: list[Laying] = []
        problem.enumerate(problem.choices, boards.append)
        if boards and {*boards[1:]} <= {*problem.choices.turned(boards[0])}:
            return problem.question.puzzle
        if report.due():
            report.progress(f"{draw + 1:,} puzzles tried")
    raise GaveUp(f"none of {_MOST_DRAWS:,} puzzles had exactly one solution; try more --colours")

"""The parent's side of a race on tiles: it verifies and merges what the engines report."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from csolve.answers import TilesAnswer
from csolve.puzzles.tiles import counting
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.puzzles.tiles.rules import (
    Faces,
    TileBoard,
    TilePuzzle,
    board_faults,
    clashes,
    piece_faults,
)
from csolve.solvers.race import Outcome, Run, require_verified
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import BOARDS_FOR_UNIQUE, Counts, Gain, Question
from csolve.solvers.worker import Reporter, on_use

HEAD_START = 2.0


class BoardRace:
    """Gathers boards from the racing engines, which may find the same ones."""

    def __init__(
        self,
        answer: TilesAnswer,
        run: Run,
        on_board: Callable[[TilesAnswer], None] | None,
        count: bool,
        solutions: int | None,
        unique: bool,
    ) -> None:
        self._answer, self._run, self._on_board = answer, run, on_board
        self._count, self._listed, self._unique = count, solutions is not None, unique
        self._wanted = 2 if unique else solutions or 1
        self._domains = Domains(answer.puzzle)
        self._seen: set[Assignment] = set()
        self._boards: list[TileBoard] = []
        self._finders: set[str] = set()

    def _add(self, engine: str, faces: Faces) -> bool:
        puzzle, domains = self._answer.puzzle, self._domains
        _verify(puzzle, faces, engine)
        assignment = tuple(domains.number[face] for face in faces if face is not None)
        turned = [assignment, *domains.turned(assignment)]
        for one in turned[:1] if self._unique else turned:
            if one not in self._seen and len(self._boards) < self._wanted:
                if one != assignment:
                    _verify(puzzle, domains.faces(one), engine)
                self._seen.update(turned if self._unique else [one])
                self._boards.append(board := puzzle.board_of(domains.faces(one)))
                self._finders.add(engine)
                if self._on_board:
                    self._on_board(
                        replace(self._answer, status="solved", engine=engine, board=board)
                    )
        return len(self._boards) == self._wanted and not self._count

    def finish(self) -> TilesAnswer:
        boards = BOARDS_FOR_UNIQUE if self._unique else self._wanted
        question = Question(self._answer.puzzle, boards, self._count)
        outcome: Outcome[Counts] = self._run.choose(
            _engines(question, self._run.settings), HEAD_START, self._add
        )
        found = tuple(self._boards)
        answer = replace(self._answer, engine=outcome.engine, reason=outcome.reason)
        answer = replace(answer, board=found[0] if found else None)
        if self._listed or (self._unique and len(found) > 1):
            answer = replace(answer, solutions=found)
        if others := self._finders - {outcome.engine}:
            answer = replace(answer, notes=(f"The {min(others)} engine found a board shown here.",))
        if outcome.reason:
            return answer
        if self._count and outcome.result is not None:
            answer = replace(answer, count=outcome.result.found, distinct=outcome.result.distinct)
        if self._unique and found:
            alone = len(found) == 1
            return replace(answer, status="solved" if alone else "not_unique", unique=alone)
        return replace(answer, status="solved" if found else "unsolvable")


def _verify(
    puzzle: TilePuzzle, faces: Faces, engine: str, *, clashes_allowed: bool = False
) -> None:
    faults = (piece_faults if clashes_allowed else board_faults)(puzzle, faces)
    require_verified(["a cell is empty"] if None in faces else faults, engine)


def _engines(question: Question, settings: Settings) -> dict[str, Callable[[Reporter], Any]]:
    """Under `auto`, SAT takes one core and the cubes of the search take the rest."""
    each = {name: replace(settings, engine=name) for name in ("sat", "cpsat", "search")}
    if settings.engine == "auto":
        if settings.checkpoint is not None or settings.cluster is not None:
            del each["sat"]
        else:
            each["sat"] = replace(each["sat"], jobs=None)
            each["search"] = replace(each["search"], jobs=max(1, (settings.jobs or 1) - 1))
    solving = "csolve.solvers.tiles.solving"
    return {name: on_use(solving, "solve", question, own) for name, own in each.items()}


class BestRace:
    """Keeps the best board and the lowest bound of the racing engines, until they meet."""

    def __init__(
        self, answer: TilesAnswer, run: Run, on_board: Callable[[TilesAnswer], None] | None
    ) -> None:
        self._run, self._on_board, puzzle = run, on_board, answer.puzzle
        counted = run.settings.engine == "auto"
        self._bound = counting.most_matches(puzzle) if counted else len(puzzle.edges)
        self._prover = "counting"
        self._answer = replace(answer, optimal=False)

    def _gain(self, engine: str, gain: Gain) -> bool:
        puzzle = self._answer.puzzle
        if gain.bound is not None and gain.bound < self._bound:
            self._bound, self._prover = gain.bound, engine
        if gain.faces is not None:
            _verify(puzzle, gain.faces, engine, clashes_allowed=True)
            matched = len(puzzle.edges) - len(clashes(puzzle, gain.faces))
            if self._answer.matched is None or matched > self._answer.matched:
                board = puzzle.board_of(gain.faces)
                self._answer = replace(self._answer, engine=engine, board=board, matched=matched)
                if self._on_board:
                    self._on_board(
                        replace(self._answer, bound=self._bound, seconds=self._run.seconds)
                    )
        return self._answer.matched == self._bound

    def finish(self) -> TilesAnswer:
        puzzle, settings = self._answer.puzzle, self._run.settings
        engines = {
            "sat": on_use("csolve.solvers.tiles.best", "by_sat", puzzle, settings),
            "cpsat": on_use("csolve.solvers.tiles.best", "by_cpsat", puzzle, settings),
            "search": on_use("csolve.solvers.tiles.beam", "by_beam", puzzle, settings),
        }
        outcome: Outcome[bool] = self._run.choose(engines, HEAD_START, self._gain)
        answer = replace(self._answer, bound=self._bound, reason=outcome.reason)
        if answer.board is None:
            status = "unknown" if outcome.reason else "unsolvable"
            return replace(answer, status=status, engine=outcome.engine)
        if outcome.reason:
            return answer
        prover = outcome.engine if outcome.result else self._prover
        if prover != answer.engine and answer.matched != len(puzzle.edges):
            answer = replace(answer, notes=(f"The bound was proved by {prover}.",))
        return replace(answer, status="solved", bound=answer.matched, optimal=True)

"""Edge-matching tiles: solve, list, count, find the best board, and make new puzzles."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from csolve.answers import GeneratedAnswer, TilesAnswer
from csolve.api.arguments import require_apart, require_at_least
from csolve.encodings.formula import Formula, Recipe
from csolve.formats.tiles import format_tiles
from csolve.puzzles import tile_counting
from csolve.puzzles.errors import InputError
from csolve.puzzles.tile_choices import Choices, Laying
from csolve.puzzles.tile_making import random_puzzle
from csolve.puzzles.tiles import (
    Faces,
    TileBoard,
    TilePuzzle,
    board_faults,
    clashes,
    piece_faults,
    require_board_size,
)
from csolve.solvers.race import Outcome, Run, require_verified
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import BOARDS_FOR_UNIQUE, Counts, Gain, Question
from csolve.solvers.worker import Reporter, on_use

_HEAD_START = 2.0


def solve_tiles(
    puzzle: TilePuzzle,
    settings: Settings | None = None,
    *,
    count: bool = False,
    solutions: int | None = None,
    unique: bool = False,
    best: bool = False,
    on_board: Callable[[TilesAnswer], None] | None = None,
) -> TilesAnswer:
    """A verified board, or the proof that there is none.

    `count` counts all boards, `solutions` lists some, `unique` looks for a second one, and `best`
    matches as many edges as can be. `on_board` sees each board as soon as it is verified.
    """
    require_at_least(1, solutions=solutions)
    run = Run((settings or Settings()).resolved())
    settings = run.settings
    if unique:
        require_apart("unique", count=count, solutions=solutions, best=best)
    if best:
        require_apart("best", count=count, solutions=solutions, proof=settings.proof)
        require_apart("best", checkpoint=settings.checkpoint, cluster=settings.cluster)
    if settings.engine == "cpsat":
        require_apart("engine cpsat", checkpoint=settings.checkpoint, cluster=settings.cluster)
    options = tile_options(puzzle) | {
        "count": count,
        "solutions": solutions,
        "unique": unique,
        "best": best,
    }
    answer = TilesAnswer(puzzle=puzzle, status="unknown", engine=settings.engine, options=options)
    argue = tile_counting.frame_obstacles if best else tile_counting.obstacles
    if settings.engine == "auto" and (reasons := argue(puzzle)):
        answer = replace(answer, status="unsolvable", engine="counting", reason=" ".join(reasons))
        answer = replace(answer, count=0, distinct=0) if count else answer
    elif best:
        answer = _Best(answer, run, on_board).finish()
    else:
        answer = _Boards(answer, run, on_board, count, solutions, unique).finish()
    answer = replace(answer, seconds=run.seconds)
    if settings.proof is None:
        return answer
    from csolve.solvers.proof import with_proof

    recipe = tiles_recipe(puzzle) if answer.status == "unsolvable" else "nothing was refuted"
    return with_proof(answer, run, recipe, "the puzzle has no solution")


def tile_options(puzzle: TilePuzzle) -> dict[str, object]:
    return {
        "size": [puzzle.rows, puzzle.columns],
        "rotate": puzzle.rotate,
        "frame": puzzle.frame,
        "pins": [list(pin) for pin in puzzle.pins],
    }


def tiles_recipe(puzzle: TilePuzzle, *, best: bool = False, by_cell: bool = False) -> Recipe:
    from csolve.encodings.tiles.choose import LEGEND

    options = tile_options(puzzle) | {"best": best}
    build = partial(_build, puzzle, best, by_cell)
    return Recipe("tiles", format_tiles(puzzle), options, LEGEND, build)


def _build(puzzle: TilePuzzle, best: bool, by_cell: bool, cnf: Formula) -> None:
    from csolve.encodings.tiles import cells, choose

    if best:
        cells.encode_best(Choices(puzzle), cnf)
    else:
        (cells.encode if by_cell else choose.encode)(Choices(puzzle), cnf)


class _Boards:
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
        self._choices = Choices(answer.puzzle)
        self._seen: set[Laying] = set()
        self._boards: list[TileBoard] = []
        self._finders: set[str] = set()

    def _add(self, engine: str, faces: Faces) -> bool:
        puzzle, choices = self._answer.puzzle, self._choices
        _verify(puzzle, faces, engine)
        laying = tuple(choices.number[face] for face in faces if face is not None)
        turned = [laying, *choices.turned(laying)]
        for one in turned[:1] if self._unique else turned:
            if one not in self._seen and len(self._boards) < self._wanted:
                _verify(puzzle, choices.faces(one), engine)
                self._seen.update(turned if self._unique else [one])
                self._boards.append(board := puzzle.board_of(choices.faces(one)))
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
            _engines(question, self._run.settings), _HEAD_START, self._add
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


class _Best:
    """Keeps the best board and the lowest bound of the racing engines, until they meet."""

    def __init__(
        self, answer: TilesAnswer, run: Run, on_board: Callable[[TilesAnswer], None] | None
    ) -> None:
        self._run, self._on_board, puzzle = run, on_board, answer.puzzle
        counted = run.settings.engine == "auto"
        self._bound = tile_counting.most_matches(puzzle) if counted else len(puzzle.edges)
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
        outcome: Outcome[bool] = self._run.choose(engines, _HEAD_START, self._gain)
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


def generate_tiles(
    size: tuple[int, int] = (4, 4),
    colours: int = 9,
    settings: Settings | None = None,
    *,
    random: bool = False,
    rotate: bool = False,
    frame: bool = False,
    unique: bool = False,
) -> GeneratedAnswer:
    """A new puzzle in colours 1 to `colours`, the same for the same `settings.seed`.

    It has a solution unless `random`. With `unique`, it is proved to have exactly one.
    """
    require_at_least(1, colours=colours)
    require_board_size(*size)
    if colours >= 10**18:
        raise InputError("--colours must have at most 18 digits")
    run = Run((settings or Settings()).resolved())
    make = partial(random_puzzle, size, colours, planted=not random, rotate=rotate, frame=frame)
    puzzle = make(Random(run.settings.seed))
    options = tile_options(puzzle) | {"colours": colours, "random": random, "unique": unique}
    answer = GeneratedAnswer(puzzle=puzzle, status="solved", engine="random", options=options)
    if unique:
        each = {name: replace(run.settings, engine=name) for name in ("sat", "cpsat", "search")}
        draw = "csolve.solvers.tiles.solving", "draw_unique", make
        engines = {name: on_use(*draw, own) for name, own in each.items()}
        outcome: Outcome[TilePuzzle] = run.choose(engines, _HEAD_START)
        answer = replace(answer, engine=outcome.engine, puzzle=outcome.result or puzzle)
        if outcome.result is None:
            answer = replace(answer, status="unknown", reason=outcome.reason)
    return replace(answer, seconds=run.seconds)

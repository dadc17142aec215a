"""`csolve tiles`: solve, list or count, or find the board with the fewest clashes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from csolve.base.arguments import require_apart, require_at_least, require_type
from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.encodings.tiles import choose
from csolve.formats.tiles.boards import require_own_tiles
from csolve.formats.tiles.syntax.links import letters_of
from csolve.puzzles.tiles.rules import Faces, Tile, TilePuzzle, faces_of
from csolve.solvers.settings import Settings
from csolve.tasks.exporting import ExportAnswer, Form, export, require_objective
from csolve.tasks.runner import run
from csolve.tasks.tiles.advice import with_advice
from csolve.tasks.tiles.answer import TilesAnswer
from csolve.tasks.tiles.forcing import with_forced
from csolve.tasks.tiles.loading import load_board
from csolve.tasks.tiles.task import BestBoardTask, TilesTask
from csolve.tasks.tiles.why import explained

Encoding = Literal["position", "neighbours"]


def solve_tiles(
    puzzle: TilePuzzle,
    settings: Settings | None = None,
    *,
    count: bool = False,
    solutions: int | None = None,
    unique: bool = False,
    best: bool = False,
    distinct: bool = False,
    link: bool = False,
    encoding: Encoding | None = None,
    from_board: FileName | TilesAnswer | None = None,
    why: bool = False,
    on_board: Callable[[TilesAnswer], None] | None = None,
) -> TilesAnswer:
    """A verified board, or the proof that there is none.

    `count` counts all boards, `solutions` lists some, `unique` looks for a second one, and `best`
    matches as many edges as can be. `on_board` sees each board as soon as it is verified.
    With `distinct`, no listed board is a turn of another. `best` may start `from_board`.
    If there is no solution, `why` finds the typing slips that would explain that.
    """
    require_type(TilePuzzle, "load_tiles", puzzle=puzzle)
    require_at_least(1, solutions=solutions)
    if unique:
        require_apart("unique", count=count, solutions=solutions, best=best)
    if best:
        require_apart("best", count=count, solutions=solutions)
    if distinct and solutions is None and not count:
        raise OptionError("`distinct` needs `solutions` or `count`")
    if from_board is not None and not best:
        raise OptionError("`from_board` needs `best`; to hold a board's tiles, give `start`")
    if link:
        letters_of(puzzle)  # This refuses, before any work, a puzzle that has no link.
    _require_encoding(puzzle, encoding, by_position=best)
    settings = settings or Settings()
    if encoding and settings.engine == "search":
        raise OptionError("`encoding` cannot go with `engine`")
    if encoding and settings.engine == "auto":
        settings = replace(settings, engine="sat")
    if not best:
        task = TilesTask(puzzle, count, solutions, unique, distinct, encoding, link=link)
        return _followed_up(run(task, settings, on_board), settings, why=why)
    first, notes = (None, ()) if from_board is None else _first_board(puzzle, from_board)
    answer = run(BestBoardTask(puzzle, first=first, link=link), settings, on_board)
    return _followed_up(replace(answer, notes=(*notes, *answer.notes)), settings, why=why)


def _followed_up(answer: TilesAnswer, settings: Settings, *, why: bool) -> TilesAnswer:
    if answer.status == Status.UNSOLVABLE:
        return with_advice(explained(answer, settings) if why else answer, settings)
    is_perfect = answer.matched in (None, len(answer.puzzle.edges))
    return with_forced(answer, settings) if is_perfect else answer


def _first_board(
    puzzle: TilePuzzle, board: FileName | TilesAnswer
) -> tuple[tuple[Tile | None, ...], tuple[str, ...]]:
    if isinstance(board, TilesAnswer):
        faces: Faces = faces_of(board.board or ())
        notes: tuple[str, ...] = ()
        require_own_tiles(puzzle, faces)
    else:
        faces, notes = load_board(puzzle, board, puzzle.sides)
    # Engines know each tile as it was typed, with its `?`.
    pieces = puzzle.identify(faces)
    as_typed = tuple(None if placed is None else puzzle.as_typed(placed) for placed in pieces)
    return as_typed, notes


def _require_encoding(puzzle: TilePuzzle, encoding: str | None, *, by_position: bool) -> None:
    choose.require_encoding(puzzle, encoding)
    if by_position and encoding == "neighbours":
        raise OptionError('`best` and an export with cubes need `encoding="position"`')


def export_tiles(
    puzzle: TilePuzzle,
    path: FileName,
    settings: Settings | None = None,
    *,
    form: Form = "dimacs",
    best: bool = False,
    encoding: Encoding | None = None,
    symmetry_breaking: bool = True,
) -> ExportAnswer:
    """Write the formula. `form` is dimacs, cpsat-model, icnf, or wcnf, which implies `best`.

    Without `symmetry_breaking`, every board is a model, turned or not.
    """
    require_type(TilePuzzle, "load_tiles", puzzle=puzzle)
    if best:
        require_objective(form, "best")
    kind = BestBoardTask if best or form == "wcnf" else TilesTask
    _require_encoding(puzzle, encoding, by_position=kind.best or form == "icnf")
    return export(kind(puzzle, encoding=encoding), path, settings, form, symmetry_breaking)


def task_to_model(
    puzzle: TilePuzzle, *, best: bool = False, encoding: str = "position"
) -> TilesTask:
    if encoding != "position":
        raise OptionError('a model of tiles has `encoding="position"`')
    return (BestBoardTask if best else TilesTask)(puzzle, encoding=encoding)

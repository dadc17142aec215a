"""Edge-matching tiles: solve, list, count, find the best board, and make new puzzles."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from csolve.answers import GeneratedAnswer, TilesAnswer
from csolve.api.arguments import require_apart, require_at_least, require_unsplit
from csolve.api.tile_races import HEAD_START, BestRace, BoardRace
from csolve.base.errors import InputError
from csolve.encodings.formula import Formula, FormulaSpec
from csolve.formats.tiles.table import format_tiles
from csolve.puzzles.tiles import counting
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.making import random_puzzle
from csolve.puzzles.tiles.rules import (
    TilePuzzle,
    require_board_size,
)
from csolve.solvers.race import Outcome, Run
from csolve.solvers.settings import Settings
from csolve.solvers.worker import on_use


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
        require_unsplit("best", settings)
    if settings.engine == "cpsat":
        require_unsplit("engine cpsat", settings)
    options = tile_options(puzzle) | {
        "count": count,
        "solutions": solutions,
        "unique": unique,
        "best": best,
    }
    answer = TilesAnswer(puzzle=puzzle, status="unknown", engine=settings.engine, options=options)
    argue = counting.frame_obstacles if best else counting.obstacles
    if settings.engine == "auto" and (reasons := argue(puzzle)):
        answer = replace(answer, status="unsolvable", engine="counting", reason=" ".join(reasons))
        answer = replace(answer, count=0, distinct=0) if count else answer
    elif best:
        answer = BestRace(answer, run, on_board).finish()
    else:
        answer = BoardRace(answer, run, on_board, count, solutions, unique).finish()
    answer = replace(answer, seconds=run.seconds)
    if settings.proof is None:
        return answer
    from csolve.solvers.proof import with_proof

    spec = tiles_recipe(puzzle) if answer.status == "unsolvable" else "nothing was refuted"
    return with_proof(answer, run, spec, "the puzzle has no solution")


def tile_options(puzzle: TilePuzzle) -> dict[str, object]:
    return {
        "size": [puzzle.rows, puzzle.columns],
        "sides": puzzle.sides,
        "rotate": puzzle.rotate,
        "frame": puzzle.frame,
        "pins": [list(pin) for pin in puzzle.pins],
    }


def tiles_recipe(puzzle: TilePuzzle, *, best: bool = False, by_cell: bool = False) -> FormulaSpec:
    from csolve.encodings.tiles.choose import LEGEND

    options = tile_options(puzzle) | {"best": best}
    build = partial(_build, puzzle, best, by_cell)
    return FormulaSpec("tiles", format_tiles(puzzle), options, LEGEND, build)


def _build(puzzle: TilePuzzle, best: bool, by_cell: bool, cnf: Formula) -> None:
    from csolve.encodings.tiles import cells, choose

    if best:
        cells.encode_best(Domains(puzzle), cnf)
    else:
        (cells.encode if by_cell else choose.encode)(Domains(puzzle), cnf)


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
        outcome: Outcome[TilePuzzle] = run.choose(engines, HEAD_START)
        answer = replace(answer, engine=outcome.engine, puzzle=outcome.result or puzzle)
        if outcome.result is None:
            answer = replace(answer, status="unknown", reason=outcome.reason)
    return replace(answer, seconds=run.seconds)

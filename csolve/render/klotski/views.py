"""The pictures and the page of a sliding-block puzzle."""

from functools import partial

from csolve.puzzles.klotski.plans import Move, Plan
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle
from csolve.render.klotski import scene
from csolve.render.klotski.text import in_words, label_of
from csolve.render.page import Page, digest
from csolve.render.svg import svg
from csolve.render.views import Views

_GOAL_UNIT = 32  # pixels for a cell of the small picture of the goal


def views(
    puzzle: KlotskiPuzzle,
    headline: str,
    plan: Plan,
    metric: str,
    aim: str = "",
    refused: Move | None = None,
    before: Plan = (),
) -> Views:
    """`aim` is for a person who plays. `refused` is an illegal move that comes after the plan.

    `before` has the moves that led from the puzzle's file to this start.
    """
    return Views(
        kind="Sliding blocks",
        headline=headline,
        still=partial(scene.still, puzzle, plan, refused),
        page=partial(_page, puzzle, plan, metric, aim, refused, before),
        film=partial(scene.film, puzzle, plan, metric) if plan else None,
    )


def _page(
    puzzle: KlotskiPuzzle, plan: Plan, metric: str, aim: str, refused: Move | None, before: Plan
) -> Page:
    """The data has the plan, and the rules that the page needs for playing by hand."""
    unit = scene.unit_of(puzzle)
    names = list(puzzle.kind_by_piece)
    board = svg(scene.start(puzzle, unit), "The board")
    goal = svg(scene.goal(puzzle, _GOAL_UNIT), "The goal")
    # The player finds the board's pieces by their ids, so the goal's pieces must not have them too.
    goal = goal.replace(' id="piece', ' data-piece="')
    kinds = [
        {"shape": sorted(kind.shape), "ways": kind.directions, "spots": list(kind.spots)}
        for kind in puzzle.kinds
    ]
    rules = {
        "start": puzzle.start,
        "names": names,
        "kinds": kinds,
        "kindOf": [index for index, kind in enumerate(puzzle.kinds) for _ in kind.names],
        "targets": puzzle.targets,
        "empty": sorted(puzzle.empty),
        "metric": metric,
    }
    data = rules | {
        "digest": digest(rules),
        "unit": unit,
        "labels": list(map(label_of, names)),
        "before": [_move_data(names, move) for move in before],
        "moves": [_move_data(names, move) for move in plan],
        "refused": None if refused is None else _refused_data(names, refused),
        "aim": aim,
    }
    return Page("klotski", data, {"board": board, "goal": goal})


def _move_data(names: list[str], move: Move) -> dict[str, object]:
    return {"piece": names.index(move.piece), "path": move.path}


def _refused_data(names: list[str], move: Move) -> dict[str, object]:
    """An illegal move may name no piece, and no direction."""
    way = in_words(move) if set(move.path) <= set(DIRECTIONS) else move.path
    piece = names.index(move.piece) if move.piece in names else None
    return {"piece": piece, "text": f"{label_of(move.piece)} {way}"}

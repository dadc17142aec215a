"""The pictures and the page of a sliding-block puzzle."""

from csolve.puzzles.klotski.plans import Move, Plan
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle
from csolve.render.klotski import scene
from csolve.render.klotski.text import in_words
from csolve.render.page import Page
from csolve.render.svg import svg
from csolve.render.views import Views


def _entry(names: list[str], move: Move) -> dict[str, object]:
    """An illegal move may name no piece, and no direction."""
    way = in_words(move) if set(move.path) <= set(DIRECTIONS) else move.path
    piece = names.index(move.piece) if move.piece in names else None
    return {"piece": piece, "path": move.path, "text": f"{move.piece} {way}"}


def views(
    puzzle: KlotskiPuzzle,
    headline: str,
    plan: Plan,
    metric: str,
    aim: str = "",
    refused: Move | None = None,
) -> Views:
    """`aim` is for a person who plays. `refused` is an illegal move that comes after the plan."""

    def page() -> Page:
        unit, names = scene.unit_of(puzzle), list(puzzle.slots)
        moves = [_entry(names, move) for move in plan]
        board = svg(scene.start(puzzle, unit), "The board")
        goal = svg(scene.goal(puzzle, 24), "The goal").replace(' id="piece', ' data-piece="')
        kinds = [
            {"shape": sorted(kind.shape), "ways": kind.directions, "spots": list(kind.spots)}
            for kind in puzzle.kinds
        ]
        data = {
            "unit": unit,
            "start": puzzle.start,
            "moves": moves,
            "refused": refused and _entry(names, refused),
            "kinds": kinds,
            "kindOf": [n for n, kind in enumerate(puzzle.kinds) for _ in kind.names],
            "targets": puzzle.targets,
            "empty": sorted(puzzle.empty),
            "metric": metric,
            "aim": aim,
        }
        return Page("klotski", data, {"board": board, "goal": goal})

    film = (lambda: scene.film(puzzle, plan, metric)) if plan else None
    return Views("Sliding blocks", headline, lambda: scene.still(puzzle, plan, refused), page, film)

"""The pictures and the page of a sliding-block puzzle."""

from csolve.puzzles.klotski.plans import Plan
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski import scene
from csolve.render.klotski.text import in_words
from csolve.render.page import Page
from csolve.render.svg import svg
from csolve.render.views import Views


def views(puzzle: KlotskiPuzzle, headline: str, plan: Plan, metric: str) -> Views:
    def page() -> Page:
        unit, names = scene.unit_of(puzzle), list(puzzle.slots)
        moves = [
            {"piece": names.index(m.piece), "path": m.path, "text": f"{m.piece} {in_words(m)}"}
            for m in plan
        ]
        board = svg(scene.start(puzzle, unit), "The board")
        goal = svg(scene.goal(puzzle, 24), "The goal").replace(' id="piece', ' data-piece="')
        data = {"unit": unit, "start": puzzle.start, "moves": moves}
        return Page("klotski", data, {"board": board, "goal": goal})

    film = (lambda: scene.film(puzzle, plan, metric)) if plan else None
    return Views("Sliding blocks", headline, lambda: scene.still(puzzle, plan), page, film)

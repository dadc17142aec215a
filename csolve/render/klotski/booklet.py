"""A pack of levels: a booklet with the plans at the back, and a page to play through."""

from collections.abc import Iterator, Sequence
from functools import partial

from csolve.base.text import plural
from csolve.puzzles.klotski.plans import Plan
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski import scene
from csolve.render.klotski.text import in_words, label_of
from csolve.render.klotski.views import views as views_of_board
from csolve.render.paper import Paper
from csolve.render.scene import MARGIN, Scene, pages_of, sheet, stack, wrapped
from csolve.render.views import Views

Entry = tuple[KlotskiPuzzle, Plan | None]  # a level, and a shortest plan if that is known
_ACROSS = 2
_DOWN = 3
_CAPTION_ROOM = 60  # pixels
_HEADING_SIZE = 24
_MOST_IN_A_STILL = 100
_MOVES_A_PARAGRAPH = 200
_RULES = {
    "step": "A step moves one piece by one cell.",
    "slide": "A slide moves one piece in a straight line, as far as you like.",
    "move": "A move takes one piece as far as you like, even round corners.",
}


def views(levels: Sequence[Entry]) -> Views:
    first = _views_of(levels[0])._replace(sheets=partial(_sheets, levels))
    if len(levels) == 1:
        return first
    first = first._replace(still=partial(_still, levels), noun="Level")
    return first.with_others(_views_of, levels)


def _views_of(level: Entry) -> Views:
    puzzle, plan = level
    aim = "" if plan is None else f"The optimum is {plural(len(plan), puzzle.metric)}."
    return views_of_board(puzzle, "", (), puzzle.metric, aim)


def _boards(levels: Sequence[Entry], width: float, height: float) -> Iterator[Scene]:
    """Each level under its number, with its own goal if that is not the first one's."""
    for number, (puzzle, plan) in enumerate(levels, 1):
        shows_goal = puzzle.goal != levels[0][0].goal
        unit = min(width / (1 + shows_goal) / (puzzle.columns + 1), height / (puzzle.rows + 0.5))
        board = sheet([scene.start(puzzle, unit), *[scene.goal(puzzle, unit)] * shows_goal], 2)
        length = "" if plan is None else f": {plural(len(plan), puzzle.metric)}"
        yield board.captioned(f"Level {number}{length}")


def _still(levels: Sequence[Entry]) -> Scene:
    return sheet(list(_boards(levels[:_MOST_IN_A_STILL], 240, 240)), 5)


def _sheets(levels: Sequence[Entry], paper: Paper, title: str) -> list[Scene]:
    """The first place on the first page has the rules and the goal."""
    width = paper.width / _ACROSS - MARGIN
    height = paper.height / _DOWN - _CAPTION_ROOM
    places = [_rules(levels[0][0], title, width, height), *_boards(levels, width, height)]
    cells = [Scene(width, height + _CAPTION_ROOM - MARGIN, place.shapes) for place in places]
    count = _ACROSS * _DOWN
    pages = [sheet(cells[first : first + count], _ACROSS) for first in range(0, len(cells), count)]
    return pages + pages_of(_plans(levels, paper.width), paper.height)


def _rules(puzzle: KlotskiPuzzle, title: str, width: float, height: float) -> Scene:
    words = f"Slide the pieces until the goal is met. {_RULES[puzzle.metric]}"
    if any(len(kind.directions) < 4 for kind in puzzle.kinds):
        words += " Long pieces keep to their lanes." if puzzle.axis else " Some pieces are locked."
    if puzzle.gates:
        words += f" Only {' '.join(sorted(puzzle.gate_pieces))} may cross the bars."
    unit = min(width / (puzzle.columns + 1), height / 2 / puzzle.rows)
    rules = stack([wrapped(words, width), scene.goal(puzzle, unit).captioned("Goal")])
    return rules.captioned(title or "Sliding blocks", _HEADING_SIZE)


def _plans(levels: Sequence[Entry], width: float) -> Iterator[Scene]:
    for number, (_, plan) in enumerate(levels, 1):
        moves = [f"{label_of(move.piece)} {in_words(move)}" for move in plan or ()]
        for first in range(0, len(moves), _MOVES_A_PARAGRAPH):
            text = wrapped("; ".join(moves[first : first + _MOVES_A_PARAGRAPH]), width)
            yield text if first else text.captioned(f"The plan of level {number}")

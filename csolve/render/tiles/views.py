"""The pictures and the page of a tile puzzle."""

from collections.abc import Sequence

from csolve.puzzles.tiles.repairs import TileRepair
from csolve.puzzles.tiles.rules import Faces, TilePuzzle
from csolve.render.page import Page
from csolve.render.scene import Scene, sheet
from csolve.render.svg import svg
from csolve.render.tiles.scene import board, cards, unit_of
from csolve.render.views import Views

_MOST_BOARDS = 12


def views(
    puzzle: TilePuzzle, headline: str, boards: Sequence[Faces], suspects: Sequence[TileRepair] = ()
) -> Views:
    """These boards, or else the tiles in file order, with marks on the `suspects`."""

    def scenes() -> list[Scene]:
        if not boards:
            return [cards(puzzle, suspects)]
        return [board(puzzle, faces) for faces in boards[:_MOST_BOARDS]]

    def picture() -> Scene:
        return sheet(scenes(), across=3, gap=28)

    def page() -> Page:
        if not boards:
            return Page("still", None, {"picture": svg(picture(), "The tiles")})
        placed = _origins(puzzle, boards[0])
        data = {"unit": unit_of(puzzle), "columns": puzzle.columns, "placed": placed}
        return Page("tiles", data, {"board": svg(scenes()[0], "The board")})

    return Views("Edge-matching tiles", headline, picture, page)


def _origins(puzzle: TilePuzzle, faces: Faces) -> list[list[int] | None]:
    """For the player: the cell that each tile has in file order, and its turns since then.

    With spare or reused tiles, the file's order has no place on the board, so a tile only turns.
    """
    origins: list[list[int] | None] = []
    for cell, placed in enumerate(puzzle.identify(faces)):
        if placed is None:
            origins.append(None)
        else:
            origin = placed.piece - 1 if puzzle.uses_every_tile else cell
            origins.append([origin, placed.turns])
    return origins

"""The pictures and the page of a tile puzzle."""

from collections.abc import Sequence
from dataclasses import replace

from csolve.puzzles.tiles.rules import Faces, Tile, TilePuzzle
from csolve.render.page import Page
from csolve.render.scene import Scene, sheet
from csolve.render.svg import svg
from csolve.render.tiles.scene import board, unit_of
from csolve.render.views import Views

_MOST_BOARDS = 12


def _in_file_order(puzzle: TilePuzzle) -> Scene:
    faces: list[Tile | None] = [*puzzle.tiles]
    rows = -(-len(faces) // puzzle.columns)
    faces += [None] * (rows * puzzle.columns - len(faces))
    return board(replace(puzzle, rows=rows, pins=(), reuse=True), faces, marked=False)


def views(puzzle: TilePuzzle, headline: str, boards: Sequence[Faces]) -> Views:
    """These boards, or else the tiles in file order."""

    def scenes() -> list[Scene]:
        drawn = [board(puzzle, faces) for faces in boards[:_MOST_BOARDS]]
        return drawn or [_in_file_order(puzzle)]

    def page() -> Page:
        placed = (
            [p and [p.piece - 1, p.turns] for p in puzzle.identify(boards[0])] if boards else []
        )
        if not puzzle.uses_every_tile:  # The file's order has no place on this board.
            placed = [tile and [cell, tile[1]] for cell, tile in enumerate(placed)]
        data = {"unit": unit_of(puzzle), "columns": puzzle.columns, "placed": placed}
        return Page("tiles", data, {"board": svg(scenes()[0], "The board")})

    return Views("Edge-matching tiles", headline, lambda: sheet(scenes(), 3, 28), page)

"""The pictures and the page of a tile puzzle."""

from collections.abc import Sequence
from functools import partial
from math import ceil, isqrt

from csolve.base.text import plural, printable
from csolve.puzzles.tiles.board import SIDES
from csolve.puzzles.tiles.checking import clashes, piece_faults
from csolve.puzzles.tiles.repairs import TileRepair
from csolve.puzzles.tiles.rules import Faces, Placed, TilePuzzle
from csolve.render.page import Page
from csolve.render.scene import Scene, paragraph, sheet, stack
from csolve.render.svg import svg
from csolve.render.tiles import game, scene
from csolve.render.tiles.card import LABEL_SCALE
from csolve.render.tiles.labels import key_to, readable
from csolve.render.tiles.marks import Marks, marks_of
from csolve.render.tiles.sheets import sheets
from csolve.render.tiles.text import card_in_words, lists_cards
from csolve.render.views import Views

_MOST_BOARDS = 12
_SUSPECTS = "A red bar marks a side that may be mistyped."
_PHONE_PIXELS = 360  # A page's picture must be readable at this width and height.


def views(
    puzzle: TilePuzzle,
    headline: str,
    boards: Sequence[Faces],
    suspects: Sequence[TileRepair] = (),
    key: Faces | None = None,
) -> Views:
    """These boards, or else the tiles in file order, with marks on the `suspects`.

    The `key` is a solution to print after the cards.
    """
    kind = "Edge-matching tiles"
    still = partial(_still_of_cards, puzzle, suspects)
    if suspects:
        return Views(kind, headline, still, partial(_page_of_suspects, puzzle, suspects))
    if not boards:
        page = partial(_page_to_play, puzzle)
        return Views(
            kind, headline, still, page, sheets=partial(sheets, puzzle, key), has_cards=True
        )
    first, *others = (partial(_page_of_board, puzzle, faces) for faces in boards)
    still = partial(_still_of_boards, puzzle, boards[:_MOST_BOARDS])
    return Views(kind, headline, still, first, other_pages=others)


def _marks_for(puzzle: TilePuzzle, card_pixels: float) -> Marks:
    return readable(marks_of(puzzle), card_pixels * LABEL_SCALE[puzzle.sides_of_tile])


def _marks_for_still(puzzle: TilePuzzle) -> Marks:
    return _marks_for(puzzle, scene.unit_of(puzzle))


def _with_key(puzzle: TilePuzzle, marks: Marks, *parts: Scene) -> Scene:
    key = key_to(marks, marks_of(puzzle))
    return stack([*parts, key] if key else parts)


def _still_of_cards(puzzle: TilePuzzle, suspects: Sequence[TileRepair]) -> Scene:
    marks = _marks_for_still(puzzle)
    cards = scene.cards(puzzle, marks, _cards_across(puzzle), suspects)
    legend = [paragraph([_SUSPECTS])] if suspects else []
    return _with_key(puzzle, marks, cards, *legend)


def _cards_across(puzzle: TilePuzzle) -> int:
    return max(ceil(puzzle.graph.extent.real), isqrt(len(puzzle.tiles)))


def _still_of_boards(puzzle: TilePuzzle, boards: Sequence[Faces]) -> Scene:
    marks = _marks_for_still(puzzle)
    scenes = []
    for faces in boards:
        parts = [scene.board(puzzle, marks, faces)]
        if lists_cards(puzzle):
            parts.append(paragraph(list(_steps(puzzle, puzzle.identify(faces)).values())))
        scenes.append(stack(parts))
    legend = paragraph(_legend(puzzle, boards[0]))
    return _with_key(puzzle, marks, sheet(scenes, across=3, gap=28), legend)


def _legend(puzzle: TilePuzzle, faces: Faces) -> list[str]:
    what = "name" if scene.shows_names(puzzle) else "number in the file"
    lines = [f"The middle of each card shows its {what}."]
    if puzzle.rotate:
        which = "as its top" if puzzle.side_names == SIDES else "first"
        lines.append(f"The tip there points to the side that the file lists {which}.")
    if list(clashes(puzzle, faces)):
        lines.append("A red bar marks an edge that does not match.")
    return lines


def _steps(puzzle: TilePuzzle, layout: Sequence[Placed | None]) -> dict[int, str]:
    """A sentence for each cell that has a card."""
    steps = {}
    for cell, placed in enumerate(layout):
        if placed is not None:
            steps[cell] = printable(card_in_words(puzzle, cell, placed))
            if puzzle.names and not scene.shows_names(puzzle):
                steps[cell] += f" (number {placed.piece})"
    return steps


def _key_on_page(puzzle: TilePuzzle, marks: Marks) -> str:
    key = key_to(marks, marks_of(puzzle))
    return svg(key, "What the short labels stand for") if key else ""


def _page_to_play(puzzle: TilePuzzle) -> Page:
    marks = _marks_for(puzzle, _PHONE_PIXELS / game.cards_across(puzzle) / scene.ROOM_OF_A_CARD)
    return game.page(puzzle, marks, _key_on_page(puzzle, marks))


def _page_of_suspects(puzzle: TilePuzzle, suspects: Sequence[TileRepair]) -> Page:
    across = _cards_across(puzzle)
    marks = _marks_for(puzzle, _PHONE_PIXELS / across / scene.ROOM_OF_A_CARD)
    picture = svg(scene.cards(puzzle, marks, across, suspects), "The tiles")
    parts = {"picture": picture, "legend": _SUSPECTS, "key": _key_on_page(puzzle, marks)}
    return Page("still", None, parts)


def _page_of_board(puzzle: TilePuzzle, faces: Faces) -> Page:
    marks = _marks_for(puzzle, _PHONE_PIXELS / scene.cards_across(puzzle))
    layout = puzzle.identify(faces)
    data = {
        "cells": [
            [round(middle.real, 2), round(middle.imag, 2), shape.heading]
            for middle, shape in zip(scene.middles_of(puzzle), puzzle.graph.shapes, strict=True)
        ],
        "turn": 360 // puzzle.sides_of_tile,
        "steps": [{"cell": cell, "text": text} for cell, text in _steps(puzzle, layout).items()],
        "origins": _origins(puzzle, layout),
        "standing": _standing(puzzle, faces),
    }
    pictures = {
        "board": svg(scene.board(puzzle, marks, faces), "The board"),
        "key": _key_on_page(puzzle, marks),
        "legend": " ".join(_legend(puzzle, faces)),
    }
    return Page("tiles", data, pictures)


def _origins(puzzle: TilePuzzle, layout: Sequence[Placed | None]) -> list[list[int]] | None:
    """The cell that each tile has in file order, and its turns since then.

    With spare, reused or missing tiles, the file's order has no place on the board.
    """
    origins = [[placed.piece - 1, placed.turns] for placed in layout if placed is not None]
    return origins if puzzle.uses_every_tile and len(origins) == len(layout) else None


def _standing(puzzle: TilePuzzle, faces: Faces) -> str:
    if clashing := len(list(clashes(puzzle, faces))):
        return f"Not a solution: {plural(clashing, 'mismatched edge')}"
    if piece_faults(puzzle, faces):
        return "Not a solution"
    if empty := list(faces).count(None):
        return f"Unfinished: {plural(empty, 'empty cell')}"
    return "In place"

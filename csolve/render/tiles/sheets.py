"""Cards at their true size, on sheets to print and cut up."""

from collections.abc import Iterator

from csolve.base.errors import OptionError
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.board import DOWN, UP, Shape
from csolve.puzzles.tiles.rules import Faces, TilePuzzle
from csolve.render.palette import FLOOR, INK
from csolve.render.paper import PIXELS_PER_MM, Paper
from csolve.render.scene import MARGIN, Scene, pages_of, wrapped
from csolve.render.tiles import scene
from csolve.render.tiles.card import face_of, outline
from csolve.render.tiles.instructions import rules_in_words
from csolve.render.tiles.labels import along_edges
from csolve.render.tiles.marks import Marks, marks_of

_USUAL_MM = {3: 72, 4: 60, 6: 60}  # by the number of sides
_WORKSHEET_MM = {3: 90, 4: 60, 6: 90}
_TITLE_SIZE = 20
_OUTLINE_PIXELS = 240  # the longer side of the sketch of a board that has no name


def sheets(puzzle: TilePuzzle, key: Faces | None, paper: Paper, title: str) -> list[Scene]:
    """The rules and the cards, and then a page with the `key` if there is one."""
    usual = _WORKSHEET_MM if puzzle.is_worksheet else _USUAL_MM
    millimetres = paper.card_size or usual[puzzle.sides_of_tile]
    marks = along_edges(marks_of(puzzle))
    rows = list(_rows_of_cards(puzzle, marks, millimetres * PIXELS_PER_MM, paper.width))
    if rows[0].height > paper.height:
        raise OptionError("a card of that `card_size` does not fit on the paper")
    pages = pages_of([*_heading(puzzle, millimetres, paper, title), *rows], paper.height)
    if key is not None:
        pages.append(scene.board(puzzle, marks, key).captioned("The key", _TITLE_SIZE))
    return pages


def _heading(puzzle: TilePuzzle, millimetres: float, paper: Paper, title: str) -> Iterator[Scene]:
    sentences = [rules_in_words(puzzle)]
    for row, column, piece, _ in puzzle.pins:
        place = place_name((row - 1, column - 1))
        sentences.append(f"Card {puzzle.name_of(piece)} goes in {place}.")
    sentences.append(f"Printed at 100%, a card is {millimetres:g} mm wide.")
    rules = wrapped(" ".join(sentences), paper.width)
    yield rules.captioned(title[:60], _TITLE_SIZE) if title else rules
    if puzzle.board and ":" not in puzzle.board:
        yield _sketch_of_board(puzzle)


def _sketch_of_board(puzzle: TilePuzzle) -> Scene:
    graph = puzzle.graph
    unit = min(_OUTLINE_PIXELS / scene.cards_across(puzzle), 40)
    cells = [
        scene.at(middle * unit, [outline(shape, unit, INK), outline(shape, unit, FLOOR, -1)])
        for middle, shape in zip(graph.middles, graph.shapes, strict=True)
    ]
    return Scene(graph.extent.real * unit, graph.extent.imag * unit, cells)


def _rows_of_cards(puzzle: TilePuzzle, marks: Marks, unit: float, width: float) -> Iterator[Scene]:
    """Triangles point up and down in turn, so that more fit in a row."""
    first = scene.loose_shape(puzzle)
    shapes: list[Shape] = [UP, DOWN] if first is UP else [first]
    pitch = unit / len(shapes) + MARGIN * 3 / 4
    across = 1 + int((width - unit) // pitch)
    size, _ = scene.bounds_of(first)
    for start in range(0, len(puzzle.tiles), across):
        row = []
        for place, tile in enumerate(puzzle.tiles[start : start + across]):
            shape = shapes[place % len(shapes)]
            _, middle = scene.bounds_of(shape)
            card = [outline(shape, unit, INK), *face_of(tile, shape, marks, unit)]
            # If cards may not turn, a tip shows which side is the first.
            tip = None if puzzle.rotate else 0
            card += scene.badge_of(puzzle, start + place + 1, shape, unit, tip)
            row.append(scene.at(middle * unit + place * pitch, card))
        yield Scene((len(row) - 1) * pitch + unit, size.imag * unit, row)

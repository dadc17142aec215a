"""The page on which a person plays a tile puzzle. It knows the rules, and no solution.

A slot is a place for a card: first each cell of the board, and then each card's own below that.
"""

from html import escape
from math import ceil, sqrt

from csolve.base.text import printable
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.mates import UNKNOWN
from csolve.puzzles.tiles.rules import ANY_RIM, FRAME_COLOUR, TilePuzzle
from csolve.render.page import Page, digest
from csolve.render.palette import INK
from csolve.render.scene import Group, Scene, Shape
from csolve.render.svg import svg
from csolve.render.tiles import scene
from csolve.render.tiles.card import face_of, outline, red_bar
from csolve.render.tiles.instructions import rules_in_words
from csolve.render.tiles.marks import Marks

_GAP = 0.12  # between two cards below the board, in cards
_EMPTY = "#c9ced6"  # dark enough to tell a place from a hole
_ASPECT = 1.2  # the height of the whole picture that is aimed at, against its width


def cards_across(puzzle: TilePuzzle) -> int:
    """How many cards lie in a row below the board."""
    extent = puzzle.graph.extent
    area = len(puzzle.tiles) * (1 + _GAP) ** 2
    # The width at which the board and the rows of cards together have the wanted aspect.
    width = (extent.imag + sqrt(extent.imag**2 + 4 * _ASPECT * area)) / (2 * _ASPECT)
    across = max(width, extent.real) / (1 + _GAP)
    # Triangles have small text and so cannot shrink far. Their rows keep within the board's width.
    return min(
        len(puzzle.tiles), max(2, int(across)) if puzzle.sides_of_tile == 3 else ceil(across)
    )


def page(puzzle: TilePuzzle, marks: Marks, key: str) -> Page:
    picture, middles = _table(puzzle, marks)
    graph = puzzle.graph
    codes = puzzle.codes
    loose = scene.loose_shape(puzzle)
    shapes = [*graph.shapes, *[loose] * len(puzzle.tiles)]
    rim = FRAME_COLOUR if puzzle.frame else puzzle.rim
    data = {
        "digest": digest(puzzle.tiles, graph.cells, puzzle.pins, rules_in_words(puzzle)),
        "slots": [
            {"x": round(at.real, 2), "y": round(at.imag, 2), "angle": shape.heading - loose.heading}
            for at, shape in zip(middles, shapes, strict=True)
        ],
        "places": [place_name(cell).capitalize() for cell in graph.cells],
        "reach": abs(loose.corners()[0]) * scene.unit_of(puzzle),
        "edges": graph.edges,
        "outer": graph.outer,
        "cards": [[codes[colour] for colour in tile] for tile in puzzle.tiles],
        "names": [printable(puzzle.name_of(piece + 1)) for piece in range(len(puzzle.tiles))],
        "words": [printable(str(colour)) for colour in puzzle.mate_of],
        "mates": [codes[mate] for mate in puzzle.mate_of.values()],
        "unknown": codes.get(UNKNOWN),
        "meetUnknown": sorted(codes[colour] for colour in puzzle.meet_unknown),
        "rim": rim if rim in (None, ANY_RIM) else codes.get(rim, codes[None]),
        "frame": puzzle.frame,
        "rotate": puzzle.rotate,
        "reuse": puzzle.reuse,
        "pins": [[cell, pin.piece - 1, pin.turns] for cell, pin in puzzle.pinned.items()],
    }
    rules = rules_in_words(puzzle)
    if puzzle.pins:
        rules += " The cards that lie there at the start must stay."
    parts = {"table": svg(picture, "The board and the cards"), "rules": escape(printable(rules))}
    return Page("cards", data, parts | {"key": key})


def _table(puzzle: TilePuzzle, marks: Marks) -> tuple[Scene, list[complex]]:
    """The empty board above the cards, and the middle of each slot."""
    unit = scene.unit_of(puzzle)
    loose = scene.loose_shape(puzzle)
    size, middle = (point * unit for point in scene.bounds_of(loose))
    gap = _GAP * unit
    across = cards_across(puzzle)
    ground = scene.tray(puzzle)
    row_width = across * (size.real + gap) - gap
    width = max(ground.width, row_width) + 2 * gap
    corner = complex((width - ground.width) / 2, gap)
    middles = [corner + point for point in scene.middles_of(puzzle)]
    shapes: list[Shape] = [scene.at(corner, ground.shapes)]
    for point, shape in zip(middles, puzzle.graph.shapes, strict=True):
        shapes.append(scene.at(point, [outline(shape, unit, _EMPTY, -1)]))
    first = complex((width - row_width) / 2, ground.height + 3 * gap) + middle
    cards: list[Shape] = []
    for index, tile in enumerate(puzzle.tiles):
        row, column = divmod(index, across)
        middles.append(first + complex(column * (size.real + gap), row * (size.imag + gap)))
        card = [outline(loose, unit, INK), *face_of(tile, loose, marks, unit)]
        card += scene.badge_of(puzzle, index + 1, loose, unit)
        cards.append(scene.at(middles[-1], card))
    shapes.append(Group(0, 0, cards, key="cards"))
    # The script copies the bar to each clash, and moves the cursor.
    shapes.append(Group(0, 0, [Group(0, 0, red_bar(0, loose, 0, unit))], key="clashes"))
    shapes.append(Group(0, 0, [outline(loose, unit, "none")], key="cursor"))
    return Scene(width, (middles[-1] - middle + size).imag + gap, shapes), middles

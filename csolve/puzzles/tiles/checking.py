"""The check of a full or partial board against the rules. It shares no code with any engine."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.board import Edge
from csolve.puzzles.tiles.mates import UNKNOWN, Colour
from csolve.puzzles.tiles.rules import ANY_RIM, FRAME_COLOUR, Faces, Tile, TilePuzzle


def clashes(puzzle: TilePuzzle, faces: Faces) -> list[Edge]:
    """The edges whose two sides are not mates."""
    return [
        edge
        for edge in puzzle.edges
        if (one := faces[edge.one]) is not None
        and (other := faces[edge.other]) is not None
        and not _may_touch(puzzle, one[edge.side], other[edge.facing])
    ]


def _may_touch(puzzle: TilePuzzle, one: Colour, other: Colour) -> bool:
    """A colour that no tile has is its own mate."""
    if UNKNOWN in (one, other):
        return puzzle.meet_unknown >= {one, other}
    return puzzle.mate_of.get(one, one) == other


def matches(puzzle: TilePuzzle, faces: Faces) -> int:
    """The inner edges that have a tile on both sides, and no clash."""
    laid = sum(bool(faces[one] and faces[other]) for one, other, _, _ in puzzle.edges)
    return laid - len(clashes(puzzle, faces))


def piece_faults(puzzle: TilePuzzle, faces: Faces) -> list[str]:
    """What is wrong with a full or partial board, apart from clashes."""
    if len(faces) != len(puzzle.cells):
        return [f"the board has {len(faces)} cells, and the puzzle has {len(puzzle.cells)}"]
    if not fit_the_cells(puzzle, faces):
        return [f"the puzzle's tiles have {puzzle.sides_of_tile} sides, and the board's do not"]
    rim = rim_of(puzzle, faces)
    kinds = set(map(puzzle.kind, puzzle.tiles))
    faults = []
    for index, (face, placed) in enumerate(zip(faces, puzzle.identify(faces), strict=True)):
        if face is None:
            continue
        where = place_name(puzzle.cells[index])
        if placed is None:
            names = puzzle.graph.shapes[index].side_names
            colours = ", ".join(map("{} {}".format, names, face))
            why = "is used too often" if puzzle.kind(face) in kinds else "is not the puzzle's"
            faults.append(f"{where}: the tile ({colours}) {why}")
        pin = puzzle.pinned.get(index)
        if pin and not puzzle.pin_allows(pin, face):
            faults.append(f"{where}: piece {pin.piece} is pinned here")
        faults += (f"{where}: {fault}" for fault in _side_faults(puzzle, index, face, rim))
    return faults


def rim_of(puzzle: TilePuzzle, faces: Faces) -> Colour | None:
    """The colour of the puzzle's rim. Where any one will do, that is the commonest on it."""
    if puzzle.rim != ANY_RIM:
        return puzzle.rim
    outside = Counter[Colour]()
    for index, face in enumerate(faces):
        outside.update(compress(face or (), puzzle.outer(index)))
    del outside[UNKNOWN]
    return max(outside, key=outside.__getitem__, default=None)


def _side_faults(puzzle: TilePuzzle, index: int, face: Tile, rim: Colour | None) -> Iterator[str]:
    names = puzzle.graph.shapes[index].side_names
    for side, colour, is_outer in zip(names, face, puzzle.outer(index), strict=True):
        if colour == UNKNOWN:
            continue
        if puzzle.frame and is_outer != (colour == FRAME_COLOUR):
            rule = "the frame needs 0" if is_outer else "0 belongs on the frame only"
            yield f"its {side} side is {colour}, and {rule}"
        if is_outer and rim not in (None, colour):
            yield f"its {side} side is {colour}, and the rim is {rim}"


def fit_the_cells(puzzle: TilePuzzle, faces: Faces) -> bool:
    """Whether there is one for each cell, and each has the shape of a cell."""
    has_shape = all(len(face) == puzzle.sides_of_tile for face in faces if face)
    return has_shape and len(faces) == len(puzzle.cells)


def board_faults(puzzle: TilePuzzle, faces: Faces) -> list[str]:
    faults = piece_faults(puzzle, faces)
    if fit_the_cells(puzzle, faces):
        faults += (_clash_in_words(puzzle, faces, edge) for edge in clashes(puzzle, faces))
    return faults


def _clash_in_words(puzzle: TilePuzzle, faces: Faces, edge: Edge) -> str:
    one, other, side, facing = edge
    near = faces[one] or ()
    far = faces[other] or ()
    name = puzzle.graph.side_name
    return (
        f"{place_name(puzzle.cells[one])}: its {name(one, side)} side is {near[side]}, but the "
        f"{name(other, facing)} side of {place_name(puzzle.cells[other])} is {far[facing]}"
    )

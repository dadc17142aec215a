"""Edge-matching tiles: loading, and the check of a saved board."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from csolve.base.errors import InputError
from csolve.base.files import FileName, about, read_text
from csolve.formats.records import Record, solutions_of
from csolve.formats.tiles.boards import parse_board, pins_of, placed_rows, read_board
from csolve.formats.tiles.table import format_tiles, parse_tiles
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.rules import (
    Faces,
    Pin,
    Placed,
    TilePuzzle,
    board_faults,
    clashes,
    piece_faults,
)
from csolve.render.tiles import text as drawn
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.loading import load


def load_tiles(
    source: FileName,
    *,
    input_format: str | None = None,
    sides: str | None = None,
    rotate: bool | None = None,
    frame: bool | None = None,
    size: tuple[int, int] | None = None,
    pins: Iterable[Pin] = (),
    start: FileName | None = None,
) -> TilePuzzle:
    """Read a tile puzzle. `start` is a file with a partly filled board, whose tiles are pinned."""
    puzzle = load(
        "tiles", source, input_format=input_format, sides=sides, rotate=rotate, frame=frame,
        size=size,
    )  # fmt: skip
    with about(source):
        puzzle = replace(puzzle, pins=(*puzzle.pins, *pins))
    return _with_start(puzzle, start, sides)


def _with_start(puzzle: TilePuzzle, start: FileName | None, sides: str | None) -> TilePuzzle:
    if start is None:
        return puzzle
    with about(start):
        held = pins_of(puzzle, read_board(read_text(start), puzzle, sides))
        cells = {pin[:2] for pin in held}
        return replace(puzzle, pins=(*(pin for pin in puzzle.pins if pin[:2] not in cells), *held))


def tile_options(puzzle: TilePuzzle) -> dict[str, object]:
    return {
        "size": [puzzle.rows, puzzle.columns],
        "sides": puzzle.sides,
        "rotate": puzzle.rotate,
        "frame": puzzle.frame,
        "pins": [list(pin) for pin in puzzle.pins],
    }


def _parse(text: str, *, pins: Iterable[Any] = (), **options: Any) -> TilePuzzle:
    """An answer repeats the pins of the file, or narrows them."""
    puzzle, shapes = parse_tiles(text, **options), ([int] * 4, [int] * 3 + [type(None)], [int] * 3)
    own, added = {pin[:3] for pin in puzzle.pins}, []
    for pin in pins:
        if not isinstance(pin, list | tuple) or [type(n) for n in pin] not in shapes:
            raise InputError("a pin must hold three or four whole numbers")
        if tuple(pin[:3]) not in own:
            added.append(Pin(*pin))
    return replace(puzzle, pins=(*puzzle.pins, *added)) if added else puzzle


def _judge(puzzle: TilePuzzle, record: Record | None, text: str, options: Record) -> Judgement:
    if record is None:
        faces = parse_board(text, puzzle, options.get("sides"))
        faults = board_faults(puzzle, faces)
    else:
        boards = [placed_rows(solution) for solution in solutions_of(record, "board")]
        faces = [placed and placed.tile for row in boards[0] for placed in row]
        judge = piece_faults if "matched" in record else board_faults
        faults = list(
            dict.fromkeys(f for board in boards for f in _json_board_faults(puzzle, board, judge))
        )
        if "matched" in record and not faults:
            matched = len(puzzle.edges) - len(clashes(puzzle, faces))
            wrong = f"the board matches {matched} edges, not {record['matched']}"
            return Judgement(
                f"the board matches {matched} of {len(puzzle.edges)} inner edges",
                [] if record["matched"] == matched else [wrong],
                faces,
            )
    placed = sum(face is not None for face in faces)
    claim = f"the partial board has no fault, with {placed} of {len(faces)} tiles placed"
    subject = faces if len(faces) == len(puzzle.tiles) else None
    return Judgement(
        "the board solves the puzzle" if placed == len(faces) else claim, faults, subject
    )


def _json_board_faults(
    puzzle: TilePuzzle, rows: list[list[Placed | None]], judge: Callable[..., list[str]]
) -> list[str]:
    if [len(row) for row in rows] != [puzzle.columns] * puzzle.rows:
        return [f"the board is not {puzzle.rows}x{puzzle.columns}"]
    cells = [placed for row in rows for placed in row]
    faults, used = judge(puzzle, [placed and placed.tile for placed in cells]), set()
    for cell, placed in zip(puzzle.cells, cells, strict=True):
        if placed is None:
            faults.append(f"{place_name(cell)} is empty")
        elif placed.piece in used or not 1 <= placed.piece <= len(cells):
            faults.append(
                f"{place_name(cell)}: piece {placed.piece} is used twice or does not exist"
            )
        elif (
            placed.turns not in puzzle.turns
            or puzzle.tiles[placed.piece - 1].turned(placed.turns) != placed.tile
        ):
            faults.append(
                f"{place_name(cell)}: this is not piece {placed.piece} with {placed.turns} turns"
            )
        used.add(placed and placed.piece)
    return faults


def _views(
    puzzle: TilePuzzle, headline: str | None, faces: Faces | None = None, _: object = None
) -> Views:
    from csolve.render.tiles.views import views

    headline = "the tiles, in file order" if headline is None else headline
    return views(puzzle, headline, [faces] if faces else [])


TILES = Family(
    noun="a tile puzzle",
    command="tiles",
    reading={
        "input_format": None,
        "sides": str,
        "rotate": bool,
        "frame": bool,
        "size": list,
        "pins": list,
    },
    judging={"start": None},
    parse=_parse,
    options=tile_options,
    write=lambda puzzle, _: format_tiles(puzzle),
    judge=_judge,
    views=_views,
    adjust=lambda puzzle, options: _with_start(puzzle, options.get("start"), options.get("sides")),
    show=drawn.board,
)

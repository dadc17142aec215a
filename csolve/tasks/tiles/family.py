"""Edge-matching tiles: loading, and the check of a saved board."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from csolve.base.errors import InputError
from csolve.base.files import FileName, about, read_text
from csolve.formats.records import Record, solutions_of
from csolve.formats.tiles.boards import (
    parse_board,
    pins_of,
    placed_rows,
    read_board,
    require_own_tiles,
)
from csolve.formats.tiles.table import Mates, parse_tiles
from csolve.formats.tiles.writing import format_tiles
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.mates import Colour, mates_text, spelled
from csolve.puzzles.tiles.rules import (
    Faces,
    Pin,
    Placed,
    Tile,
    TilePuzzle,
    board_faults,
    matches,
    piece_faults,
)
from csolve.render.tiles import text as drawn
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.loading import load

_ADDED = {"mates": "equal", "rim": None, "wrap": False, "reuse": False}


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
    mates: Mates | None = None,
    rim: Colour | None = None,
    wrap: bool | None = None,
    reuse: bool | None = None,
) -> TilePuzzle:
    """Read a tile puzzle. `start` is a file with a partly filled board, whose tiles are pinned."""
    puzzle = load(
        "tiles", source, input_format=input_format, sides=sides, rotate=rotate, frame=frame,
        size=size, mates=mates, rim=rim, wrap=wrap, reuse=reuse,
    )  # fmt: skip
    with about(source):
        puzzle = replace(puzzle, pins=(*puzzle.pins, *pins))
    return _with_start(puzzle, start, sides)


def load_board(
    puzzle: TilePuzzle, path: FileName, sides: str | None
) -> tuple[tuple[Tile | None, ...], tuple[str, ...]]:
    """A full or partial board that may have clashes, and any notes on how it was read."""
    with about(path):
        faces, note = read_board(read_text(path), puzzle, sides)
        require_own_tiles(puzzle, faces)
    return tuple(faces), (note,) if note else ()


def _with_start(puzzle: TilePuzzle, start: FileName | None, sides: str | None) -> TilePuzzle:
    if start is None:
        return puzzle
    faces, notes = load_board(puzzle, start, sides)
    with about(start):
        held = pins_of(puzzle, faces)
        cells = {pin[:2] for pin in held}
        kept = (pin for pin in puzzle.pins if pin[:2] not in cells)
        return replace(puzzle, pins=(*kept, *held), notes=(*puzzle.notes, *notes))


def tile_options(puzzle: TilePuzzle) -> dict[str, object]:
    """An answer leaves out those of `_ADDED` that say nothing."""
    options = _all_options(puzzle)
    evident = puzzle.has_plain_numbers  # Other colours could be taken for halves.
    idle = [name for name, value in _ADDED.items() if options[name] == value]
    return {k: v for k, v in options.items() if k not in idle or (k == "mates" and not evident)}


def _all_options(puzzle: TilePuzzle) -> dict[str, object]:
    return {
        "size": [puzzle.rows, puzzle.columns],
        "sides": puzzle.sides,
        "rotate": puzzle.rotate,
        "frame": puzzle.frame,
        "pins": [list(pin) for pin in puzzle.pins],
        "mates": mates_text(puzzle.mates),
        "rim": None if puzzle.rim is None else spelled(puzzle.rim),
        "wrap": puzzle.wrap,
        "reuse": puzzle.reuse,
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
    """A JSON answer of `best` may have clashes, and must count its matches right."""
    note, scored = "", "matched" in (record or ())
    if record is None:
        faces, note = parse_board(text, puzzle, options.get("sides"))
        faults = board_faults(puzzle, faces)
    else:
        boards = [placed_rows(solution) for solution in solutions_of(record, "board")]
        faces = [placed and placed.tile for row in boards[0] for placed in row]
        judge = piece_faults if scored else board_faults
        faults = list(
            dict.fromkeys(f for board in boards for f in _json_board_faults(puzzle, board, judge))
        )
    if len(faces) != len(puzzle.cells):
        return Judgement("", faults)
    matched, placed = matches(puzzle, faces), sum(face is not None for face in faces)
    score = f"the board matches {matched} of {len(puzzle.edges)} inner edges"
    claim = f"the partial board has no fault, with {placed} of {len(faces)} tiles placed"
    if placed == len(faces):
        claim = score if scored else "the board solves the puzzle"
    if record and scored and not faults and record["matched"] != matched:
        faults = [f"the board matches {matched} edges, not {record['matched']}"]
    notes = [note] if note else []
    if faults or placed < len(faces):
        legal = "" if piece_faults(puzzle, faces) else ", and every tile lies where it may"
        notes.append(f"{score.capitalize()}{legal}.")
    return Judgement(claim, faults, faces, tuple(notes), matched)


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
        elif placed.piece in used or not 1 <= placed.piece <= len(puzzle.tiles):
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
        used.add(None if puzzle.reuse else placed and placed.piece)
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
        "mates": str,
        "rim": str,
        "wrap": bool,
        "reuse": bool,
    },
    judging={"start": None},
    parse=_parse,
    options=_all_options,
    write=lambda puzzle, _: format_tiles(puzzle),
    judge=_judge,
    views=_views,
    adjust=lambda puzzle, options: _with_start(puzzle, options.get("start"), options.get("sides")),
    show=drawn.board,
)

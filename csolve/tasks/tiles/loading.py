"""Loads tile puzzles and boards, and lists their options for an answer."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from csolve.base.arguments import with_keywords
from csolve.base.errors import InputError
from csolve.base.files import FileName, naming_file, read_text
from csolve.base.option import names_of
from csolve.formats.records import Record
from csolve.formats.tiles.boards import pins_of, read_board, require_own_tiles
from csolve.formats.tiles.reading import Mates, parse_tiles
from csolve.puzzles.puzzle import rules_beyond
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.options import PINS, RULES, SIDES
from csolve.puzzles.tiles.rules import Pin, Tile, TilePuzzle
from csolve.tasks.loading import load

_ALWAYS_LISTED = ("size", "sides", "rotate", "frame", "pins")
_TYPES_OF_A_PIN = ([int, int, int], [int, int, int, int], [int, int, int, type(None)])


@with_keywords(names_of(RULES))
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
    board: str | None = None,
    charset: str | None = None,
    **other_rules: Any,
) -> TilePuzzle:
    """Read a tile puzzle. `start` is a file with a partly filled board, whose tiles are pinned."""
    rules = {"rotate": rotate, "frame": frame, "mates": mates, "rim": rim}
    rules |= {"wrap": wrap, "reuse": reuse, "board": board, **other_rules}
    reading = {"input_format": input_format, "charset": charset, "sides": sides, "size": size}
    puzzle = load("tiles", source, **reading, **rules)
    with naming_file(source):
        puzzle = replace(puzzle, pins=(*puzzle.pins, *pins))
    return with_start(puzzle, start, sides)


def load_board(
    puzzle: TilePuzzle, path: FileName, sides: str | None
) -> tuple[tuple[Tile | None, ...], tuple[str, ...]]:
    """A full or partial board that may have clashes, and any notes on how it was read."""
    with naming_file(path):
        faces, note = read_board(read_text(path), puzzle, sides)
        require_own_tiles(puzzle, faces)
    notes = (note,) if note else ()
    return tuple(faces), notes


def with_start(puzzle: TilePuzzle, start: FileName | None, sides: str | None) -> TilePuzzle:
    if start is None:
        return puzzle
    faces, notes = load_board(puzzle, start, sides)
    with naming_file(start):
        held = pins_of(puzzle, faces)
        cells = {(pin.row, pin.column) for pin in held}
        kept = (pin for pin in puzzle.pins if (pin.row, pin.column) not in cells)
        return replace(puzzle, pins=(*kept, *held), notes=(*puzzle.notes, *notes))


def tile_options(puzzle: TilePuzzle) -> Record:
    """As an answer lists them: most rules only where they are in use."""
    listed = rules_beyond(puzzle).union(_ALWAYS_LISTED)
    if not puzzle.has_plain_numbers:  # Its colours could be taken for halves.
        listed.add("mates")
    return {name: value for name, value in all_options(puzzle).items() if name in listed}


def all_options(puzzle: TilePuzzle) -> Record:
    options: Record = dict.fromkeys(_ALWAYS_LISTED)  # These come first.
    options["size"] = [puzzle.rows, puzzle.columns]
    for option in (SIDES, *RULES, PINS):
        options[option.name] = option.to_json(getattr(puzzle, option.name))
    return options


def parse_with_pins(text: str, *, pins: Iterable[Any] = (), **options: Any) -> TilePuzzle:
    """An answer repeats the pins of the file, or adds to them."""
    puzzle = parse_tiles(text, **options)
    own = {(pin.row, pin.column, pin.piece) for pin in puzzle.pins}
    added = [pin for pin in map(_pin_of, pins) if (pin.row, pin.column, pin.piece) not in own]
    return replace(puzzle, pins=(*puzzle.pins, *added)) if added else puzzle


def _pin_of(numbers: object) -> Pin:
    if not isinstance(numbers, list | tuple) or list(map(type, numbers)) not in _TYPES_OF_A_PIN:
        raise InputError("a pin must hold three or four whole numbers")
    return Pin(*numbers)

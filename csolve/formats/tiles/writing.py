"""Tile puzzles and boards as text, each in the simplest format that can say it."""

from dataclasses import replace
from itertools import chain

from csolve.base.errors import OptionError
from csolve.base.option import Option
from csolve.base.text import printable
from csolve.formats.tiles.syntax import frames
from csolve.puzzles.puzzle import rules_beyond, uses_only
from csolve.puzzles.tiles.board import SIDES
from csolve.puzzles.tiles.mates import UNKNOWN, colour_text, stems_of
from csolve.puzzles.tiles.options import RULES
from csolve.puzzles.tiles.rules import Faces, Tile, TilePuzzle

Keys = dict[str, str]
# A checkpoint is keyed on the text, so these keep their order, and all other rules come after them.
_FIRST_KEYS = ("mates", "rim", "rotate", "frame")
_ALWAYS_STATED = ("mates", "rotate", "frame")  # A reader would otherwise guess them.


def format_board(puzzle: TilePuzzle, faces: Faces) -> str:
    """A board in the default format, or under a header of sides if that cannot spell it."""
    if puzzle.board:
        header = _header_of(puzzle, faces)
        return _text(f"# board: {puzzle.board}", *header, *map(_clockwise, faces))
    if not puzzle.has_plain_numbers:
        return _text(f"{puzzle.columns} {puzzle.rows}", " ".join(SIDES), *map(_clockwise, faces))
    colours = max(puzzle.colours, *map(int, puzzle.mate_of))
    return _text(f"{puzzle.rows} {puzzle.columns} {colours}", *map(_in_default_order, faces))


def format_tiles(puzzle: TilePuzzle) -> str:
    """The puzzle, with comments for what its lines cannot say.

    The reader refuses mates that pair no colours, as a likely slip. They mean `equal`.
    """
    if puzzle.mates in ("case", "halves") and not stems_of(str(puzzle.mates), puzzle.mate_of):
        puzzle = replace(puzzle, mates="equal")
    return format_as_stated(puzzle)


def format_as_stated(puzzle: TilePuzzle) -> str:
    """The text that a checkpoint is keyed on."""
    comments = [f"# name: {printable(puzzle.title)}"] if puzzle.title else []
    for pin in puzzle.pins:
        comments.append("# pin: " + ",".join(str(number) for number in pin if number is not None))
    if puzzle.names or not _is_classic(puzzle):
        keys = {} if puzzle.board else {"size": f"{puzzle.rows}x{puzzle.columns}"}
        keys |= _rule_keys(puzzle, _ALWAYS_STATED)
        body = _under_side_names(puzzle)
    elif _shows_its_frame(puzzle):
        keys = {}
        body = _text(f"{puzzle.columns} {puzzle.rows}", *map(_clockwise, puzzle.tiles))
    else:
        keys = _rule_keys(puzzle, ())
        body = format_board(puzzle, puzzle.tiles)
    comments += [f"# {key}: {value}" for key, value in keys.items()]
    return _text(*comments) + body


def format_heule(puzzle: TilePuzzle) -> str:
    """Heule's format leaves the size to the frame, so the board must not be taller than wide."""
    if not (_is_classic(puzzle) and _shows_its_frame(puzzle)) or puzzle.rows > puzzle.columns:
        raise OptionError(
            "Heule's format needs `rotate`, `frame`, equal mates, no spare tiles, and no more "
            "rows than columns"
        )
    hints = [f"{row} {column} {piece} {turns or 0}" for row, column, piece, turns in puzzle.pins]
    return _text(str(len(hints)), *hints, *map(_clockwise, puzzle.tiles))


def comment_value(puzzle: TilePuzzle, rule: Option) -> str:
    value = rule.to_json(getattr(puzzle, rule.name))
    if rule.kind is bool:
        return "yes" if value else "no"
    return str(value)


def _rule_keys(puzzle: TilePuzzle, always: tuple[str, ...]) -> Keys:
    """The rules that are in use, and those that are `always` wanted."""
    wanted = rules_beyond(puzzle).union(always)
    keys = {rule.name: comment_value(puzzle, rule) for rule in RULES if rule.name in wanted}
    return {name: keys[name] for name in _FIRST_KEYS if name in keys} | keys


def _header_of(puzzle: TilePuzzle, faces: Faces) -> list[str]:
    """The names of the sides, where the lines could be misread without them.

    A square's sides could be read in another order. Another first tile could be read as a heading,
    if no other tile has any of its words, unless the mates list all its colours.
    """
    if puzzle.sides_of_tile == len(SIDES):
        return [" ".join(SIDES)]
    first = set(faces[0] or ())
    listed = set() if isinstance(puzzle.mates, str) else set(chain.from_iterable(puzzle.mates))
    words = {colour for colour in first if isinstance(colour, str)} - {UNKNOWN}
    has_own_words = words and all(words.isdisjoint(face) for face in faces[1:] if face)
    if has_own_words and not first <= listed:
        return [" ".join(f"side{side + 1}" for side in range(puzzle.sides_of_tile))]
    return []


def _under_side_names(puzzle: TilePuzzle) -> str:
    header = _header_of(puzzle, puzzle.tiles)
    lines = list(map(_clockwise, puzzle.tiles))
    if not puzzle.names:
        return _text(*header, *lines)
    if puzzle.sides_of_tile != len(SIDES):
        return _text(*map("Card {}: {}".format, puzzle.names, lines))
    named = (f"{colour_text(name)} {line}" for name, line in zip(puzzle.names, lines, strict=True))
    return _text(f"tile {header[0]}", *named)


def _is_classic(puzzle: TilePuzzle) -> bool:
    is_plain = uses_only(puzzle, "rotate", "frame", "pins")
    return is_plain and puzzle.uses_every_tile and puzzle.has_plain_numbers


def _shows_its_frame(puzzle: TilePuzzle) -> bool:
    """Whether a reader would see the frame, and the order of the sides, from the zeros alone."""
    if not (puzzle.rotate and puzzle.frame):
        return False
    size = puzzle.rows, puzzle.columns
    is_evident = sorted(frames.framed_size(puzzle.tiles) or ()) == sorted(size)
    return is_evident and "trbl" in frames.side_orders(puzzle.tiles, size)


def _clockwise(face: Tile | None) -> str:
    return " ".join(map(colour_text, face)) if face else "."


def _in_default_order(face: Tile | None) -> str:
    return f"{face.right} {face.top} {face.left} {face.bottom}" if face else "."


def _text(*lines: str) -> str:
    return "".join(f"{line}\n" for line in lines)

"""Tile puzzles and boards as text. What the released forms can say is written in those."""

from csolve.base.errors import OptionError
from csolve.base.text import printable
from csolve.formats.tiles import frames
from csolve.puzzles.tiles.mates import mates_text, spelled
from csolve.puzzles.tiles.rules import SIDES, Faces, Tile, TilePuzzle


def _is_classic(puzzle: TilePuzzle) -> bool:
    plain = puzzle.mates == "equal" and puzzle.rim is None and not puzzle.wrap
    return plain and puzzle.uses_every_tile and puzzle.has_plain_numbers


def _shows_its_frame(puzzle: TilePuzzle) -> bool:
    size = puzzle.rows, puzzle.columns
    evident = sorted(frames.framed_size(puzzle.tiles) or ()) == sorted(size)
    turning = puzzle.rotate and puzzle.frame
    return turning and evident and "trbl" in frames.side_orders(puzzle.tiles, size)


def _clockwise(face: Tile | None) -> str:
    return " ".join(map(spelled, face)) if face else "."


def format_board(puzzle: TilePuzzle, faces: Faces) -> str:
    """A board in the default format, or under a header of sides if that cannot spell it."""
    if not puzzle.has_plain_numbers:
        return "\n".join(
            [f"{puzzle.columns} {puzzle.rows}", " ".join(SIDES), *map(_clockwise, faces), ""]
        )
    colours = max(puzzle.colours, *map(int, puzzle.mate_of))
    lines = [f"{f.right} {f.top} {f.left} {f.bottom}" if f else "." for f in faces]
    return "\n".join([f"{puzzle.rows} {puzzle.columns} {colours}", *lines, ""])


def format_tiles(puzzle: TilePuzzle) -> str:
    """The puzzle, with comments for what its lines cannot say."""
    keys: list[tuple[str, object]] = [("name", printable(puzzle.title))] if puzzle.title else []
    keys += [("pin", ",".join(str(n) for n in pin if n is not None)) for pin in puzzle.pins]
    lines = list(map(_clockwise, puzzle.tiles))
    if puzzle.names or not _is_classic(puzzle):
        keys += [("size", f"{puzzle.rows}x{puzzle.columns}"), ("mates", mates_text(puzzle.mates))]
        keys += [] if puzzle.rim is None else [("rim", spelled(puzzle.rim))]
        keys += [(name, "yes" if getattr(puzzle, name) else "no") for name in ("rotate", "frame")]
        keys += [(name, "yes") for name in ("wrap", "reuse") if getattr(puzzle, name)]
        if puzzle.names:
            lines = [f"{spelled(n)} {line}" for n, line in zip(puzzle.names, lines, strict=True)]
        body = "\n".join([" ".join(["tile"] * bool(puzzle.names) + [*SIDES]), *lines, ""])
    elif _shows_its_frame(puzzle):
        body = "\n".join([f"{puzzle.columns} {puzzle.rows}", *lines, ""])
    else:
        keys += [(name, "yes") for name in ("rotate", "frame") if getattr(puzzle, name)]
        body = format_board(puzzle, puzzle.tiles)
    return "".join(f"# {key}: {value}\n" for key, value in keys) + body


def format_heule(puzzle: TilePuzzle) -> str:
    """Heule's format leaves the size to the frame, so the board must not be taller than wide."""
    if not (_is_classic(puzzle) and _shows_its_frame(puzzle)) or puzzle.rows > puzzle.columns:
        raise OptionError(
            "Heule's format needs `rotate`, `frame`, equal mates, no spare tiles, and no more "
            "rows than columns"
        )
    hints = [f"{row} {column} {piece} {turns or 0}" for row, column, piece, turns in puzzle.pins]
    return "\n".join([str(len(hints)), *hints, *map(_clockwise, puzzle.tiles), ""])

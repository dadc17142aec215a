"""A folder of the user's own pictures, each cut in two for the sides of an edge."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from csolve.base.errors import FileError, InputError
from csolve.base.files import FileName
from csolve.base.text import quoted
from csolve.puzzles.tiles.mates import Colour, halves_among, is_first_part, rank, stems_of
from csolve.puzzles.tiles.rules import TilePuzzle

_MOST_PIXELS = 600  # along the longer side, which is 300 to the inch at five centimetres


def read_art(puzzle: TilePuzzle, folder: FileName) -> dict[Colour, bytes]:
    """For each colour that has a picture, its half as a PNG, with the cut at the bottom."""
    files = _pictures_in(Path(folder))
    halves: dict[Path, tuple[bytes, bytes]] = {}
    art = {}
    for colour in puzzle.mate_of:
        path = next((files[name] for name in _names_for(puzzle, colour) if name in files), None)
        if path is not None:
            if path not in halves:
                halves[path] = _cut_in_two(path)
            first, second = halves[path]
            art[colour] = first if _is_first_half(puzzle, colour) else second
    if not art:
        name = _names_for(puzzle, max(puzzle.mate_of, key=rank))[-1]
        cause = (
            f"no picture here is named for a colour of the puzzle, as {quoted(name + '.png')} is"
        )
        raise InputError(cause, source=str(folder))
    return art


def _pictures_in(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise FileError(f"cannot read the folder: {error.strerror}", source=str(folder)) from None
    endings = Image.registered_extensions()
    return {path.stem.casefold(): path for path in paths if path.suffix.lower() in endings}


def _names_for(puzzle: TilePuzzle, colour: Colour) -> list[str]:
    """What the file of its picture may be called. Both mates give the same names."""
    pair = sorted({colour, puzzle.mate_of[colour] or colour}, key=rank)
    stems = stems_of(puzzle.mates if isinstance(puzzle.mates, str) else "halves", pair)
    return [str(name).casefold() for name in (*pair, *stems.values())]


def _is_first_half(puzzle: TilePuzzle, colour: Colour) -> bool:
    """That is a head or a top, a positive number, or else the colour that sorts first."""
    mate = puzzle.mate_of[colour]
    if mate is None or mate == colour:
        return True
    halves = halves_among([colour, mate])
    if len(halves) == 2 and is_first_part(halves[colour].part) != is_first_part(halves[mate].part):
        return is_first_part(halves[colour].part)
    if puzzle.mates == "sign":
        return not str(colour).startswith(("-", "\u2212"))
    return rank(colour) < rank(mate)


def _cut_in_two(path: Path) -> tuple[bytes, bytes]:
    """Its top and its bottom, or its left and its right if it is wider than it is tall."""
    try:
        with Image.open(path) as opened:
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise InputError("this picture is damaged or too large", source=str(path)) from None
    picture.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
    if picture.width > picture.height:
        picture = picture.transpose(Image.Transpose.ROTATE_270)
    return _upper_half(picture), _upper_half(picture.transpose(Image.Transpose.ROTATE_180))


def _upper_half(picture: Image.Image) -> bytes:
    stream = io.BytesIO()
    picture.crop((0, 0, picture.width, max(1, picture.height // 2))).save(stream, "PNG")
    return stream.getvalue()

"""Links to Jef Bucas's viewer, which spell a board in four letters a cell."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from string import ascii_lowercase
from urllib.parse import unquote

from csolve.base.errors import InputError, OptionError
from csolve.base.text import whole_number
from csolve.formats.tiles.listing import Listing
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.rules import FRAME_COLOUR, Faces, Tile, TilePuzzle

_VIEWER = "https://e2.bucas.name/"
_MOTIFS = ascii_lowercase[:23]  # The viewer has no picture for a later letter.
_EMPTY = Tile(0, 0, 0, 0)
_MOST_TRIES = 200_000
Numbering = dict[Colour, Colour]  # from the link's colours to the puzzle's


def is_link(listing: Listing) -> bool:
    return any(re.search(r"board_edges(=|%3D)", line.text) for line in listing.lines)


def read_link(listing: Listing) -> None:
    """A mail program may have broken the link across lines."""
    first = next(n for n, text in listing.lines if re.search(r"board_|puzzle_size", text))
    whole = unquote("\n".join(text for number, text in listing.lines if number >= first))
    if whole.count("board_edges=") > 1:
        raise InputError("the file holds several links: give one, or use --batch", first)
    said = dict(re.findall(r"(\w+)=(\w*)", re.sub(r"\n(?=[&\w=]+\W?$)", "", whole, flags=re.M)))
    rows, columns = (said.get(key) or said.get("puzzle_size") for key in ("board_h", "board_w"))
    if not (rows and columns):
        raise InputError("a link needs board_w and board_h, or puzzle_size", first)
    listing.size = whole_number(rows, first), whole_number(columns, first)
    letters, wanted = said.get("board_edges", ""), 4 * listing.size[0] * listing.size[1]
    if len(letters) != wanted or not re.fullmatch("[a-z]*", letters):
        cause = f"board_edges must be {wanted} small letters, and has {len(letters)} characters"
        raise InputError(cause, first)
    colours = list(map(ascii_lowercase.index, letters))
    tiles = (tuple(colours[n : n + 4]) for n in range(0, wanted, 4))
    listing.rows = [(first, None if tile == _EMPTY else tile) for tile in tiles]
    listing.header_line, listing.sides = first, "trbl"


def letters_of(puzzle: TilePuzzle, alphabet: str = _MOTIFS) -> dict[Colour, str]:
    """Colours keep their numbers if letters can spell those. Otherwise they are taken in order."""
    if puzzle.mates != "equal":
        raise OptionError("`link` is for equal `mates`: the viewer knows no others")
    if _EMPTY not in puzzle.tiles and {*puzzle.mate_of} <= {*range(len(alphabet))}:
        return dict(enumerate(alphabet))
    inner = [colour for colour in puzzle.mate_of if colour != FRAME_COLOUR or not puzzle.frame]
    if len(inner) >= len(alphabet):
        raise OptionError(
            f"`link` is for at most {len(alphabet) - 1} colours and a frame, which is all that the "
            f"viewer can show, and this puzzle has {len(inner)}"
        )
    return {FRAME_COLOUR: "a"} | dict(zip(inner, alphabet[1:], strict=False))


def _own_numberings(puzzle: TilePuzzle, laid: list[Tile]) -> Iterator[Numbering]:
    """Those in which csolve may have written this link. Stored links use the whole alphabet."""
    shows_motifs = all(int(colour) < len(_MOTIFS) for tile in laid for colour in tile)
    for alphabet in (_MOTIFS, ascii_lowercase) if shows_motifs else (ascii_lowercase,):
        with suppress(OptionError):
            letters = letters_of(puzzle, alphabet)
            yield {alphabet.index(letter): colour for colour, letter in letters.items()}


def format_link(puzzle: TilePuzzle, faces: Faces) -> str:
    letters = letters_of(puzzle)
    edges = "".join("".join(map(letters.__getitem__, face)) if face else "aaaa" for face in faces)
    return f"{_VIEWER}#board_w={puzzle.columns}&board_h={puzzle.rows}&board_edges={edges}"


def in_own_colours(puzzle: TilePuzzle, faces: Faces, line: int) -> tuple[Faces, str]:
    """A link's board in the puzzle's colours, and a note if that took another numbering."""
    laid = [face for face in faces if face]
    supply = Counter(map(puzzle.kind, puzzle.tiles))

    def under(numbering: Numbering) -> list[Tile | None]:
        return [face and Tile(*(numbering.get(c, c) for c in face)) for face in faces]

    def strangers(board: Faces) -> int:
        return sum(puzzle.kind(face) not in supply for face in board if face)

    own = min(map(under, _own_numberings(puzzle, laid)), key=strangers, default=list(faces))
    if not strangers(own):
        return own, ""
    boards = [under(numbering) for numbering in islice(_Renumbering(puzzle, laid).search({}), 2)]
    if len(boards) == 1 or (boards and None not in faces):
        return boards[
            0
        ], "The link numbers the colours differently from the pieces; it was renumbered."
    if not boards and 4 * strangers(own) <= len(laid):
        return own, ""
    why = "too few tiles are laid to tell how" if boards else "no renumbering was found that fits"
    raise InputError(
        f"the link numbers the colours differently from the pieces, or shows other pieces: {why}",
        line,
    )


class _Renumbering:
    """Backtracking that always takes the tile with the most colours already settled."""

    def __init__(self, puzzle: TilePuzzle, laid: list[Tile]) -> None:
        self._puzzle, self._laid, self._tries = puzzle, list(dict.fromkeys(laid)), 0
        self._faces = dict.fromkeys(t.turned(n) for t in puzzle.tiles for n in puzzle.turns)
        self._theirs, self._ours = (
            Counter(colour for tile in tiles for colour in tile) for tiles in (laid, puzzle.tiles)
        )
        self._whole = len(laid) == len(puzzle.tiles)

    def search(self, numbering: Numbering) -> Iterator[Numbering]:
        open_ = [(len({*tile} - numbering.keys()), tile) for tile in self._laid]
        done = (Tile(*map(numbering.__getitem__, tile)) for count, tile in open_ if not count)
        if not all(face in self._faces for face in done):
            return
        if not (left := [pair for pair in open_ if pair[0]]):
            yield numbering
            return
        tile = min(left)[1]
        self._tries += len(self._laid) // 8 + len(self._faces) // 8 + 1
        for face in self._faces if self._tries < _MOST_TRIES else ():
            wider = dict(numbering)
            pairs = zip(tile, face, strict=True)
            fits = all(wider.setdefault(a, b) == b and self._may_be(a, b) for a, b in pairs)
            if fits and len({*wider.values()}) == len(wider):
                yield from self.search(wider)

    def _may_be(self, theirs: Colour, ours: Colour) -> bool:
        if self._puzzle.frame and (theirs == FRAME_COLOUR) != (ours == FRAME_COLOUR):
            return False
        short = self._ours[ours] - self._theirs[theirs]
        return self._puzzle.reuse or short == 0 or (short > 0 and not self._whole)

"""Links to Jef Bucas's viewer, which spell a board in four letters a cell."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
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
_MOST_WORK = 200_000  # for a renumbering, in units of about eight tiles looked at
# The break before a line that holds nothing but a piece of a link, and perhaps a closing mark.
_BREAK_IN_LINK = r"(?m)\n(?=[&\w=]+\W?$)"
_RENUMBERED = "The link numbers the colours differently from the pieces; it was renumbered."
Numbering = dict[Colour, Colour]  # from the link's colours to the puzzle's


def is_link(listing: Listing) -> bool:
    return any(re.search(r"board_edges(=|%3D)", line.text) for line in listing.lines)


def read_link(listing: Listing) -> None:
    line = next(number for number, text in listing.lines if re.search("board_|puzzle_size", text))
    parameters = _parameters(listing, line)
    height = parameters.get("board_h") or parameters.get("puzzle_size")
    width = parameters.get("board_w") or parameters.get("puzzle_size")
    if not (height and width):
        raise InputError("a link needs board_w and board_h, or puzzle_size", line)
    rows = whole_number(height, line)
    columns = whole_number(width, line)
    listing.size = rows, columns
    letters = parameters.get("board_edges", "")
    wanted = 4 * rows * columns
    if len(letters) != wanted or not re.fullmatch("[a-z]*", letters):
        cause = f"board_edges must be {wanted} small letters, and has {len(letters)} characters"
        raise InputError(cause, line)
    colours = [ascii_lowercase.index(letter) for letter in letters]
    tiles = (tuple(colours[start : start + 4]) for start in range(0, wanted, 4))
    listing.tiles = [(line, None if tile == _EMPTY else tile) for tile in tiles]
    listing.header_line = line
    listing.sides = "trbl"


def _parameters(listing: Listing, first_line: int) -> dict[str, str]:
    """The link's `name=value` pairs. A mail program may have broken it across lines."""
    link = unquote("\n".join(text for number, text in listing.lines if number >= first_line))
    if link.count("board_edges=") > 1:
        raise InputError("the file holds several links: give one, or use --batch", first_line)
    joined = re.sub(_BREAK_IN_LINK, "", link)
    return dict(re.findall(r"(\w+)=(\w*)", joined))


def letters_of(puzzle: TilePuzzle, alphabet: str = _MOTIFS) -> dict[Colour, str]:
    """Colours keep their numbers if letters can spell those. Otherwise they are taken in order."""
    if puzzle.mates != "equal":
        raise OptionError("`link` is for equal `mates`: the viewer knows no others")
    if puzzle.unknown_sides:
        raise OptionError("`link` cannot go with a side ?: the viewer has no picture for it")
    if _EMPTY not in puzzle.tiles and set(puzzle.mate_of).issubset(range(len(alphabet))):
        return dict(enumerate(alphabet))
    inner = [colour for colour in puzzle.mate_of if colour != FRAME_COLOUR or not puzzle.frame]
    if len(inner) >= len(alphabet):
        raise OptionError(
            f"`link` is for at most {len(alphabet) - 1} colours and a frame, which is all that the "
            f"viewer can show, and this puzzle has {len(inner)}"
        )
    return {FRAME_COLOUR: "a"} | dict(zip(inner, alphabet[1:], strict=False))


def _own_numberings(puzzle: TilePuzzle, laid: list[Tile]) -> Iterator[Numbering]:
    """The numberings in which csolve may have written this link.

    A stored link may use the whole alphabet, and not only the viewer's letters.
    """
    shows_motifs = all(int(colour) < len(_MOTIFS) for tile in laid for colour in tile)
    alphabets = [_MOTIFS, ascii_lowercase] if shows_motifs else [ascii_lowercase]
    for alphabet in alphabets:
        with suppress(OptionError):
            letters = letters_of(puzzle, alphabet)
            yield {alphabet.index(letter): colour for colour, letter in letters.items()}


def format_link(puzzle: TilePuzzle, faces: Faces) -> str:
    letters = letters_of(puzzle)

    def spell(face: Tile | None) -> str:
        return "".join(letters[colour] for colour in face) if face else "aaaa"

    edges = "".join(map(spell, faces))
    return f"{_VIEWER}#board_w={puzzle.columns}&board_h={puzzle.rows}&board_edges={edges}"


def in_own_colours(puzzle: TilePuzzle, faces: Faces, line: int) -> tuple[Faces, str]:
    """A link's board in the puzzle's colours, and a note if that took another numbering."""
    laid = [face for face in faces if face]
    kinds = set(map(puzzle.kind, puzzle.tiles))

    def count_foreign(board: Faces) -> int:
        return sum(puzzle.kind(face) not in kinds for face in board if face)

    own_boards = [_renumbered(faces, numbering) for numbering in _own_numberings(puzzle, laid)]
    closest = min(own_boards, key=count_foreign, default=list(faces))
    foreign = count_foreign(closest)
    if not foreign:
        return closest, ""
    # Two numberings are enough to tell whether there is only one.
    numberings = list(islice(_Renumbering(puzzle, laid).search({}), 2))
    if numberings:
        # A full board is as good under one numbering that fits as under another.
        if len(numberings) == 1 or None not in faces:
            return _renumbered(faces, numberings[0]), _RENUMBERED
        why = "too few tiles are laid to tell how"
    elif 4 * foreign <= len(laid):  # at most a quarter
        return closest, ""  # A few wrong tiles are left for the check of the board to name.
    else:
        why = "no renumbering was found that fits"
    raise InputError(
        f"the link numbers the colours differently from the pieces, or shows other pieces: {why}",
        line,
    )


def _renumbered(faces: Faces, numbering: Numbering) -> list[Tile | None]:
    def renumber(face: Tile) -> Tile:
        return Tile(*(numbering.get(colour, colour) for colour in face))

    return [renumber(face) if face else None for face in faces]


class _Renumbering:
    """A search for the numberings under which every laid tile is one of the puzzle's.

    It backtracks, and always goes on with the tile that has the fewest colours left to number.
    """

    def __init__(self, puzzle: TilePuzzle, laid: list[Tile]) -> None:
        self._puzzle = puzzle
        self._laid = list(dict.fromkeys(laid))
        self._faces = dict.fromkeys(
            tile.turned(turns) for tile in puzzle.tiles for turns in puzzle.turns
        )
        self._uses_in_link = Counter(chain.from_iterable(laid))
        self._uses_in_puzzle = Counter(chain.from_iterable(puzzle.tiles))
        self._shows_every_tile = len(laid) == len(puzzle.tiles)
        self._work = 0

    def search(self, numbering: Numbering) -> Iterator[Numbering]:
        """The numberings that extend this one."""
        unfinished = []
        for tile in self._laid:
            unnumbered = set(tile) - numbering.keys()
            if unnumbered:
                unfinished.append((len(unnumbered), tile))
            elif tuple(numbering[colour] for colour in tile) not in self._faces:
                return
        if not unfinished:
            yield numbering
            return
        self._work += len(self._laid) // 8 + len(self._faces) // 8 + 1
        if self._work >= _MOST_WORK:
            return
        _, tile = min(unfinished)
        for face in self._faces:
            if extended := self._extended(numbering, tile, face):
                yield from self.search(extended)

    def _extended(self, numbering: Numbering, tile: Tile, face: Tile) -> Numbering | None:
        """The numbering in which this laid tile also becomes this face, if there is one."""
        extended = dict(numbering)
        for in_link, in_puzzle in zip(tile, face, strict=True):
            if extended.setdefault(in_link, in_puzzle) != in_puzzle:
                return None
            if not self._may_become(in_link, in_puzzle):
                return None
        is_one_to_one = len(set(extended.values())) == len(extended)
        return extended if is_one_to_one else None

    def _may_become(self, in_link: Colour, in_puzzle: Colour) -> bool:
        if self._puzzle.frame and (in_link == FRAME_COLOUR) != (in_puzzle == FRAME_COLOUR):
            return False
        if self._puzzle.reuse:
            return True
        unused = self._uses_in_puzzle[in_puzzle] - self._uses_in_link[in_link]
        return unused == 0 if self._shows_every_tile else unused >= 0

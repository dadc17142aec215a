"""Links to Jef Bucas's viewer, which spell a board in four letters a cell."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice, product
from string import ascii_lowercase
from urllib.parse import unquote

from csolve.base.errors import InputError, OptionError
from csolve.base.text import whole_number
from csolve.formats.tiles.syntax.listing import Listing
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.rules import FRAME_COLOUR, Faces, Tile, TilePuzzle

_VIEWER = "https://e2.bucas.name/"
_MOTIFS = ascii_lowercase[:23]  # The viewer has no picture for a later letter.
_EMPTY = Tile(0, 0, 0, 0)
_MOST_CONFLICTS = 20_000  # for a renumbering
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
    if puzzle.board:
        raise OptionError("`link` is for a rectangle of squares: the viewer knows no other `board`")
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
    numberings = list(islice(_numberings(puzzle, laid), 2))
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


def _numberings(puzzle: TilePuzzle, laid: list[Tile]) -> Iterator[Numbering]:
    """The numberings under which every laid tile is one of the puzzle's, by a SAT solver."""
    from pysat.formula import IDPool
    from pysat.solvers import Solver

    variable = IDPool().id
    possible = _possible_colours(puzzle, laid)
    becomes = {pair: variable(pair) for pair in possible}
    faces = dict.fromkeys(tile.turned(turns) for tile in puzzle.tiles for turns in puzzle.turns)
    with Solver(name="minisat22") as solver:
        for one, other in combinations(possible, 2):
            if one[0] == other[0] or one[1] == other[1]:
                solver.add_clause([-becomes[one], -becomes[other]])
        for tile in dict.fromkeys(laid):
            fitting = [
                face for face in faces if all(map(becomes.get, zip(tile, face, strict=True)))
            ]
            solver.add_clause([variable((tile, face)) for face in fitting])
            for face in fitting:
                for pair in zip(tile, face, strict=True):
                    solver.add_clause([-variable((tile, face)), becomes[pair]])
        solver.conf_budget(_MOST_CONFLICTS)
        while solver.solve_limited():
            model = set(solver.get_model())
            numbering = dict(pair for pair in possible if becomes[pair] in model)
            yield numbering
            solver.add_clause([-becomes[pair] for pair in numbering.items()])


def _possible_colours(puzzle: TilePuzzle, laid: list[Tile]) -> list[tuple[Colour, Colour]]:
    """The pairs of a colour in the link and one in the puzzle that their counts allow."""
    in_link = Counter(chain.from_iterable(laid))
    in_puzzle = Counter(chain.from_iterable(puzzle.tiles))

    def may_become(one: Colour, other: Colour) -> bool:
        if puzzle.frame and (one == FRAME_COLOUR) != (other == FRAME_COLOUR):
            return False
        unused = in_puzzle[other] - in_link[one]
        return puzzle.reuse or (unused == 0 if len(laid) == len(puzzle.tiles) else unused >= 0)

    return [pair for pair in product(in_link, in_puzzle) if may_become(*pair)]

"""Makes a puzzle of a file's tiles: settles each rule, and says what had to be assumed.

An option wins over a key in the file, and a key over what the format or the tiles imply.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from csolve.base.arguments import text_to_parse, with_keywords
from csolve.base.errors import InputError, MissingOptionError, OptionError
from csolve.base.option import names_of
from csolve.base.text import plural
from csolve.formats.format_table import Format
from csolve.formats.tiles.colours import Colours, describe_mates
from csolve.formats.tiles.sizes import board_outline, board_size
from csolve.formats.tiles.syntax import frames
from csolve.formats.tiles.syntax.frames import Size
from csolve.formats.tiles.syntax.listing import Listing
from csolve.formats.tiles.tile_formats import SIDE_ORDERS, read_listing, spelled_sides, tiles_of
from csolve.formats.tiles.writing import comment_value
from csolve.puzzles.puzzle import rules_beyond
from csolve.puzzles.tiles.board import SIDES
from csolve.puzzles.tiles.mates import Colour, Pairs, colour_of, colour_text, normalise_mates
from csolve.puzzles.tiles.options import RULES
from csolve.puzzles.tiles.outlines import SHAPE_OF, board_of, shows_triangles
from csolve.puzzles.tiles.rules import ANY_RIM, FRAME_COLOUR, LAYOUT_RULES, Pin, Tile, TilePuzzle

Mates = str | Mapping[Colour, Colour | None] | Pairs
# The formats that fix whether tiles turn within a frame. In any other, the zeros must show it.
_IS_FRAMED_BY_FORMAT = {
    "heule": True,
    "xcsp3": True,
    "default": False,
    "digits": False,
    "minizinc": False,
}
_LEAST_TILES_TO_SUGGEST_A_FRAME = 9
_GIVE_SIDES = "give `sides`, such as ltrb for left, top, right, bottom"


@with_keywords(names_of(RULES))
def parse_tiles(
    text: str,
    *,
    input_format: str | None = None,
    sides: str | None = None,
    rotate: bool | None = None,
    frame: bool | None = None,
    size: Size | None = None,
    pins: Iterable[Pin] = (),
    mates: Mates | None = None,
    rim: Colour | None = None,
    wrap: bool | None = None,
    reuse: bool | None = None,
    board: str | None = None,
    **other_rules: Any,
) -> TilePuzzle:
    """Read a tile puzzle from text. Each argument overrides what the format implies."""
    text = text_to_parse(text, "load_tiles")
    if unknown := other_rules.keys() - names_of(RULES):
        raise TypeError(f"a tile puzzle has no option {min(unknown)!r}")
    is_known_tiles = bool(sides or mates or board)
    sides_of_tile = 3 if shows_triangles(str(board or "")) else None
    listing, form = read_listing(
        text, input_format, is_known_tiles=is_known_tiles, sides=sides_of_tile
    )
    given = {"rotate": rotate, "frame": frame, "wrap": wrap, "reuse": reuse, "board": board}
    given |= other_rules
    rules = {name: value for name, value in given.items() if value is not None}
    reading = _Reading(listing, form, listing.flags | rules)
    reading.settle_rim(rim)
    reading.settle_mates(mates)
    reading.settle_size(size)
    reading.settle_frame(is_asked_for=bool(frame), input_format=input_format)
    reading.settle_sides(sides, input_format)
    return reading.puzzle(pins)


def parse_written(text: str) -> TilePuzzle:
    """What `format_tiles` wrote, which leaves nothing to assume."""
    _, form = read_listing(text, None)
    return replace(parse_tiles(text, input_format=form.name), notes=(), assumed=(), guessed=())


class _Reading:
    """Call the `settle_` methods in their order: each may use what those before it have set."""

    def __init__(self, listing: Listing, form: Format, rules: dict[str, Any]) -> None:
        for line, tile in listing.tiles:
            if tile is None:
                cause = "an empty cell belongs in a board for `start`, not in a puzzle"
                raise InputError(cause, line)
        self._listing = listing
        self._form = form
        self._rules = rules  # those that an option or a key states
        self._first_line = listing.tiles[0][0]
        self._tiles_with_lines = [(line, tile) for line, tile in listing.tiles if tile]
        self._tiles = [tile for _, tile in self._tiles_with_lines]
        self._colours = Colours(self._tiles_with_lines)
        self._has_words = any(isinstance(colour, str) for colour in self._colours.uses)
        self._are_squares = listing.sides_of_tile == len(SIDES)
        self._assumed: list[str] = []
        self._guessed = [] if "rotate" in rules else ["rotate"]

    def settle_rim(self, given: Colour | None) -> None:
        listing = self._listing
        self._rim = listing.rim
        if self._rim not in (None, ANY_RIM, *self._colours.uses):
            line = listing.rim_line
            listing.notes.append(
                f"No tile has the rim's colour on line {line}, so that is only a comment."
            )
            self._rim = None
        if given is not None:
            self._rim = colour_of(str(given))

    def settle_mates(self, given: Mates | None) -> None:
        stated = self._listing.mates if given is None else normalise_mates(given)
        self._mates = self._evident_mates() if stated is None else stated
        self._colours.require_two_halves(self._mates, is_stated=stated is not None)

    def _evident_mates(self) -> str:
        self._colours.require_no_typo(signed=self._form.name != "default")
        mates = self._colours.evident_mates()
        if mates != "equal":
            self._assumed.append(f"It was assumed that {describe_mates(mates)}.")
        elif self._has_words:
            self._assumed.append("Only equal words met: for halves, write owl/head and owl/tail.")
        self._guessed.append("mates")
        return mates

    def settle_size(self, given: Size | None) -> None:
        reuse = self._rules.get("reuse", False)
        self._framed_size: Size | None = (
            None  # of a frame that the zeros make, if it suits the board
        )
        self._near_frame_hint = ""  # says which tiles keep them from making one
        self._rim_hint = ""  # names another colour that makes one
        self._fills_outline = False  # whether they make the frame of a board that is no rectangle
        if "board" in self._rules or not self._are_squares:
            self._settle_outline(given, reuse=reuse)
            return
        framed = frames.framed_sizes(self._tiles)
        self._size = board_size(self._listing, given, framed, reuse=reuse)
        rows, columns = self._size
        fills_board = len(self._tiles) == rows * columns and not reuse
        if fills_board:
            framed = [size for size in framed if sorted(size) == sorted(self._size)]
        self._framed_size = framed[0] if framed else None
        if fills_board and self._rim is None:
            self._rim_hint = self._describe_other_frame()
            self._near_frame_hint = frames.describe_near_frame(self._tiles_with_lines, self._size)

    def _settle_outline(self, size: Size | None, *, reuse: bool) -> None:
        stated = self._rules.get("board")
        outline = board_outline(self._listing, stated, size, reuse=reuse)
        if not stated:
            self._assumed.append(f"The board was assumed to be {outline}: --board gives another.")
        self._rules["board"] = outline
        board = board_of(outline, self._listing.sides_of_tile)
        self._size = board.rows, board.columns
        zeros = sorted(tile.count(FRAME_COLOUR) for tile in self._tiles)
        self._fills_outline = zeros == sorted(map(sum, board.outer))

    def _describe_other_frame(self) -> str:
        is_large = len(self._tiles) >= _LEAST_TILES_TO_SUGGEST_A_FRAME
        if self._framed_size or not is_large or self._rules.get("wrap"):
            return ""
        colour = frames.other_frame_colour(self._tiles, self._size)
        if colour is None:
            return ""
        word = colour_text(colour)
        return f"Colour {word} would make a frame: if it is meant to, give --rim {word} --rotate."

    def settle_frame(self, *, is_asked_for: bool, input_format: str | None) -> None:
        """Tiles in a frame turn, and so do picture cards, triangles and hexagons."""
        named_format_implies_frame = input_format in ("owen", "list") and self._mates == "equal"
        is_shown = self._framed_size is not None or self._fills_outline
        is_evident = is_shown or is_asked_for or named_format_implies_frame
        self._is_framed = _IS_FRAMED_BY_FORMAT.get(self._form.name, is_evident)
        has_other_outside = self._rim is not None or self._rules.get("wrap")
        self._implied: dict[str, Any] = {
            "rotate": self._is_framed or self._mates != "equal" or not self._are_squares,
            "frame": self._is_framed and not has_other_outside,
        }
        if self._implied["frame"] and "frame" not in self._rules:
            self._assumed.insert(
                0, "Colour 0 was taken for a frame: --no-frame makes it a colour like the others."
            )
        if not self._implied["rotate"] and "rotate" not in self._rules:
            self._assumed.insert(0, "The tiles were not turned: --rotate lets them turn.")

    def settle_sides(self, given: str | None, input_format: str | None) -> None:
        if not self._are_squares:
            if given:
                raise OptionError("`sides` is for squares: other tiles are listed clockwise")
            self._sides = ""
            return
        name = self._form.name
        titled = None if name in _IS_FRAMED_BY_FORMAT else self._listing.titled_sides
        if stated := given or self._listing.sides or titled:
            self._sides = stated
            return
        has_own_order = name in (*_IS_FRAMED_BY_FORMAT, "json") or input_format is not None
        if has_own_order or self._mates != "equal":
            self._sides = SIDE_ORDERS.get(name, "trbl")
        else:
            self._sides = self._order_shown_by_frame()
        self._assumed.append(f"The sides were assumed to be {spelled_sides(self._sides)}.")
        self._guessed.append("sides")

    def _order_shown_by_frame(self) -> str:
        """The order of the sides that the zeros allow. If they leave it open, the user is asked."""
        orders = ["trbl"] if self._is_framed else []
        if self._framed_size is not None:
            orders = frames.side_orders(self._tiles, self._framed_size)
        if len(orders) == 1 or "trbl" in orders:
            return orders[0]
        if self._rim_hint:
            raise MissingOptionError(
                f"{_GIVE_SIDES}, or name the sides in a first line. {self._rim_hint}",
                self._first_line,
            )
        if self._has_words:
            raise MissingOptionError(
                "if these colours are halves that must meet, write them as owl/head and owl/tail, "
                f"or list the `mates`; if equal colours meet, {_GIVE_SIDES}, or name the sides in "
                "a first line",
                self._first_line,
            )
        if self._near_frame_hint:
            raise MissingOptionError(
                f"{self._near_frame_hint}. If there is no frame, {_GIVE_SIDES}"
            )
        raise MissingOptionError(
            f"no frame of 0 shows the order of the sides: {_GIVE_SIDES}, or name them in a first "
            "line",
            self._first_line,
        )

    def puzzle(self, pins: Iterable[Pin]) -> TilePuzzle:
        listing = self._listing
        tiles = tuple(tile for tile in tiles_of(listing, self._sides) if tile is not None)
        own_pins = self._own_pins(tiles)
        puzzle = TilePuzzle(
            *self._size,
            tiles,
            pins=(*own_pins, *pins),
            colours=listing.colours,
            title=listing.title,
            sides=self._sides.lower() or None,
            mates=self._mates,
            rim=self._rim,
            names=tuple(listing.names),
            guessed=tuple(self._guessed),
            **(self._implied | self._rules),
        )
        notes = [_summary(self._form.title, puzzle, len(own_pins)), *self._notes_on(puzzle)]
        if self._mates != "equal" or self._has_words:
            notes += self._colours.notes_on_unmatched(puzzle)
        else:  # A number that occurs once is common on the rim, so only a "no" mentions it.
            self._assumed += self._colours.notes_on_unmatched(puzzle)
        return replace(puzzle, notes=tuple(notes), assumed=tuple(self._assumed))

    def _own_pins(self, tiles: tuple[Tile, ...]) -> list[Pin]:
        pins = list(self._listing.pins)
        for index in self._listing.pinned_in_place:
            row, column = self._place_of(index)
            pins.append(Pin(row + 1, column + 1, piece=index + 1, turns=0))
        if self._form.name != "heule":
            return pins
        # Heule's hints turn inner tiles only: the frame turns the others.
        on_frame = {piece for piece, tile in enumerate(tiles, 1) if FRAME_COLOUR in tile}
        return [pin._replace(turns=None) if pin.piece in on_frame else pin for pin in pins]

    def _place_of(self, index: int) -> tuple[int, int]:
        """The cell with this number. One past the last lies off the board."""
        if "board" not in self._rules:
            return divmod(index, self._size[1])
        cells = board_of(self._rules["board"], self._listing.sides_of_tile).cells
        return cells[index] if index < len(cells) else self._size

    def _notes_on(self, puzzle: TilePuzzle) -> list[str]:
        notes = [*self._listing.notes, *self._colours.warnings(self._mates)]
        has_unused_frame = self._framed_size is not None and not (puzzle.frame and puzzle.rotate)
        is_stated = self._listing.flags or self._rim is not None
        is_large = len(puzzle.tiles) >= _LEAST_TILES_TO_SUGGEST_A_FRAME
        if has_unused_frame and is_large and not is_stated:
            notes.append(
                "The zeros would make a frame: if they are meant to, give --rotate --frame."
            )
        if self._rim_hint:
            notes.append(self._rim_hint)
        if self._near_frame_hint:
            notes.append(f"{self._near_frame_hint.capitalize()}.")
        return notes


def _summary(form: str, puzzle: TilePuzzle, pins: int) -> str:
    size = f"{puzzle.rows}x{puzzle.columns} (rows x columns)"
    said = [
        f"{SHAPE_OF[puzzle.sides_of_tile]}s on {puzzle.board_in_words}" if puzzle.board else size,
        f"sides {spelled_sides(puzzle.sides) if puzzle.sides else 'clockwise'}",
        "tiles turn" if puzzle.rotate else "tiles do not turn",
        _outside(puzzle),
    ]
    if puzzle.mates != "equal":
        said.append(describe_mates(puzzle.mates))
    if puzzle.reuse:
        said.append(f"{plural(len(puzzle.tiles), 'tile')} to reuse")
    elif spare := len(puzzle.tiles) - len(puzzle.cells):
        said.append(plural(spare, "spare tile"))
    if puzzle.unknown_sides:
        said.append(plural(len(puzzle.unknown_sides), "unknown side"))
    if pins:
        said.append(plural(pins, "pin"))
    others = rules_beyond(puzzle, *LAYOUT_RULES)
    said += [f"{rule.name}: {comment_value(puzzle, rule)}" for rule in RULES if rule.name in others]
    return f"Read as {form}: {', '.join(said)}."


def _outside(puzzle: TilePuzzle) -> str:
    if puzzle.rim == ANY_RIM:
        return "a rim of any one colour"
    if puzzle.rim is not None:
        return f"a rim of {puzzle.rim}"
    if puzzle.wrap:
        return "a torus"
    return "a frame of 0" if puzzle.frame else "no frame"

"""The formats of the classic 5x4 board: challenge, shape digits, Huarong Dao and CommonCode."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from csolve.base.errors import Fault, InputError
from csolve.base.text import Line, fields_of, plural, quoted
from csolve.formats.klotski.grid import Grid, require_no_faults
from csolve.puzzles.grid import Cells, all_cells, anchored, is_connected, shifted
from csolve.puzzles.klotski.rules import KlotskiPuzzle

ROWS, COLUMNS = 5, 4
GAP_LETTERS = "AB"  # in a challenge file
CAO_CAO = "曹"  # the 2x2 piece of Huarong Dao

_SINGLE = frozenset(all_cells(1, 1))
_UPRIGHT = frozenset(all_cells(2, 1))
_LYING = frozenset(all_cells(1, 2))
_SQUARE = frozenset(all_cells(2, 2))
_BOTTOM_CENTRE = shifted(_SQUARE, 3, 1)
_MOST_SHAPES_MISTYPED = 4  # With more faults than this, it is hardly a challenge file.
_SPARE_LETTERS = "CDEFGHIJKMNOPQRSTUVW"  # A and B would read as gaps, and L is the 2x2.


class _Kind(NamedTuple):
    description: str
    shapes: tuple[Cells, ...]


_ONE_CELL = _Kind("one cell", (_SINGLE,))
_DOMINO = _Kind("a domino", (_UPRIGHT, _LYING))
_LARGE = _Kind("a 2x2 square", (_SQUARE,))
_KIND_OF_LETTER = {
    **dict.fromkeys("ABCDEF", _ONE_CELL),
    **dict.fromkeys("GHIJK", _DOMINO),
    "L": _LARGE,
}
_SHAPE_OF_DIGIT = {"1": _SINGLE, "2": _UPRIGHT, "3": _LYING, "4": _SQUARE}
_SOLDIERS = "卒兵"
_SOLDIER_NAMES = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥"
# The first digit is the corner of the 2x2, which cannot be in the last column or the last row.
_COMMON_CODE = r"[0-24-689ACDEacde][0-9A-Fa-f]{0,8}"
_SHAPE_OF_BITS = {0b00: None, 0b01: _LYING, 0b10: _UPRIGHT, 0b11: _SINGLE}


def _classic(pieces: dict[str, Cells], largest: str, note: str) -> KlotskiPuzzle:
    return KlotskiPuzzle(ROWS, COLUMNS, pieces, {largest: _BOTTOM_CENTRE}, notes=(note,))


def _size_faults(grid: Grid, format_name: str) -> list[Fault]:
    faults = grid.width_faults(COLUMNS)
    if len(grid.lines) != ROWS:
        first_extra_or_last = grid.lines[min(ROWS, len(grid.lines) - 1)]
        cause = f"the grid has {plural(len(grid.lines), 'line')}, and {format_name} has {ROWS}"
        faults.append(Fault(first_extra_or_last.number, cause))
    return faults


def read_challenge(lines: list[Line]) -> KlotskiPuzzle:
    grid = Grid(lines)
    faults = _size_faults(grid, "a challenge file")
    faults += _letter_faults(grid)
    shape_faults = list(_shape_faults(_in_capitals(grid)))
    if len(shape_faults) > _MOST_SHAPES_MISTYPED:
        advice = "if the board is in letters of your own, write each empty cell as '.'"
        faults.insert(0, Fault(grid.lines[0].number, advice))
    faults += shape_faults
    require_no_faults(faults)
    pieces = {name: cells for name, cells in grid.marks.items() if name not in GAP_LETTERS}
    note = "Read as a challenge file: A and B are the empty cells; L must reach the bottom centre."
    return _classic(pieces, "L", note)


def _in_capitals(grid: Grid) -> Grid:
    """A lower-case letter is one fault, and should not break its piece as well."""
    capitals = str.maketrans("abcdefghijkl", "ABCDEFGHIJKL")
    return Grid([Line(number, text.translate(capitals)) for number, text in grid.lines])


def _distinct_matches(pattern: str, text: str) -> str:
    return "".join(dict.fromkeys(re.findall(pattern, text)))


def _letter_faults(grid: Grid) -> Iterator[Fault]:
    for number, text in grid.lines:
        if lower := _distinct_matches("[a-l]", text):
            yield Fault(number, f"lower case {quoted(lower)}: a challenge file uses capitals")
        if "." in text:
            yield Fault(
                number,
                "'.' in a challenge file, whose empty cells are A and B; for a general board, "
                'add a goal or give `input_format="general"`',
            )
        if foreign := _distinct_matches("[^A-La-l.]", text):
            yield Fault(number, f"foreign character {quoted(foreign)}: the letters are A to L")


def _shape_faults(grid: Grid) -> Iterator[Fault]:
    for letter, kind in _KIND_OF_LETTER.items():
        name = f"the empty cell {letter}" if letter in GAP_LETTERS else f"piece {letter}"
        cells = grid.marks.get(letter)
        if cells is None:
            first, last = grid.lines[0].number, grid.lines[-1].number
            yield Fault(None, f"{name} is missing from lines {first} to {last}")
        elif anchored(cells) not in kind.shapes:
            state = "has the wrong shape" if is_connected(cells) else "is in parts"
            cause = f"{name} {state}: it must be {kind.description}"
            yield Fault(grid.lines_with(letter)[0], cause)


def is_challenge_with_dot(rows: list[str]) -> bool:
    """Whether a grid with dots and no goal is more likely a challenge file with a typing error."""
    cells = "".join(rows)
    if len(rows) != ROWS or not set(cells) <= {".", *_KIND_OF_LETTER}:
        return False
    gap_counts = [cells.count(letter) for letter in GAP_LETTERS]
    if cells.count("L") < 3 or max(gap_counts) > 1:
        return False
    has_dots_for_both_gaps = cells.count(".") == 2 and not any(gap_counts)
    return not has_dots_for_both_gaps


def read_digits(lines: list[Line]) -> KlotskiPuzzle:
    """Each digit gives the shape of the piece that covers its cell."""
    grid = Grid(_unfolded(lines))
    faults = _size_faults(grid, "a file of shape digits")
    names = iter(_SPARE_LETTERS)
    pieces: dict[str, Cells] = {}
    for digit, cells in sorted(grid.marks.items()):
        if digit in ".0":
            continue
        if digit not in _SHAPE_OF_DIGIT or (digit == "4" and len(cells) > len(_SQUARE)):
            cause = f"{quoted(digit)} does not belong: use 1, 2, 3, '.' and one square of 4"
            faults.append(Fault(grid.lines_with(digit)[-1], cause))
        elif not faults:  # Otherwise a broken piece may only be a result of that fault.
            for piece in _cut_into_pieces(grid, digit, faults):
                name = "L" if digit == "4" else next(names)
                pieces[name] = piece
    if "4" not in grid.marks:
        faults.append(Fault(lines[0].number, "there is no 2x2 piece of 4s to bring to the goal"))
    require_no_faults(faults)
    note = "Read as shape digits: the pieces are lettered as shown; L must reach the bottom centre."
    return _classic(pieces, "L", note)


def _unfolded(lines: list[Line]) -> list[Line]:
    """All five rows may stand on one line, with separators between them."""
    if len(lines) != 1:
        return lines
    number, text = lines[0]
    words = fields_of(text)
    return [Line(number, word) for word in words] if len(words) == ROWS else lines


def _cut_into_pieces(grid: Grid, digit: str, faults: list[Fault]) -> Iterator[Cells]:
    """The pieces of this digit in reading order. The first broken one is added to `faults`."""
    cells = grid.marks[digit]
    while cells:
        row, column = min(cells)
        piece = shifted(_SHAPE_OF_DIGIT[digit], row, column)
        if not piece <= cells:
            cause = f"the {digit} in column {column + 1} is not part of a whole piece"
            faults.append(Fault(grid.lines[row].number, cause))
            return
        yield piece
        cells -= piece


def read_huarong(lines: list[Line]) -> KlotskiPuzzle:
    """Each soldier gets a name of its own, since two side by side are not a domino."""
    grid = Grid(lines)
    faults = _size_faults(grid, "Huarong Dao")
    pieces = {name: cells for name, cells in grid.marks.items() if name not in f".{_SOLDIERS}"}
    for name, cells in pieces.items():
        wanted, shapes = _LARGE if name == CAO_CAO else _DOMINO
        if anchored(cells) not in shapes:
            cause = f"piece {quoted(name)} must be {wanted}, with that character in each cell"
            faults.append(Fault(grid.lines_with(name)[0], cause))
    if CAO_CAO not in pieces:
        faults.append(Fault(lines[0].number, "there is no 曹 to bring to the goal"))
    require_no_faults(faults)
    soldiers = sorted(cell for mark in _SOLDIERS for cell in grid.marks.get(mark, ()))
    names = [name for name in _SOLDIER_NAMES if name not in pieces]
    for name, cell in zip(names, soldiers, strict=False):
        pieces[name] = frozenset([cell])
    note = "Read as Huarong Dao: the soldiers are named as shown; 曹 must reach the bottom centre."
    return _classic(pieces, CAO_CAO, note)


def is_common_code(text: str) -> bool:
    return bool(re.fullmatch(_COMMON_CODE, text.strip(',;" ')))


def read_common_code(lines: list[Line]) -> KlotskiPuzzle:
    """The first hex digit places the 2x2. Then two bits tell what starts in each uncovered cell."""
    number, text = lines[0]
    code = text.strip(',;" ')
    if len(lines) > 1 or not is_common_code(code):
        raise InputError("a CommonCode is one word of up to nine hex digits", number)
    top, left = divmod(int(code[0], 16), COLUMNS)
    pieces = {"L": shifted(_SQUARE, top, left)}
    free = set(all_cells(ROWS, COLUMNS)) - pieces["L"]
    names = iter(_SPARE_LETTERS)
    for shape in _coded_shapes(code[1:]):
        first_free = min(free, default=(-1, -1))  # On a full board, nothing more fits.
        if shape is None:
            free.discard(first_free)
            continue
        cells = shifted(shape, *first_free)
        if not cells <= free:
            raise InputError(_why_code_does_not_fit(code), number)
        free -= cells
        pieces[next(names)] = cells
    note = "Read as a CommonCode: the pieces are lettered as shown; L must reach the bottom centre."
    return _classic(pieces, "L", note)


def _coded_shapes(digits: str) -> Iterator[Cells | None]:
    """Each hex digit holds two shapes. None is an empty cell."""
    for digit in digits:
        high_bits, low_bits = divmod(int(digit, 16), 4)
        yield _SHAPE_OF_BITS[high_bits]
        yield _SHAPE_OF_BITS[low_bits]


def _why_code_does_not_fit(code: str) -> str:
    """Nine decimal digits may have been meant as an eight puzzle."""
    cause = "this CommonCode's pieces do not fit the board"
    if len(code) == 9 and code.isdigit():
        cause += ", and an eight puzzle has each of 0 to 8 once"
    return cause

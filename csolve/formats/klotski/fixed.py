"""The formats of the classic 5x4 board: challenge, shape digits, Huarong Dao and CommonCode."""

import re
from collections.abc import Iterator

from csolve.base.errors import Fault, InputError
from csolve.base.text import Line, fields_of, plural, quoted
from csolve.formats.klotski.grid import Grid, in_line_order
from csolve.puzzles.grid import Cells, all_cells, anchored, is_connected, shifted
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_ROWS, _COLUMNS = 5, 4
_SINGLE, _UPRIGHT, _LYING, _SQUARE = (
    frozenset(all_cells(*size)) for size in ((1, 1), (2, 1), (1, 2), (2, 2))
)
_GOAL = shifted(_SQUARE, 3, 1)
_SHAPES = {
    **dict.fromkeys("ABCDEF", ("one cell", (_SINGLE,))),
    **dict.fromkeys("GHIJK", ("a domino", (_UPRIGHT, _LYING))),
    "L": ("a 2x2 square", (_SQUARE,)),
}
_NAMES = "CDEFGHIJKMNOPQRSTUVW"
_SOLDIERS = "卒兵"
_DIGITS = {"1": _SINGLE, "2": _UPRIGHT, "3": _LYING, "4": _SQUARE}


def _size_faults(grid: Grid, name: str) -> list[Fault]:
    faults = grid.width_faults(_COLUMNS)
    if len(grid.lines) != _ROWS:
        where = grid.lines[min(_ROWS, len(grid.lines) - 1)].number
        count = plural(len(grid.lines), "line")
        faults.append(Fault(where, f"the grid has {count}, and {name} has {_ROWS}"))
    return faults


def read_challenge(lines: list[Line]) -> KlotskiPuzzle:
    grid = Grid(lines)
    faults = [*_size_faults(grid, "a challenge file"), *_letter_faults(grid)]
    # A lower-case letter is one fault, not a broken piece as well.
    upper = Grid([Line(n, re.sub("[a-l]", lambda m: m[0].upper(), text)) for n, text in grid.lines])
    faults += _shape_faults(upper)
    if faults:
        raise InputError(in_line_order(faults))
    pieces = {name: cells for name, cells in grid.marks.items() if name not in "AB"}
    note = "Read as a challenge file: A and B are the empty cells; L must reach the bottom centre."
    return KlotskiPuzzle(_ROWS, _COLUMNS, pieces, {"L": _GOAL}, notes=(note,))


def _letter_faults(grid: Grid) -> Iterator[Fault]:
    for number, text in grid.lines:
        if lower := "".join(dict.fromkeys(re.findall("[a-l]", text))):
            yield Fault(number, f"lower case {quoted(lower)}: a challenge file uses capitals")
        if "." in text:
            yield Fault(
                number,
                "'.' in a challenge file, whose empty cells are A and B; for a general board, "
                'add a goal or give `input_format="general"`',
            )
        if foreign := "".join(dict.fromkeys(re.findall("[^A-La-l.]", text))):
            yield Fault(number, f"foreign character {quoted(foreign)}: the letters are A to L")


def _shape_faults(grid: Grid) -> Iterator[Fault]:
    for letter, (wanted, shapes) in _SHAPES.items():
        name = f"the empty cell {letter}" if letter in "AB" else f"piece {letter}"
        if letter not in grid.marks:
            first, last = grid.lines[0].number, grid.lines[-1].number
            yield Fault(None, f"{name} is missing from lines {first} to {last}")
        elif anchored(cells := grid.marks[letter]) not in shapes:
            state = "has the wrong shape" if is_connected(cells) else "is in parts"
            yield Fault(grid.lines_with(letter)[0], f"{name} {state}: it must be {wanted}")


def is_challenge_with_dot(rows: list[str]) -> bool:
    """Whether a grid with dots and no goal is more likely a challenge file with a slip in it."""
    cells = "".join(rows)
    return (
        len(rows) == _ROWS
        and set(cells) <= {".", *_SHAPES}
        and cells.count("L") >= 3
        and cells.count("A") <= 1
        and cells.count("B") <= 1
        and (cells.count(".") != 2 or "A" in cells or "B" in cells)
    )


def read_digits(lines: list[Line]) -> KlotskiPuzzle:
    if len(lines) == 1 and len(words := fields_of(lines[0].text)) == _ROWS:
        lines = [Line(lines[0].number, word) for word in words]
    grid = Grid(lines)
    faults = _size_faults(grid, "a file of shape digits")
    names = iter(_NAMES)
    found: dict[str, Cells] = {}
    for digit, cells in sorted(grid.marks.items()):
        if digit in ".0":
            continue
        if digit not in _DIGITS or (digit == "4" and len(cells) > len(_SQUARE)):
            cause = f"{quoted(digit)} does not belong: use 1, 2, 3, '.' and one square of 4"
            faults.append(Fault(grid.lines_with(digit)[-1], cause))
            continue
        while cells and not faults:
            row, column = min(cells)
            if not (piece := shifted(_DIGITS[digit], row, column)) <= cells:
                cause = f"the {digit} in column {column + 1} is not part of a whole piece"
                faults.append(Fault(grid.lines[row].number, cause))
            found["L" if digit == "4" else next(names)] = piece
            cells -= piece
    if "4" not in grid.marks:
        faults.append(Fault(lines[0].number, "there is no 2x2 piece of 4s to bring to the goal"))
    if faults:
        raise InputError(in_line_order(faults))
    note = "Read as shape digits: the pieces are lettered as shown; L must reach the bottom centre."
    return KlotskiPuzzle(_ROWS, _COLUMNS, found, {"L": _GOAL}, notes=(note,))


def read_huarong(lines: list[Line]) -> KlotskiPuzzle:
    """Each soldier gets a name of its own, since two side by side are not a domino."""
    grid = Grid(lines)
    faults = _size_faults(grid, "Huarong Dao")
    pieces = {name: cells for name, cells in grid.marks.items() if name not in f".{_SOLDIERS}"}
    for name, cells in pieces.items():
        wanted, shapes = _SHAPES["L" if name == "曹" else "G"]
        if anchored(cells) not in shapes:
            cause = f"piece {quoted(name)} must be {wanted}, with that character in each cell"
            faults.append(Fault(grid.lines_with(name)[0], cause))
    if "曹" not in pieces:
        faults.append(Fault(lines[0].number, "there is no 曹 to bring to the goal"))
    if faults:
        raise InputError(in_line_order(faults))
    soldiers = sorted(cell for mark in _SOLDIERS for cell in grid.marks.get(mark, ()))
    names = [name for name in "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥" if name not in pieces]
    pieces |= {name: frozenset([cell]) for name, cell in zip(names, soldiers, strict=False)}
    note = "Read as Huarong Dao: the soldiers are named as shown; 曹 must reach the bottom centre."
    return KlotskiPuzzle(_ROWS, _COLUMNS, pieces, {"曹": _GOAL}, notes=(note,))


def is_common_code(text: str) -> bool:
    return bool(re.fullmatch(r"[0-24-689ACDEacde][0-9A-Fa-f]{0,8}", text.strip(',;" ')))


def read_common_code(lines: list[Line]) -> KlotskiPuzzle:
    """The first hex digit places the 2x2. Then two bits tell what starts in each uncovered cell."""
    number, code = lines[0].number, lines[0].text.strip(',;" ')
    if len(lines) > 1 or not is_common_code(code):
        raise InputError("a CommonCode is one word of up to nine hex digits", number)
    pieces = {"L": shifted(_SQUARE, *divmod(int(code[0], 16), _COLUMNS))}
    free, names = set(all_cells(_ROWS, _COLUMNS)) - pieces["L"], iter(_NAMES)
    bits = int(code[1:].ljust(8, "0"), 16)
    for shape in (bits >> shift & 3 for shift in range(30, -1, -2)):
        cells = shifted((_SINGLE, _LYING, _UPRIGHT, _SINGLE)[shape], *min(free, default=(-1, -1)))
        if shape and not cells <= free:
            cause = "this CommonCode's pieces do not fit the board"
            if re.fullmatch("[0-9]{9}", code):
                cause += ", and an eight puzzle has each of 0 to 8 once"
            raise InputError(cause, number)
        free -= cells
        pieces |= {next(names): cells} if shape else {}
    note = "Read as a CommonCode: the pieces are lettered as shown; L must reach the bottom centre."
    return KlotskiPuzzle(_ROWS, _COLUMNS, pieces, {"L": _GOAL}, notes=(note,))

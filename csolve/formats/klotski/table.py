"""Sliding-block files: tells the formats apart, and writes the general board."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain

from csolve.base import limits
from csolve.base.arguments import require_among
from csolve.base.errors import InputError, OptionError, UnrecognisedError
from csolve.base.text import lines_of
from csolve.formats import layout
from csolve.formats.klotski import arrows, fixed, numbers
from csolve.formats.klotski.general import read_general
from csolve.formats.klotski.grid import Grid
from csolve.formats.klotski.jimslide import is_jimslide, read_jimslide
from csolve.formats.klotski.keys import key_lines
from csolve.formats.klotski.rush_hour import is_rush_grid, read_rush_hour, rush_board
from csolve.formats.klotski.sections import Sections
from csolve.formats.table import Format, choose
from csolve.puzzles.grid import Cells, corner, extent, is_connected
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_ROWS_SAMPLED = 60
_MOST_OF = 0.7  # A file with a few slips in it is still recognised, so that they can be named.
_LAYOUT_STEPS = (
    layout.without_bars,
    layout.without_row_numbers,
    layout.with_whole_numbers,
    layout.with_square_brackets,
    layout.without_size_line,
)
_MAYBE_ARROWS = (
    "Each mark names one piece here: if ^v and <> are dominoes, give --input-format arrows."
)


def parse_klotski(
    text: str, *, input_format: str | None = None, goal: str | None = None
) -> KlotskiPuzzle:
    """Read a sliding-block puzzle from text, in the format that its content shows.

    `goal` is gap-last or gap-first, for a number puzzle that shows no goal.
    """
    require_among(numbers.GOALS, goal=goal)
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    read = partial(_parse, input_format=input_format, goal=goal)
    steps = () if is_jimslide(lines_of(text)) else _LAYOUT_STEPS  # Its brackets are its own.
    return layout.read_any_layout(text, read, steps)


def _parse(source: layout.Layout, input_format: str | None, goal: str | None) -> KlotskiPuzzle:
    file = Sections(source.text)
    file.goal = goal
    if not file.blocks and not is_jimslide(file.uncommented):
        raise UnrecognisedError("the file holds no grid")
    chosen, keys = choose(FORMATS, file, input_format), file.keys
    if chosen.name not in ("jimslide", "numbers"):
        file.require_known_keys()
    if chosen.name != "general" and (
        extra := file.settings - {"goal" if chosen.name in ("numbers", "arrows") else ""}
    ):
        key = min(extra)
        raise InputError(f"'{key}:' is for a general board only", keys[key].number)
    puzzle: KlotskiPuzzle = chosen.read(file)
    if goal is not None and puzzle.goal_order is None:
        raise OptionError("`goal` is for a number puzzle that shows no goal")
    source.require_size(puzzle.rows, puzzle.columns)
    notes = [*puzzle.notes, *file.notes, *source.notes]
    if chosen.name == "general" and input_format is None and arrows.looks_like_arrows(file):
        notes.append(_MAYBE_ARROWS)
    if sum(map(len, puzzle.pieces.values())) == len(puzzle.floor):
        notes.append("The board has no empty cell, so nothing can move: write a gap as '.'.")
    if "metric" in keys:
        try:
            puzzle = replace(puzzle, metric=keys["metric"].text.lower())
        except InputError as error:
            raise InputError(str(error).replace("`", ""), keys["metric"].number) from None
        notes.append(f"The file's metric is {puzzle.metric}.")
    return replace(puzzle, title=keys["name"].text if "name" in keys else "", notes=tuple(notes))


def _mostly(file: Sections, marks: str) -> bool:
    return len(re.findall(marks, file.cells)) >= _MOST_OF * len(file.cells)


def _is_rush_hour(file: Sections) -> bool:
    lines = all(rush_board(line.text) for line in file.lines)
    return not file.settings and (lines or (file.is_plain and is_rush_grid(file.lines)))


def _is_huarong(file: Sections) -> bool:
    shaped = len(file.rows) == 5 and Counter(map(len, file.rows))[4] > 2
    return file.is_plain and shaped and "曹" in file.cells


def _is_digits(file: Sections) -> bool:
    size = len(file.cells.replace(" ", ""))
    marks = "01234. " if size == 20 else "1234. " if 16 <= size <= 24 else ""
    return file.is_plain and set(file.cells) <= set(marks)


def _is_challenge(file: Sections) -> bool:
    if "." in file.cells:
        return file.is_plain and fixed.is_challenge_with_dot(file.rows)
    sized = 3 <= len(file.rows) <= 7 and 12 <= len(file.cells) <= 30
    named = len(set(file.cells.upper()) & set("AB")) if file.gap else 2
    return file.is_plain and sized and named > 0 and _mostly(file, "[A-La-l]")


def _is_general(file: Sections) -> bool:
    """With no key to show it, the rows must form a grid of pieces, and a lone grid needs a gap."""
    if file.settings:
        return True
    if _is_sized_three_puzzle(file):
        return False
    widths = Counter(len(row) for row in file.rows if " " not in row)
    if not widths or 2 * widths.most_common(1)[0][1] <= len(file.rows):
        return False
    start = Grid(file.dotted()[0][:_ROWS_SAMPLED])
    whole = [is_connected(cells) for mark, cells in start.marks.items() if mark not in ".#-"]
    if whole.count(False) > max(1, len(whole) // 4):
        return False
    has_own_keys = any(not value.text.startswith("!") for value in file.keys.values())
    could_be_life = set(file.cells) <= set(".O*") and not has_own_keys
    lone_word = len(file.rows) == 1 and not re.fullmatch(r"[\w#]*\.[\w#.]*", file.cells)
    return not file.is_plain or not (could_be_life or lone_word or not file.gap)


def _is_sized_three_puzzle(file: Sections) -> bool:
    """The size line `2 2` is as wide as its grid, and so would pass for a row."""
    is_size = file.rows[0] == "22" and file.lines[0].text != "22"
    return is_size and len(file.rows) == 3 and bool(numbers.number_grids(file.lines[1:]))


def format_klotski(puzzle: KlotskiPuzzle) -> str:
    """The puzzle as a general board, or as a number puzzle if its names need that."""
    puzzle = _as_a_file_can_say_it(puzzle)
    grids = numbers.number_lines(puzzle) or [
        *_grid(puzzle, {"#": puzzle.walls, "-": puzzle.gates, **puzzle.pieces}),
        *("", "goal:"),
        *_grid(puzzle, dict(puzzle.goal)),
    ]
    text = "\n".join([*key_lines(puzzle), *grids, ""])
    could_be_arrows = "1" in puzzle.pieces and arrows.looks_like_arrows(Sections(text))
    return f"axis: no\n{text}" if could_be_arrows else text  # Any key shows a general board.


def parse_written(text: str) -> KlotskiPuzzle:
    """What `format_klotski` wrote in any release, where a mark always names a piece."""
    input_format = "general" if arrows.looks_like_arrows(Sections(text)) else None
    return replace(parse_klotski(text, input_format=input_format), notes=())


def _as_a_file_can_say_it(puzzle: KlotskiPuzzle) -> KlotskiPuzzle:
    """The same rules, without the spellings that the reader refuses as likely slips.

    A gate that no piece may cover is a wall, and a lock says what `axis` would leave in doubt.
    """
    if puzzle.gates and not puzzle.gate_pieces:
        walls, empty = puzzle.walls | puzzle.gates, puzzle.empty - puzzle.gates
        puzzle = replace(puzzle, walls=walls, gates=frozenset(), empty=empty)
    if puzzle.axis:
        doubtful = {name for name in puzzle.pieces if _has_doubtful_axis(puzzle, name)}
        along_rows = {name for name in doubtful if puzzle.slots[name].directions == "LR"}
        horizontal = puzzle.horizontal | along_rows
        vertical = puzzle.vertical | (doubtful - along_rows)
        puzzle = replace(puzzle, horizontal=horizontal, vertical=vertical)
    return puzzle


def _has_doubtful_axis(puzzle: KlotskiPuzzle, name: str) -> bool:
    """Whether only `axis` locks this piece, though it is square or its goal is in another lane."""
    if name in puzzle.horizontal | puzzle.vertical:
        return False
    cells = puzzle.pieces[name]
    height, width = extent(cells)
    lane = 0 if width > height else 1
    return height == width or corner(puzzle.goal.get(name, cells))[lane] != corner(cells)[lane]


def _grid(puzzle: KlotskiPuzzle, marks: dict[str, Cells]) -> list[str]:
    shown = {cell: mark for mark, cells in marks.items() for cell in cells}
    return [
        "".join(shown.get((row, column), ".") for column in range(puzzle.columns))
        for row in range(puzzle.rows)
    ]


FORMATS = (
    Format(
        "jimslide",
        "a JimSlide file",
        lambda file: is_jimslide(file.uncommented),
        lambda file: read_jimslide(file.uncommented),
    ),
    Format(
        "numbers",
        "a number puzzle",
        lambda file: numbers.number_grids(file.uncommented),
        lambda file: numbers.read_numbers(file.uncommented, file.goal),
    ),
    Format(
        "common-code",
        "a CommonCode",
        lambda file: len(file.lines) == 1 and fixed.is_common_code(file.cells),
        lambda file: fixed.read_common_code(file.lines),
    ),
    Format("rush-hour", "Rush Hour", _is_rush_hour, lambda file: read_rush_hour(file.lines)),
    Format(
        "huarong",
        "Huarong Dao",
        _is_huarong,
        lambda file: fixed.read_huarong([*chain(*file.dotted())]),
    ),
    Format("arrows", "Huarong Dao in arrows", arrows.is_arrows, arrows.read_arrows),
    Format("digits", "shape digits", _is_digits, lambda file: fixed.read_digits(file.lines)),
    Format(
        "challenge",
        "a challenge file",
        _is_challenge,
        lambda file: fixed.read_challenge(file.lines),
    ),
    Format(
        "general",
        "a general board",
        _is_general,
        lambda file: read_general(file.keys, file.dotted(), file.lists),
        format_klotski,
    ),
)

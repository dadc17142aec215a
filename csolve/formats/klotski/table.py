"""Sliding-block files: tells the four formats apart, and writes the general board."""

import re
from dataclasses import replace

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, lines_of, printable, quoted
from csolve.formats.klotski import fixed
from csolve.formats.klotski.general import KEYS, read_general
from csolve.formats.klotski.grid import grid_row
from csolve.formats.table import Format, choose
from csolve.puzzles.grid import Cells
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_KEY = re.compile(r"([A-Za-z][A-Za-z _]*?)\s*:\s*(.*?)[\s,;]*")


def parse_klotski(text: str, *, input_format: str | None = None) -> KlotskiPuzzle:
    """Read a sliding-block puzzle from text, in the format that its content shows."""
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    keys, blocks, notes = _sections(lines_of(text))
    if not blocks:
        raise InputError("the file holds no grid")
    chosen = choose(FORMATS, file := _File(keys, blocks), input_format)
    if chosen.name != "general" and file.settings:
        key = min(file.settings)
        raise InputError(f"'{key}:' is for a general board only", keys[key].number)
    puzzle: KlotskiPuzzle = chosen.read(file)
    if "metric" in keys:
        try:
            puzzle = replace(puzzle, metric=keys["metric"].text.lower())
        except InputError as error:
            raise InputError(str(error), keys["metric"].number) from None
    title = keys["name"].text if "name" in keys else ""
    return replace(puzzle, title=title, notes=(*notes, *puzzle.notes))


def _sections(lines: list[Line]) -> tuple[dict[str, Line], list[list[Line]], list[str]]:
    """The `key: value` lines, the blocks of grid rows, and what was assumed."""
    keys: dict[str, Line] = {}
    blocks: list[list[Line]] = [[]]
    notes = []
    for index, line in enumerate(lines):
        if re.match(r";(?![\s;]*$)|//|#\s+\w\w", line.text):
            continue
        match = _KEY.fullmatch(line.text.replace('"', ""))
        if match and (name := match[1].lower()) in KEYS:
            if name in keys:
                raise InputError(f"'{name}:' is given twice", line.number)
            keys[name] = Line(line.number, match[2].lstrip(",;\t"))
            if name == "goal" and keys[name].text:
                raise InputError("the goal is a grid on the lines below 'goal:'", line.number)
        elif not line.text.strip(',;" \t'):
            blocks.append([])
        elif not any(blocks) and not match and _is_title(line, lines[index + 1 :]):
            keys.setdefault("name", Line(line.number, line.text.strip(',;" \t')))
            notes.append(f"Line {line.number} was read as a title.")
        elif match and len(match[1]) > 1:
            known = ", ".join(KEYS)
            raise InputError(f"unknown key {quoted(match[1])}: the keys are {known}", line.number)
        else:
            blocks[-1].append(line)
    return keys, [block for block in blocks if block], notes


def _is_title(line: Line, below: list[Line]) -> bool:
    """Words above the grid. A row with a typing error must not pass for one."""
    following = next((row.text for row in below if row.text and ":" not in row.text), "")
    return bool(
        following
        and not fixed.is_rush_line(line.text)
        and re.search(r"[^\W\d]{3}", line.text)
        and re.search(r"\w\W+\w|^[A-Z][a-z]{3,}\W*$", line.text)
        and (" " in line.text or line.text.rstrip(",;").isalpha())
        and any(letter.islower() for letter in line.text)
        and (len(grid_row(line.text)) != len(grid_row(following)) or " " in line.text)
    )


class _File:
    def __init__(self, keys: dict[str, Line], blocks: list[list[Line]]) -> None:
        self.keys, self.blocks = keys, blocks
        self.settings = keys.keys() - {"name", "metric"}
        self.lines = [line for block in blocks for line in block]
        self.rows = [grid_row(line.text) for line in self.lines]
        self.cells = "".join(self.rows)
        paired = len(blocks) == 2 and (len(blocks[0]) == len(blocks[1]) or "." in self.cells)
        self.is_plain = not (self.settings or paired)  # a start grid and nothing else


def _is_rush_line(file: _File) -> bool:
    return not file.settings and all(fixed.is_rush_line(line.text) for line in file.lines)


def _is_digits(file: _File) -> bool:
    marks = set(file.cells)
    return file.is_plain and (
        marks <= set("1234. ") or (marks <= set("01234") and len(file.cells) == 20)
    )


def _is_challenge(file: _File) -> bool:
    return file.is_plain and ("." not in file.cells or fixed.is_challenge_with_dot(file.rows))


def _is_general(file: _File) -> bool:
    if file.is_plain and set(file.cells) <= set(".O*"):
        raise InputError(
            "a grid of only O and dots may be a Life pattern: use 'csolve life', or add a goal or "
            '`input_format="general"`',
            file.lines[0].number,
        )
    return True


def format_klotski(puzzle: KlotskiPuzzle) -> str:
    """The puzzle as a general board."""
    covered = sorted(puzzle.gates & frozenset().union(*puzzle.pieces.values()))
    keys = {
        "name": printable(puzzle.title),
        "gate": puzzle.gate_piece,
        "covered gates": " ".join(f"{row + 1},{column + 1}" for row, column in covered),
        "axis": "yes" if puzzle.axis else "",
        "metric": "" if puzzle.metric == "step" else puzzle.metric,
    }
    lines = [f"{key}: {value}" for key, value in keys.items() if value]
    lines += _grid(puzzle, {"#": puzzle.walls, "-": puzzle.gates, **puzzle.pieces})
    return "\n".join([*lines, "", "goal:", *_grid(puzzle, dict(puzzle.goal)), ""])


def _grid(puzzle: KlotskiPuzzle, marks: dict[str, Cells]) -> list[str]:
    shown = {cell: mark for mark, cells in marks.items() for cell in cells}
    return [
        "".join(shown.get((row, column), ".") for column in range(puzzle.columns))
        for row in range(puzzle.rows)
    ]


FORMATS = (
    Format(
        "rush-hour",
        "a Rush Hour line",
        _is_rush_line,
        lambda file: fixed.read_rush_line(file.lines),
    ),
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
        lambda file: read_general(file.keys, file.blocks),
        format_klotski,
    ),
)

"""Sliding-block files: tells the four formats apart, and writes the general board."""

from __future__ import annotations

import re
from dataclasses import replace

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, lines_of, printable, quoted
from csolve.formats.klotski import fixed
from csolve.formats.klotski.general import KEYS, read_general
from csolve.formats.klotski.grid import grid_row
from csolve.puzzles.grid import Cells
from csolve.puzzles.klotski.rules import KlotskiPuzzle

FORMATS = ("challenge", "general", "digits", "rush-hour")
_KEY = re.compile(r"([A-Za-z][A-Za-z _]*?)\s*:\s*(.*?)[\s,;]*")


def parse_klotski(text: str, *, input_format: str | None = None) -> KlotskiPuzzle:
    """Read a sliding-block puzzle from text, in the format that its content shows."""
    if input_format not in (None, *FORMATS):
        raise InputError(f"unknown --input-format: choose from {', '.join(FORMATS)}")
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    keys, blocks, notes = _sections(lines_of(text))
    rows = [line for block in blocks for line in block]
    if not rows:
        raise InputError("the file holds no grid")
    chosen = input_format or _detect(keys, blocks)
    if chosen == "general":
        puzzle = read_general(keys, blocks)
    elif extra := sorted(keys.keys() - {"name", "metric"}):
        raise InputError(f"'{extra[0]}:' is for a general board only", keys[extra[0]].number)
    else:
        puzzle = fixed.READERS[chosen](rows)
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


def _detect(keys: dict[str, Line], blocks: list[list[Line]]) -> str:
    lines = [line for block in blocks for line in block]
    if keys.keys() - {"name", "metric"}:
        return "general"
    if all(fixed.is_rush_line(line.text) for line in lines):
        return "rush-hour"
    rows = [grid_row(line.text) for line in lines]
    cells = "".join(rows)
    if len(blocks) == 2 and (len(blocks[0]) == len(blocks[1]) or "." in cells):
        return "general"
    if set(cells) <= set("1234. ") or (set(cells) <= set("01234") and len(cells) == 20):
        return "digits"
    if "." not in cells or fixed.is_challenge_with_dot(rows):
        return "challenge"
    if set(cells) <= set(".O*"):
        raise InputError(
            "a grid of only O and dots may be a Life pattern: use 'csolve life', or add a goal or "
            "--input-format general",
            lines[0].number,
        )
    return "general"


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

"""Mirek's Cellebration: `#KEY value` lines, with runs of cells on those that start with `#L`."""

import re

from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.life.syntax.parsed import ParsedPattern
from csolve.formats.life.syntax.runs import read_runs
from csolve.puzzles.life.cells import box_of

_KNOWN_KEYS = (
    "mcell",
    "d",
    "speed",
    "ccolors",
    "coloring",
    "palette",
    "game",
    "rule",
    "board",
    "wrap",
)
_BOARD_SIZE = r"(?P<width>\d+)\s*[xX]\s*(?P<height>\d+)"
_GRID_LETTER_FOR_WRAP = {"0": "P", "1": "T"}
_FOREIGN_CHARACTER = r"[^0-9$.Aa]"


def read_mcell(lines: list[Line], parsed: ParsedPattern) -> None:
    keys, body = _keys_and_body(lines, parsed)
    game = keys.get("game")
    if game and game.text.lower() != "life":
        cause = f"MCell's game {quoted(game.text)} is not supported, only Life"
        raise InputError(cause, game.number)
    parsed.rule = keys.get("rule")
    if board := keys.get("board"):
        suffix = _grid_suffix(board, keys.get("wrap"))
        line, rule = parsed.rule or (board.number, "23/3")
        parsed.rule = Line(line, f"{rule}:{suffix}")
    if not body:
        raise InputError("the file holds no cells: there is no #L line", lines[-1].number)
    for number, text in body:
        if foreign := re.search(_FOREIGN_CHARACTER, text):
            raise InputError(f"{quoted(foreign[0])} is not a cell of a two-state pattern", number)
    read_runs("".join(line.text for line in body), "Aa", parsed, body[0].number)
    top, left, rows, columns = box_of(parsed.cells)
    parsed.size = top + rows, left + columns


def _keys_and_body(lines: list[Line], parsed: ParsedPattern) -> tuple[dict[str, Line], list[Line]]:
    """The value of each known key, and the lines of runs. Any other line gets a note."""
    keys: dict[str, Line] = {}
    body: list[Line] = []
    for number, text in lines:
        key, value = _key_and_value(text)
        name = key.lower().removeprefix("#")
        if name == "l":
            body.append(Line(number, "".join(value.split()).rstrip("!")))
        elif name in _KNOWN_KEYS:
            keys[name] = Line(number, value)
        elif text:
            parsed.notes.append(f"Line {number} was not used: csolve does not know {quoted(key)}.")
    return keys, body


def _key_and_value(text: str) -> tuple[str, str]:
    words = text.rstrip(",;").split(maxsplit=1)
    key = words[0] if words else ""
    value = words[1] if len(words) > 1 else ""
    return key, value


def _grid_suffix(board: Line, wrap: Line | None) -> str:
    """The board as Golly's suffix for a rule."""
    size = re.fullmatch(_BOARD_SIZE, board.text)
    if size is None:
        raise InputError("#BOARD takes WIDTHxHEIGHT", board.number)
    if wrap and wrap.text not in _GRID_LETTER_FOR_WRAP:
        raise InputError("#WRAP takes 0 or 1", wrap.number)
    letter = _GRID_LETTER_FOR_WRAP[wrap.text if wrap else "0"]
    return f"{letter}{size['width']},{size['height']}"

"""Mirek's Cellebration: `#KEY value` lines, with runs of cells on those that start with `#L`."""

import re

from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.life.parsed import ParsedPattern
from csolve.formats.life.rle import read_runs
from csolve.puzzles.life.cells import box_of

_HARMLESS = (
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


def read_mcell(lines: list[Line], parsed: ParsedPattern) -> None:
    keys: dict[str, Line] = {}
    body: list[Line] = []
    for number, text in lines:
        key, value = [*text.rstrip(",;").split(maxsplit=1), "", ""][:2]
        if (name := key.lower().removeprefix("#")) == "l":
            body.append(Line(number, "".join(value.split()).rstrip("!")))
        elif name in _HARMLESS:
            keys[name] = Line(number, value)
        elif text:
            parsed.notes.append(f"Line {number} was not used: csolve does not know {quoted(key)}.")
    if "game" in keys and keys["game"].text.lower() != "life":
        game = quoted(keys["game"].text)
        raise InputError(f"MCell's game {game} is not supported, only Life", keys["game"].number)
    parsed.rule = keys.get("rule")
    if board := keys.get("board"):
        if not (size := re.fullmatch(r"(\d+)\s*[xX]\s*(\d+)", board.text)):
            raise InputError("#BOARD takes WIDTHxHEIGHT", board.number)
        wrap = keys.get("wrap", Line(0, "0"))
        if (edge := {"0": "P", "1": "T"}.get(wrap.text)) is None:
            raise InputError("#WRAP takes 0 or 1", wrap.number)
        line, rule = parsed.rule or (board.number, "23/3")
        parsed.rule = Line(line, f"{rule}:{edge}{size[1]},{size[2]}")
    if not body:
        raise InputError("the file holds no cells: there is no #L line", lines[-1].number)
    for number, text in body:
        if foreign := re.search(r"[^0-9$.Aa]", text):
            raise InputError(f"{quoted(foreign[0])} is not a cell of a two-state pattern", number)
    read_runs("".join(line.text for line in body), "Aa", parsed, body[0].number)
    top, left, rows, columns = box_of(parsed.cells)
    parsed.size = top + rows, left + columns

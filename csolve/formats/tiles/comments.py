"""The comments of a tile file, and the keys in them."""

import re

from csolve.base.errors import InputError, OptionError
from csolve.base.text import Line, fields_of, quoted, setting_of, whole_number, yes_or_no
from csolve.formats.tiles.findings import Findings
from csolve.formats.tiles.words import SIDE_OF, SIZE, is_letter, words_of
from csolve.puzzles.tiles.mates import KINDS, QUOTED, colour_of, settled
from csolve.puzzles.tiles.rules import Pin

FLAGS = ("rotate", "frame", "wrap", "reuse")
KEYS = ("name", *FLAGS, "pin", "mates", "rim", "size")
_COMMENT = r"%|//|^;(?![\s;]*\d)"
SHEET_ERROR = r"#(?:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)"
_LABEL = r"(?i)^(card|tile|piece) ?#?(\d+):\s*"  # Its # starts no comment.
_HEX_COLOUR = r"#[0-9a-fA-F]{6}\b"


def parse_pin(text: str, line: int | None = None) -> Pin:
    """
    >>> parse_pin("9,8,139,2")
    Pin(row=9, column=8, piece=139, turns=2)
    """
    if len(fields := fields_of(text)) not in (3, 4):
        raise InputError(f"a pin is ROW,COLUMN,PIECE[,TURNS], not {quoted(text)}", line)
    return Pin(*(whole_number(field, line) for field in fields))


def without_comments(lines: list[Line], found: Findings) -> list[Line]:
    """Comments of the form `# key: value` say what a format cannot."""
    body = []
    # A line that starts with a lone c is a DIMACS comment, unless c could be a colour or a name.
    others = (words_of(text) for _, text in lines if not re.match(r'"?(c\s|[#%/])', text))
    lettered = (
        not found.is_numeric
        or any(len(words) in (4, 5) and any(map(is_letter, words)) for words in others)
        or any(re.match(r"(?i)\W*mates\b", text) for _, text in lines)
    )
    for number, whole in lines:
        if re.match(r'"(#\D|%|//|c\s)', whole) and len(re.findall(QUOTED, whole)) < 2:
            whole = whole.replace('"', "")  # A spreadsheet has quoted the comment.
        mark = _COMMENT + (r"|^c\s" if not lettered or len(words_of(whole)) > 5 else "")
        mark += f"|(?!{_HEX_COLOUR})" if len(re.findall(_HEX_COLOUR, whole)) > 1 else "|"
        mark += f"(?!{SHEET_ERROR})#"
        whole = re.sub(_LABEL, r"\1 \2: ", whole)
        starts = (m for m in re.finditer(f"{QUOTED}|({mark})", whole) if m[1])
        text, comment = (
            (whole[: m.start()], whole[m.end() :]) if (m := next(starts, None)) else (whole, None)
        )
        if (bare := setting_of(text)) and bare[0] in KEYS:
            text, comment = "", text
        if comment is not None:
            _heed(Line(number, comment.lstrip("#%/ \t")), found)
        if fields_of(text):
            body.append(Line(number, text))
    return body


def _heed(comment: Line, found: Findings) -> None:
    """Apply a key. Note a comment that looks like one."""
    (number, text), (key, value) = comment, setting_of(comment.text) or ("", "")
    sides = {SIDE_OF.get(word.lower()) for word in fields_of(text)} >= {*"trbl"}
    plain = re.fullmatch(r"(?i)yes|no|true|false|[\d\s,]+", value)
    meant = plain or text.startswith(key)
    if key in ("wrap", "reuse"):
        meant = value.lower() in ("yes", "no", "true", "false")
    as_typed = re.sub(r'^[^:=]*[:=][\s,;]*|[\s,;]*(\s#\s[^"]*)?$', "", text)
    if key == "name":
        found.title = value
    elif key == "pin" and meant:
        found.pins.append(parse_pin(value, number))
    elif key in FLAGS and meant:
        flag = yes_or_no(key, Line(number, value))
        if found.flags.setdefault(key, flag) != flag:
            raise InputError(f"'{key}:' is given as both yes and no", number)
    elif key == "mates" and ("=" in as_typed or as_typed.lower() in KINDS):
        try:
            found.mates = settled(as_typed)
        except OptionError as error:
            raise InputError(str(error).replace("`", "'"), number) from None
    elif key == "rim" and re.fullmatch(rf"{QUOTED}|\S+", as_typed):
        found.rim, found.rim_line = colour_of(as_typed), number
    elif key == "size" and (size := re.fullmatch(SIZE, value)):
        found.stated_size = int(size[1]), int(size[2] or size[1])
    elif sides or re.match(
        r"(?i)(rotat\w*|frame|pins?|sides|size|mates?|rim|wrap|reuse)\b|\w+\s*[:=]\s*(yes|no|true|false)\b",
        text,
    ):
        keys = ", ".join(f"'{key}:'" for key in KEYS)
        found.notes.append(
            f"Line {number}, {quoted(text)}, is only a comment: the keys are {keys}."
        )

"""What every reader needs: numbered lines, numbers, and users' text made safe to show."""

import re
from typing import Any, NamedTuple

from csolve.base import limits
from csolve.base.errors import InputError

BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelled with them.
_LONGEST_QUOTATION = 40
_JSON_TYPE_NAMES = {int: "a whole number", str: "a string", list: "a list", dict: "an object"}

_FIELD = re.compile(r"[^\s,;]+")
_SETTING = r"(?P<key>[A-Za-z][A-Za-z _]*?)\s*[:=][\s,;]*(?P<value>.*?)[\s,;]*"
_CREDIT = r"\b(name|title|author|by|source|date|year|copyright|licen[cs]e|version|note)\b"
_EXCEL_SEPARATOR_HINT = r'"?sep=."?(?=\n)'
_MARKDOWN_FENCE = r"(?m)^[ \t]*```\w*[ \t]*$"


class Line(NamedTuple):
    number: int
    text: str


def with_newlines(text: str) -> str:
    """The text without a byte order mark, and with a newline for every kind of line end."""
    return text.lstrip(BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> list[Line]:
    """Every line without the space around it, whichever line ends the file uses.

    Blank lines before and after are dropped. Those inside stay, since some formats need them.
    """
    text = with_newlines(text).rstrip(_DOS_END_OF_FILE)
    limits.require_at_most(text.count("\n"), limits.FILE_LINES, "lines")
    if hint := re.match(_EXCEL_SEPARATOR_HINT, text):
        text = text[hint.end() :]
    if text.lstrip().startswith("```"):
        text = re.sub(_MARKDOWN_FENCE, "", text)
    body = text.strip()
    if not body:
        raise InputError("the file is empty")
    body_start = len(text) - len(text.lstrip())
    first = text.count("\n", 0, body_start) + 1
    return [Line(number, line.strip()) for number, line in enumerate(body.split("\n"), first)]


def fields_of(text: str) -> list[str]:
    """The fields between spaces, tabs, commas or semicolons, without a spreadsheet's quotes.

    >>> fields_of('"1";2,\\t3 ')
    ['1', '2', '3']
    """
    return _FIELD.findall(text.replace('"', " "))


def setting_of(text: str) -> tuple[str, str] | None:
    """The lower-case key and the value of a line such as `Key: value` or `key = value`.

    >>> setting_of('"Covered gates = 1,2",,')
    ('covered gates', '1,2')
    """
    match = re.fullmatch(_SETTING, text.replace('"', ""))
    return (match["key"].lower(), match["value"]) if match else None


def looks_like_setting(comment: str) -> bool:
    """Whether a comment has a key, and a value that is a few numbers or one word.

    >>> [looks_like_setting(text) for text in ("holes: 2,2", "Year: 1932", "Hint: go left first")]
    [True, False, False]
    """
    key, value = setting_of(comment) or ("", "")
    is_plain = re.fullmatch(r"[\d\s,;x()\[\]-]+|\w+", value)
    return bool(is_plain) and len(key.split()) <= 2 and not re.search(_CREDIT, key)


def yes_or_no(key: str, line: Line) -> bool:
    word = line.text.lower()
    if word not in ("yes", "true", "no", "false"):
        raise InputError(f"'{key}:' takes yes or no, not {quoted(line.text)}", line.number)
    return word in ("yes", "true")


def whole_number(field: str, line: int | None = None, *, signed: bool = False) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,18}" if signed else r"[0-9]{1,18}", field):
        kind = "a whole number" if signed else "a whole number of 0 or more"
        raise InputError(f"{quoted(field)} is not {kind} of at most 18 digits", line)
    return int(field)


def parse_json(text: str, first_line: int = 1) -> Any:
    import json

    try:
        return json.loads(text.lstrip(BYTE_ORDER_MARK))
    except json.JSONDecodeError as error:
        raise InputError(f"broken JSON: {error.msg}", first_line + error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise InputError("broken JSON: it is nested too deeply, or a number is too long") from None


def json_field(record: Any, name: str, kind: type, line: int | None = None) -> Any:
    """A field of a JSON object, which must be there and of this type."""
    value = record.get(name) if isinstance(record, dict) else None
    if type(value) is not kind:
        wanted = _JSON_TYPE_NAMES.get(kind, "true or false")
        raise InputError(f"the field '{name}' must be {wanted}", line)
    return value


def require_version(version: object, newest: int, what: str, line: int | None = None) -> None:
    if type(version) is not int or not 1 <= version <= newest:
        raise InputError(
            f"this {what} has format {quoted(str(version))}, and this csolve reads up to "
            f"format {newest}: upgrade csolve",
            line,
        )


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot drive a terminal.

    >>> print(printable("red\\x1b[31m"))
    red\\x1b[31m
    """
    return "".join(
        c if c.isprintable() or c in _JOINERS else c.encode("unicode_escape").decode() for c in text
    )


def quoted(text: str) -> str:
    """A short, safe quotation of a user's text, for a message."""
    ellipsis = "..." if len(text) > _LONGEST_QUOTATION else ""
    return f"'{printable(text[:_LONGEST_QUOTATION])}{ellipsis}'"


def plural(count: int, noun: str) -> str:
    """The count with its noun.

    >>> plural(1, "tile"), plural(1200, "clash")
    ('1 tile', '1,200 clashes')
    """
    if count == 1:
        return f"{count:,} {noun}"
    ending = "es" if noun.endswith("sh") else "s"
    return f"{count:,} {noun}{ending}"

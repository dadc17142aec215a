"""A tile file's lines without their comments, titles and header of columns."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from csolve.base.errors import InputError, OptionError
from csolve.base.text import Line, fields_of, quoted, setting_of, whole_number, yes_or_no
from csolve.puzzles.tiles.mates import KINDS, QUOTED, Colour, Pairs, colour_of, settled
from csolve.puzzles.tiles.rules import Pin

Row = tuple[Colour, ...]  # a tile's colours, in the order of its file
FLAGS = ("rotate", "frame", "wrap", "reuse")
KEYS = ("name", *FLAGS, "pin", "mates", "rim", "size")
_COMMENT = r"%|//|^;(?![\s;]*\d)"
_HEX_COLOUR = r"#[0-9a-fA-F]{6}\b"
_SIDE_WORDS = ("top north up n", "right east e", "bottom south down s", "left west w")
_SIDE_OF = {word: words[0] for words in _SIDE_WORDS for word in words.split()}
_INITIALS = dict(zip("trbl", "trbl", strict=True)), dict(zip("urdl", "trbl", strict=True))
_SIZE = r"(\d{1,9})(?: ?[xX\u00d7] ?(\d{1,9}))?"
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
_COUNT_WORDS = ("count", "copies", "quantity", "qty")


@dataclass
class Listing:
    """A file's lines, and what has been read from them."""

    lines: list[Line]
    told: bool = False  # whether an option shows that the user takes this for a list of tiles
    format: str = ""
    rows: list[tuple[int, Row | None]] = field(default_factory=list)  # by line
    size: tuple[int, int] | None = None
    header_line: int | None = None
    colours: int = 0
    sides: str | None = None  # if the file names its columns
    titled_sides: str | None = None  # if only its title does
    columns: str = ""  # a letter for each: a side, n for the tile's name, or ? for one not used
    names: list[str] = field(default_factory=list)
    flags: dict[str, bool] = field(default_factory=dict)
    mates: str | Pairs | None = None
    rim: Colour | None = None
    rim_line: int = 0
    stated_size: tuple[int, int] | None = None  # by a key, so that tiles may be left over
    pins: list[Pin] = field(default_factory=list)
    held: list[int] = field(default_factory=list)  # tiles pinned to their own line's cell
    title: str = ""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def uncommented(self) -> list[Line]:
        return _without_comments(self.lines, self)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most lines have a number for a field."""
        return 2 * sum(
            numbers_in(line) > 1 or line.text[:4].isdigit() for line in self.lines
        ) > len([line for line in self.lines if re.match(r'"?[-+\w]', line.text)])

    @cached_property
    def body(self) -> list[Line]:
        return _without_titles(list(map(_unadorned, self.uncommented)), self)

    @property
    def first_fields(self) -> list[str]:
        return words_of(self.body[0].text) if self.body else []


def words_of(text: str) -> list[str]:
    """A line's fields. One may hold spaces if it is quoted, or if the line has other separators.

    >>> words_of('light blue, red;"a,b", 4'), words_of('"red red blue blue"')
    (['light blue', 'red', '"a,b"', '4'], ['red', 'red', 'blue', 'blue'])
    """
    if re.fullmatch(r'[-+\d\s,;".@]*', text):
        return fields_of(text.replace("@", " "))
    for bare in (r'[^\s,;"](?:[^\t,;"]*[^\s,;"])?', r'[^\s,;"]+'):
        words = re.findall(f"{QUOTED}|{bare}", text.rstrip("@ "))
        if len(words) >= 4 and (re.search(r"[\t,;]", re.sub(QUOTED, "", text)) or bare[-1] == "+"):
            return words
    return fields_of(text.replace("@", " "))


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def numbers_in(line: Line) -> int:
    return sum(field.lstrip("-+\u2212").isdigit() for field in fields_of(line.text))


def parse_pin(text: str, line: int | None = None) -> Pin:
    """
    >>> parse_pin("9,8,139,2")
    Pin(row=9, column=8, piece=139, turns=2)
    """
    if len(fields := fields_of(text)) not in (3, 4):
        raise InputError(f"a pin is ROW,COLUMN,PIECE[,TURNS], not {quoted(text)}", line)
    return Pin(*(whole_number(field, line) for field in fields))


def _without_comments(lines: list[Line], listing: Listing) -> list[Line]:
    """Comments of the form `# key: value` say what a format cannot."""
    body = []
    # A line that starts with a lone c is a DIMACS comment, unless c could be a colour or a name.
    others = (words_of(text) for _, text in lines if not re.match(r'"?(c\s|[#%/])', text))
    lettered = (
        not listing.is_numeric
        or any(len(words) in (4, 5) and any(map(_is_letter, words)) for words in others)
        or any(re.match(r"(?i)\W*mates\b", text) for _, text in lines)
    )
    for number, whole in lines:
        if re.match(r'"(#\D|%|//|c\s)', whole) and len(re.findall(QUOTED, whole)) < 2:
            whole = whole.replace('"', "")  # A spreadsheet has quoted the comment.
        mark = _COMMENT + (r"|^c\s" if not lettered or len(words_of(whole)) > 5 else "")
        mark += f"|(?!{_HEX_COLOUR})#" if len(re.findall(_HEX_COLOUR, whole)) > 1 else "|#"
        starts = (m for m in re.finditer(f"{QUOTED}|({mark})", whole) if m[1])
        text, comment = (
            (whole[: m.start()], whole[m.end() :]) if (m := next(starts, None)) else (whole, None)
        )
        if (bare := setting_of(text)) and bare[0] in KEYS:
            text, comment = "", text
        if comment is not None:
            _heed(Line(number, comment.lstrip("#%/ \t")), listing)
        if fields_of(text):
            body.append(Line(number, text))
    return body


def _heed(comment: Line, listing: Listing) -> None:
    """Apply a key. Note a comment that looks like one."""
    (number, text), (key, value) = comment, setting_of(comment.text) or ("", "")
    sides = {_SIDE_OF.get(word.lower()) for word in fields_of(text)} >= {*"trbl"}
    plain = re.fullmatch(r"(?i)yes|no|true|false|[\d\s,]+", value)
    meant = plain or text.startswith(key)
    if key in ("wrap", "reuse"):
        meant = value.lower() in ("yes", "no", "true", "false")
    as_typed = re.sub(r'^[^:=]*[:=][\s,;]*|[\s,;]*(\s#\s[^"]*)?$', "", text)
    if key == "name":
        listing.title = value
    elif key == "pin" and meant:
        listing.pins.append(parse_pin(value, number))
    elif key in FLAGS and meant:
        flag = yes_or_no(key, Line(number, value))
        if listing.flags.setdefault(key, flag) != flag:
            raise InputError(f"'{key}:' is given as both yes and no", number)
    elif key == "mates" and ("=" in as_typed or as_typed.lower() in KINDS):
        try:
            listing.mates = settled(as_typed)
        except OptionError as error:
            raise InputError(str(error).replace("`", "'"), number) from None
    elif key == "rim" and re.fullmatch(rf"{QUOTED}|\S+", as_typed):
        listing.rim, listing.rim_line = colour_of(as_typed), number
    elif key == "size" and (size := re.fullmatch(_SIZE, value)):
        listing.stated_size = int(size[1]), int(size[2] or size[1])
    elif sides or re.match(
        r"(?i)(rotat\w*|frame|pins?|sides|size|mates?|rim|wrap|reuse)\b|\w+\s*[:=]\s*(yes|no|true|false)\b",
        text,
    ):
        keys = ", ".join(f"'{key}:'" for key in KEYS)
        listing.notes.append(
            f"Line {number}, {quoted(text)}, is only a comment: the keys are {keys}."
        )


def _unadorned(line: Line) -> Line:
    """Without a list's bullet or brackets, and with its number as a field of its own."""
    text = re.sub(r"^[-*\u2022]\s+", "", line.text)
    text = re.sub(r"[(\[]([^()\[\]]*(?:,[^()\[\]]*){3})[)\]][\s,;]*$", r"\1", text)
    label = re.match(r"(?:[^\W\d]+ ?)?(\d+)[.:)]\s+(?=(?:[^,;]*[,;]){3})", text)
    return Line(line.number, f"{label[1]}, {text[label.end() :]}" if label else text)


def _without_titles(lines: list[Line], listing: Listing) -> list[Line]:
    """Words above the tiles are a title, the size, or the names of the columns."""
    uses = Counter(word for line in lines for word in words_of(line.text))
    body: list[Line] = []
    for at, line in enumerate(lines):
        if len(body) > 1:
            return body + lines[at:]
        words, following = words_of(line.text), lines[at + 1 : at + 3]
        own = any(uses[word] == 1 for word in words)
        if not listing.sides and _read_columns(line, following, listing, own=own):
            continue
        if not body and (size := re.fullmatch(rf"{_SIZE}[\s,;]*", line.text)) and size[2]:
            listing.stated_size = int(size[1]), int(size[2])
        elif not body and not listing.sides and _is_title(line, following, uses, listing):
            listing.title = listing.title or line.text.strip(',;" \t')
            listing.notes.append(f"Line {line.number} was read as a title.")
            _heed_side_words(line, listing)
        else:
            body.append(line)
    return body


def _is_title(line: Line, following: list[Line], uses: Counter[str], listing: Listing) -> bool:
    """Four words are a tile, unless they occur nowhere else and are written unlike the tiles."""
    words = words_of(line.text)
    new = [uses[word] == 1 for word in words if not isinstance(colour_of(word), int)]
    if not re.search(r"[^\W\d]{3}", line.text) or (
        following and len(line.text) == len(following[0].text) == 4
    ):
        return False
    if listing.is_numeric:
        return len(words) > 5 or (
            numbers_in(line) < 3 and (len(words) != 4 or (all(new) and "/" not in line.text))
        )
    if len(words) != 4:
        return 2 * sum(new) > len(new)

    def style(text: str) -> tuple[bool, ...]:
        return (
            text[:1].isupper(),
            text.isupper(),
            "/" in text,
            bool(re.search(r"[,;\t]\s*\w", text)),
        )

    return all(new) and all(style(line.text) != style(row.text) for row in following or [line])


def _heed_side_words(title: Line, listing: Listing) -> None:
    """A title that names the sides gives their order."""
    words = re.findall(r"[a-z]{2,}", title.text.lower())
    sides = "".join(_SIDE_OF.get(word, "") for word in words)
    if sorted(sides) == sorted("trbl"):
        listing.titled_sides = sides
    elif len(set(sides)) > 2:
        raise InputError("this line names some sides: name each of the four once", title.number)


def _read_columns(line: Line, following: list[Line], listing: Listing, *, own: bool) -> bool:
    """Whether this line names the columns. Single letters must not be colours of the tiles."""
    words = [str(colour_of(word)).lower() for word in words_of(line.text)]
    for known in ({w: s for w, s in _SIDE_OF.items() if w[1:]}, _SIDE_OF, *_INITIALS):
        columns = "".join(known.get(word, "?") for word in words)
        if sorted(sides := columns.replace("?", "")) == sorted("trbl"):
            break
    else:
        return False
    if not own and max(map(len, words)) == 1:
        return False
    widths = {len(words_of(row.text)) for row in following}
    if re.match(r"[,;]", line.text):  # A data frame's index has no heading.
        words, columns = (
            (["", *words], f"?{columns}") if len(words) + 1 in widths else (words, columns)
        )
    if len(words) > 4 and not any(len(columns.rstrip("?")) <= n <= len(words) for n in widths):
        return False
    named = "?" in columns.rstrip("?") or (
        len(words) == 5 and widths == {5} and words[-1] not in _REMARKS
    )
    listing.sides, listing.columns = sides, columns.replace("?", "n", named)
    for word, column in zip(words, listing.columns, strict=True):
        if word in _COUNT_WORDS:
            cause = f"the column {quoted(word)} is not read: give each copy a line of its own"
            raise InputError(cause, line.number)
        if column == "?":
            listing.notes.append(f"The column {quoted(word)} was not used.")
    return True

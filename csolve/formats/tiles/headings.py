"""What stands above the tiles of a list: a title, a size, or the names of the columns."""

import re
from collections import Counter

from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.layout import has_word, title_note, title_of
from csolve.formats.tiles.findings import Findings
from csolve.formats.tiles.words import SIDE_OF, SIZE, numbers_in, words_of
from csolve.puzzles.tiles.mates import colour_of

_INITIALS = dict(zip("trbl", "trbl", strict=True)), dict(zip("urdl", "trbl", strict=True))
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
_COUNT_WORDS = ("count", "copies", "quantity", "qty")


def unadorned(line: Line) -> Line:
    """Without a list's bullet or brackets, and with its number as a field of its own."""
    text = re.sub(r"^[-*\u2022]\s+", "", line.text)
    text = re.sub(r"[(\[]([^()\[\]]*(?:,[^()\[\]]*){3})[)\]][\s,;]*$", r"\1", text)
    label = re.match(r"(?:[^\W\d]+ ?)?(\d+)[.:)]\s+(?=(?:[^,;]*[,;]){3})", text)
    return Line(line.number, f"{label[1]}, {text[label.end() :]}" if label else text)


def without_titles(lines: list[Line], found: Findings) -> list[Line]:
    """Words above the tiles are a title, the size, or the names of the columns."""
    uses = Counter(word for line in lines for word in words_of(line.text))
    body: list[Line] = []
    for at, line in enumerate(lines):
        if len(body) > 1:
            return body + lines[at:]
        words, following = words_of(line.text), lines[at + 1 : at + 3]
        own = any(uses[word] == 1 for word in words)
        if not found.sides and _read_columns(line, following, found, own=own):
            continue
        if not body and (size := re.fullmatch(rf"{SIZE}[\s,;]*", line.text)) and size[2]:
            found.stated_size = int(size[1]), int(size[2])
        elif not body and not found.sides and _is_title(line, following, uses, found):
            found.title = found.title or title_of(line)
            found.notes.append(title_note(line))
            _heed_side_words(line, found)
        else:
            body.append(line)
    return body


def _is_title(line: Line, following: list[Line], uses: Counter[str], found: Findings) -> bool:
    """Four words are a tile, unless they occur nowhere else and are written unlike the tiles."""
    words = words_of(line.text)
    new = [uses[word] == 1 for word in words if not isinstance(colour_of(word), int)]
    if not has_word(line.text) or (following and len(line.text) == len(following[0].text) == 4):
        return False
    if found.is_numeric:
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


def _heed_side_words(title: Line, found: Findings) -> None:
    """A title that names the sides gives their order."""
    words = re.findall(r"[a-z]{2,}", title.text.lower())
    sides = "".join(SIDE_OF.get(word, "") for word in words)
    if sorted(sides) == sorted("trbl"):
        found.titled_sides = sides
    elif len(set(sides)) > 2 and len(words_of(title.text)) == 4:
        raise InputError("this line names some sides: name each of the four once", title.number)


def _read_columns(line: Line, following: list[Line], found: Findings, *, own: bool) -> bool:
    """Whether this line names the columns. Single letters must not be colours of the tiles."""
    words = [str(colour_of(word)).lower() for word in words_of(line.text)]
    for known in ({w: s for w, s in SIDE_OF.items() if w[1:]}, SIDE_OF, *_INITIALS):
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
    separators = [len(re.findall("[,;]", row.text)) for row in (line, *following[:1])]
    fits = any(len(columns.rstrip("?")) <= n <= len(words) for n in widths)
    if len(words) > 4 and not (fits or min(separators) == max(separators) > 3):
        return False
    named = "?" in columns.rstrip("?") or (
        len(words) == 5 and widths == {5} and words[-1] not in _REMARKS
    )
    found.sides, found.columns = sides, columns.replace("?", "n", named)
    for word, column in zip(words, found.columns, strict=True):
        if word in _COUNT_WORDS:
            cause = f"the column {quoted(word)} is not read: give each copy a line of its own"
            raise InputError(cause, line.number)
        if column == "?":
            found.notes.append(f"The column {quoted(word)} was not used.")
    return True

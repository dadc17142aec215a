"""The comments of a tile file, and the keys in them."""

import re
from itertools import chain

from csolve.base.errors import InputError, OptionError
from csolve.base.option import Option
from csolve.base.text import Line, fields_of, looks_like_setting, quoted, setting_of, yes_or_no
from csolve.formats.tiles.syntax.findings import Findings
from csolve.formats.tiles.syntax.words import SIDE_OF, SIZE, is_letter, words_of
from csolve.puzzles.tiles import options
from csolve.puzzles.tiles.mates import KINDS, QUOTED, colour_of, listed_pairs, normalise_mates
from csolve.puzzles.tiles.outlines import OUTLINE
from csolve.puzzles.tiles.rules import Pin

# A colour or a list of pairs needs its own way to be read. Any other rule goes by its record.
_PLAIN_RULES = {rule.name: rule for rule in options.RULES if rule.name not in ("mates", "rim")}
KEYS = ("name", *_PLAIN_RULES, "pin", "mates", "rim", "size")
SHEET_ERROR = r"#(?:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)"
_COMMENT_MARKS = r"%|//|^;(?![\s;]*\d)"
_QUOTED_COMMENT = r'"(#\D|%|//|c\s)'
_LABEL = r"(?i)^(card|tile|piece) ?#?(\d+):\s*"  # Its # starts no comment.
_HEX_COLOUR = r"#[0-9a-fA-F]{6}\b"
_YES_OR_NO = "(?i:yes|no|true|false)"
_KEY_OR_REMARK = r'^[^:=]*[:=][\s,;]*|[\s,;]*(\s#\s[^"]*)?$'  # what stands round a value
_KEY_WORDS = "|".join(
    [r"rotat\w*", "pins", "sides", "mate", *sorted(set(KEYS) - {"name", "board"})]
)
_LIKE_A_KEY = rf"(?i)({_KEY_WORDS})\b|\w+\s*[:=]\s*{_YES_OR_NO}\b"
_MOST_FIELDS_OF_A_TILE = 5  # with its name


def parse_pin(text: str, line: int | None = None) -> Pin:
    return Pin(*options.parse_pin(text, line))


def without_comments(lines: list[Line], found: Findings) -> list[Line]:
    """Comments of the form `# key: value` say what a format cannot."""
    c_is_a_colour = _could_c_be_a_colour(lines, found)
    body = []
    for number, whole in lines:
        text, comment = _split_comment(whole, c_is_a_colour=c_is_a_colour)
        if not whole.startswith("#") and found.listed_words(whole):
            text, comment = whole, None
        if comment is not None:
            _read_comment(Line(number, comment.lstrip("#%/ \t")), found)
        if fields_of(text):
            body.append(Line(number, text))
    return body


def _could_c_be_a_colour(lines: list[Line], found: Findings) -> bool:
    """If not, a line that starts with a lone c is a DIMACS comment."""
    if not found.is_numeric or any(re.match(r"(?i)\W*mates\b", text) for _, text in lines):
        return True
    others = (words_of(text) for _, text in lines if not re.match(r'"?(c\s|[#%/])', text))
    return any(len(words) in (4, 5) and any(map(is_letter, words)) for words in others)


def _split_comment(line: str, *, c_is_a_colour: bool) -> tuple[str, str | None]:
    """The content of a line, and its comment if it has one. A key needs no comment mark."""
    if re.match(_QUOTED_COMMENT, line) and len(re.findall(QUOTED, line)) < 2:
        line = line.replace('"', "")  # A spreadsheet has quoted the comment.
    marks = _comment_marks(line, c_is_a_colour=c_is_a_colour)
    line = re.sub(_LABEL, r"\1 \2: ", line)
    text, comment = line, None
    for match in re.finditer(f"{QUOTED}|({marks})", line):
        if match[1]:  # It is a mark, and not a quoted field.
            text, comment = line[: match.start()], line[match.end() :]
            break
    setting = setting_of(text)
    if setting and setting[0] in KEYS:
        return "", text
    return text, comment


def _comment_marks(line: str, *, c_is_a_colour: bool) -> str:
    """A pattern for whatever starts a comment on this line."""
    marks = [_COMMENT_MARKS]
    if not c_is_a_colour or (
        len(words_of(line)) > _MOST_FIELDS_OF_A_TILE and not _is_of_letters(line)
    ):
        marks.append(r"^c\s")
    hash_mark = f"(?!{SHEET_ERROR})#"
    has_hex_colours = len(re.findall(_HEX_COLOUR, line)) > 1
    marks.append(f"(?!{_HEX_COLOUR}){hash_mark}" if has_hex_colours else hash_mark)
    return "|".join(marks)


def _is_of_letters(line: str) -> bool:
    """Whether it may be a hexagon in letters, such as `c A b a C B`."""
    return all(len(word) == 1 for word in words_of(line.partition("#")[0]))


def _read_comment(comment: Line, found: Findings) -> None:
    """Apply a key. Note a comment that only looks like one."""
    if _apply_key(comment, found):
        return
    named_sides = {SIDE_OF.get(word.lower()) for word in fields_of(comment.text)}
    is_like_key = re.match(_LIKE_A_KEY, comment.text) or looks_like_setting(comment.text)
    if named_sides >= set("trbl") or is_like_key:
        keys = ", ".join(f"'{key}:'" for key in KEYS)
        line = f"Line {comment.number}, {quoted(comment.text)},"
        found.notes.append(f"{line} is only a comment: the keys are {keys}.")


def _apply_key(comment: Line, found: Findings) -> bool:
    """False if the comment is no key with a value of its kind."""
    number, text = comment
    key, value = setting_of(text) or ("", "")
    as_typed = re.sub(_KEY_OR_REMARK, "", text)  # with its quotes, which a colour may need
    if key == "name":
        found.title = value
    elif key == "pin" and _is_surely_meant(key, value, text):
        found.pins.append(parse_pin(value, number))
    elif key in _PLAIN_RULES and _states_rule(_PLAIN_RULES[key], value, text):
        _set_rule(_PLAIN_RULES[key], Line(number, value), found)
    elif key == "mates" and ("=" in as_typed or as_typed.lower() in KINDS):
        _set_mates(Line(number, as_typed), found)
    elif key == "rim" and re.fullmatch(rf"{QUOTED}|\S+", as_typed):
        found.rim = colour_of(as_typed)
        found.rim_line = number
    elif key == "size" and (size := re.fullmatch(SIZE, value)):
        found.stated_size = int(size[1]), int(size[2] or size[1])
    else:
        return False
    return True


def _is_surely_meant(key: str, value: str, text: str) -> bool:
    """Whether it is a setting and not prose: its key is in lower case, or its value is plain."""
    return text.startswith(key) or bool(re.fullmatch(rf"{_YES_OR_NO}|[\d\s,]+", value))


def _states_rule(rule: Option, value: str, text: str) -> bool:
    """Whether this comment sets the rule.

    With a wrong value, most keys are only comments, since older files may use their words in prose.
    """
    if rule.name in ("rotate", "frame"):
        return _is_surely_meant(rule.name, value, text)
    if rule.name == "board":
        return bool(re.fullmatch(OUTLINE, value))
    if rule.choices:
        return value.lower() in rule.choices
    patterns = {bool: _YES_OR_NO, int: "[0-9]{1,18}"}
    return bool(re.fullmatch(patterns.get(rule.kind, r"\S+"), value))


def _set_rule(rule: Option, value: Line, found: Findings) -> None:
    stated = yes_or_no(rule.name, value) if rule.kind is bool else rule.kind(value.text.lower())
    if found.flags.setdefault(rule.name, stated) != stated:
        both = "both yes and no" if rule.kind is bool else "two different values"
        raise InputError(f"'{rule.name}:' is given as {both}", value.number)


def _set_mates(value: Line, found: Findings) -> None:
    try:
        found.mates = normalise_mates(value.text)
        found.listed_colours = frozenset(chain.from_iterable(listed_pairs(value.text)))
    except OptionError as error:
        raise InputError(str(error).replace("`", "'"), value.number) from None

"""What the comments of a Life file say about its name and its rule."""

import re

from csolve.base.text import Line, looks_like_setting, quoted, setting_of
from csolve.formats.life.syntax.parsed import ParsedPattern

_COUNTS = r"(?:\d[-aceijknqrtwyz]*)*"  # neighbour counts, each with any of Hensel's letters
_BIRTH_FIRST = rf"b{_COUNTS}[/_]?s{_COUNTS}"
_SURVIVAL_FIRST = rf"s{_COUNTS}/b{_COUNTS}"
_DIGITS_ONLY = r"[0-8]{2,}/[0-8]{1,2}"
_COUNTING_RULE = rf"({_BIRTH_FIRST}|{_SURVIVAL_FIRST}|{_DIGITS_ONLY})[vh]?"
_MAP_RULE = r"map[\w+/=]{86,88}"
_GRID_SUFFIX = r":\S+"
_RULE = rf"(?i)({_COUNTING_RULE}|{_MAP_RULE})({_GRID_SUFFIX})?|highlife"

_RULE_LINE = r"(?i)#R(?:ule)?(?:[\s:=]+|(?=\d*/))(?P<rule>.*?)[\s,;]*"
_COORDINATES = r"[-\d\s]*"
_COMMENT_MARK = r"^(#[CD]\s|[#!])\s*"
_WORD_AFTER_ANY_KEY = r"(?i)(r(?:ule)?\b|\w+\s*[:=])?[\s:=]*(?P<word>\S+)"


def is_rule_like(word: str) -> bool:
    """Whether a word in a comment is surely meant as a rule."""
    return bool(re.fullmatch(_RULE, word))


def rule_on(line: Line) -> Line | None:
    """The rule of a `#R` line. Old files use the same letter for a position."""
    match = re.fullmatch(_RULE_LINE, line.text)
    if match is None or re.fullmatch(_COORDINATES, match["rule"]):
        return None
    return Line(line.number, match["rule"])


def read_comments(comments: list[Line], parsed: ParsedPattern, *, has_rule_field: bool) -> None:
    """Take a name, and a `rule:` if the format has no field for one. Note any other rule."""
    for number, text in comments:
        content = re.sub(_COMMENT_MARK, "", text).strip('",; ')
        key, value = setting_of(content) or ("", "")
        rule = _rule_mentioned_in(content)
        if key == "name" and text.startswith("!"):
            parsed.title = value
        elif key == "rule" and not has_rule_field and (rule or " " not in value):
            parsed.rule = Line(number, value)
        elif rule and not _has_rule(parsed, rule):
            parsed.notes.append(f"Line {number} is a comment, so {quoted(rule)} was not used.")
        elif not rule and not has_rule_field and looks_like_setting(content):
            parsed.notes.append(f"Line {number} is a comment, so {quoted(content)} was not used.")


def _rule_mentioned_in(comment: str) -> str:
    """The rule, if the comment holds nothing else but perhaps a key before it."""
    match = re.fullmatch(_WORD_AFTER_ANY_KEY, comment)
    return match["word"] if match and is_rule_like(match["word"]) else ""


def _has_rule(parsed: ParsedPattern, rule: str) -> bool:
    return parsed.rule is not None and parsed.rule.text.lower() == rule.lower()

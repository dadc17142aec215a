"""LifeHistory as Barrister reads it: blue is room for a catalyst, and state 3 is a part of it."""

import re

from csolve.base.errors import InputError

_HEADER = r"(?im)^\s*x\s*=.*rule\s*=.*history.*$"
_LINE_OF_RUNS = r"(?m)^[^#\n].*"


def with_history_as_room(text: str) -> tuple[str, str | None]:
    """The pattern with ? for those cells, and a pattern of just the known ones if there are any."""
    header = re.search(_HEADER, text)
    if header is None:
        return text, None
    end = header.end()
    body = re.sub(r"(?ms)^([^#\n]*!).*", r"\1", text[end:])  # Any words may follow the end mark.
    if other := re.search(r"(?m)^[^#\n]*?(?P<tag>[DE])", body):
        state = "4 (red)" if other["tag"] == "D" else "5 (yellow)"
        cause = f"state {state} has no meaning for a catalyst here: use state 3 for a known cell"
        raise InputError(cause, text.count("\n", 0, end + other.end()) + 1)

    def with_states(old: str, new: str) -> str:
        table = str.maketrans(old, new)
        return text[:end] + re.sub(_LINE_OF_RUNS, lambda line: line[0].translate(table), body)

    return with_states("BC", "??"), with_states("Ao?", "...") if "C" in body else None

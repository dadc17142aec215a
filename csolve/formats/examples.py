"""The built-in puzzles: files in instances/, which the wheel carries inside the package."""

import re
from pathlib import Path
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import quoted

_PACKAGE = Path(__file__).parent.parent
# A comment in any of the formats, unless it gives the puzzle's name.
_SUMMARY_COMMENT = r"(?im)^(?:; |#C |# |!)(?!name:)(?P<summary>.*)"


class Example(NamedTuple):
    name: str
    puzzle: str  # tiles, klotski, life or search
    summary: str


def paths() -> dict[str, Path]:
    folder = _PACKAGE / "instances"
    if not folder.is_dir():  # In a source checkout they lie beside the package.
        folder = _PACKAGE.parent / "instances"
    return {path.stem: path for path in sorted(folder.glob("*/*.*"))}


def examples() -> list[Example]:
    """The built-in puzzles. Each one's first comment is its summary."""
    found = []
    for name, path in paths().items():
        comment = re.search(_SUMMARY_COMMENT, path.read_text("utf-8"))
        summary = comment["summary"] if comment else ""
        found.append(Example(name, path.parent.name, summary))
    return found


def example(name: str) -> str:
    """The text of a built-in puzzle."""
    if name not in paths():
        raise InputError(f"there is no built-in puzzle {quoted(name)}{suggestion_for(name)}")
    return paths()[name].read_text("utf-8")


def suggestion_for(name: str) -> str:
    """The end of a message about an unknown name: the closest name, or how to list them all."""
    from difflib import get_close_matches

    close = get_close_matches(name, paths(), n=1)
    return f"; did you mean {close[0]}?" if close else " ('csolve examples' lists them)"

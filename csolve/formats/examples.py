"""The built-in puzzles: files in instances/, which the wheel carries inside the package."""

import re
from pathlib import Path
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import quoted

_PACKAGE = Path(__file__).parent.parent


class Example(NamedTuple):
    name: str
    puzzle: str  # tiles, klotski, life or search
    summary: str


def paths() -> dict[str, Path]:
    folder = _PACKAGE / "instances"
    folder = folder if folder.is_dir() else _PACKAGE.parent / "instances"
    return {path.stem: path for path in sorted(folder.glob("*/*.*"))}


def examples() -> list[Example]:
    """The built-in puzzles. Each one's first comment is its summary."""
    found = []
    for name, path in paths().items():
        comment = re.search(
            r"(?i)^(?:; |#C |# |!)(?!name:)(.*)", path.read_text("utf-8"), re.MULTILINE
        )
        found.append(Example(name, path.parent.name, comment[1] if comment else ""))
    return found


def example(name: str) -> str:
    """The text of a built-in puzzle."""
    if name not in paths():
        raise InputError(f"there is no built-in puzzle {quoted(name)}{near_miss(name)}")
    return paths()[name].read_text("utf-8")


def near_miss(name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, paths(), 1)
    return f"; did you mean {close[0]}?" if close else " ('csolve examples' lists them)"

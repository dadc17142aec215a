"""Life searches as a family, and how one is loaded from its files."""

import os
from typing import Any

from csolve.base.errors import UnrecognisedError
from csolve.base.files import FileName, naming_file, read_text
from csolve.base.option import CHARSET, INPUT_FORMAT
from csolve.formats.life.any_search import parse_search
from csolve.formats.life.background import parse_background
from csolve.formats.life.search import (
    format_search,
    saved_search,
    search_options,
)
from csolve.formats.life.table import ENDINGS
from csolve.formats.records import Record
from csolve.puzzles.life import options
from csolve.puzzles.life.search import LifeSearch
from csolve.tasks.family import Family
from csolve.tasks.life.find_check import judge_find
from csolve.tasks.life.find_views import find_views
from csolve.tasks.loading import load


def load_search(source: FileName, *, charset: str | None = None, **options: Any) -> LifeSearch:
    """Read a search pattern. `options` are those of `LifeSearch`, and add conditions.

    `background` may be a file. With a `period` or `stator`, an ordinary pattern will do as well.
    """
    try:
        return load("life search", source, charset=charset, **with_background_read(options))
    except UnrecognisedError as error:
        if "looks like a Life pattern" not in str(error):
            raise
        cause = "to search from a Life pattern, give `period`, or `stator` for an oscillator"
        raise UnrecognisedError(cause, source=error.source) from None


def with_background_read(options: Record) -> Record:
    """The options, with the rows of a background in place of the name of its file."""
    path = options.get("background")
    if not isinstance(path, str | os.PathLike):
        return options
    with naming_file(path):
        return options | {"background": parse_background(read_text(path))}


def _own_options(search: LifeSearch) -> Record:
    """The options that an answer must not change. To a search pattern it may add conditions."""
    stated = search_options(search)
    return {key: stated[key] for key in ("rule", "edge")} if search.pattern else stated


def _may_come_from_ordinary_pattern(_record: Record | None, text: str) -> bool:
    """Such a find must not be taken for a parent of the pattern that it was searched from."""
    stated = saved_search(text) or {}
    return "pattern" in stated and "period" in stated


def _reading_for(puzzle_text: str, answer_text: str) -> Record:
    """A find that stands for the puzzle gives its own search, if the answer is to that search.

    Otherwise the answer was searched from the puzzle's cells, which for a stator are an oscillator.
    """
    puzzle = saved_search(puzzle_text)
    answer = saved_search(answer_text)
    if puzzle is None or (answer is not None and answer.get("pattern") != puzzle.get("pattern")):
        return {"stator": True} if answer and answer.get("stator") else {}
    return {"input_format": "search"}


SEARCH = Family(
    noun="a search pattern",
    command="life search",
    reading=(INPUT_FORMAT, CHARSET, *options.SEARCH, *options.FURTHER_CONDITIONS),
    judging=(),
    endings=ENDINGS,
    parse=parse_search,
    options=_own_options,
    write=format_search,
    judge=judge_find,
    views=find_views,
    is_answer=_may_come_from_ordinary_pattern,
    stated_in=saved_search,
    reading_for=_reading_for,
)

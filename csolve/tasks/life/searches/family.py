"""Life searches as a family: all that shared code knows of them."""

from collections.abc import Sequence
from typing import Any

from csolve.base.option import CHARSET, INPUT_FORMAT
from csolve.formats.life.pattern_formats import ENDINGS
from csolve.formats.life.searches.any_search import parse_search
from csolve.formats.life.syntax.search_patterns import (
    format_search,
    saved_search,
    search_options,
)
from csolve.formats.records import Record
from csolve.puzzles.life.options import FURTHER_CONDITIONS, SEARCH
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.life.searches.judging import judge_find
from csolve.tasks.life.searches.views import find_views


class Searches(Family[LifeSearch]):
    noun = "a search pattern"
    command = "life search"
    reading = (INPUT_FORMAT, CHARSET, *SEARCH, *FURTHER_CONDITIONS)
    endings = ENDINGS

    def parse(self, text: str, **reading: Any) -> LifeSearch:
        return parse_search(text, **reading)

    def options(self, puzzle: LifeSearch) -> Record:
        """Those that an answer must not change. To a search pattern it may add conditions."""
        stated = search_options(puzzle)
        return {key: stated[key] for key in ("rule", "edge")} if puzzle.pattern else stated

    def write(self, puzzle: LifeSearch, suffix: str) -> str:
        return format_search(puzzle, suffix)

    def judge(
        self, puzzle: LifeSearch, record: Record | None, text: str, options: Record
    ) -> Judgement:
        return judge_find(puzzle, record, text)

    def views(
        self,
        puzzle: LifeSearch,
        headline: str | None,
        subject: Find | None = None,
        options: Any = None,
    ) -> Views:
        return find_views(puzzle, headline, subject)

    def encoded_tasks(self) -> Sequence[type[Any]]:
        from csolve.tasks.life.searches.task import SearchTask

        return (SearchTask,)

    def task_to_model(self, puzzle: LifeSearch, **options: Any) -> Any:
        from csolve.tasks.life.searches.task import task_to_model

        return task_to_model(puzzle, **options)

    def is_answer(self, record: Record | None, text: str) -> bool:
        """A find that was searched from an ordinary pattern must not be taken for its parent."""
        stated = saved_search(text) or {}
        return "pattern" in stated and ("period" in stated or "catalyst" in stated)

    def stated_in(self, answer_text: str) -> Record | None:
        return saved_search(answer_text)

    def reading_for(self, puzzle_text: str, answer_text: str) -> Record:
        """A find that stands for the puzzle gives its own search, if the answer is to that search.

        Otherwise the answer was searched from the puzzle's cells, which may be an oscillator.
        """
        puzzle = saved_search(puzzle_text)
        answer = saved_search(answer_text)
        if puzzle is None or (answer and answer.get("pattern") != puzzle.get("pattern")):
            return {"stator": True} if answer and answer.get("stator") else {}
        return {"input_format": "search"}

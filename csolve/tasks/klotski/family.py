"""Sliding blocks as a family: all that shared code knows of them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from csolve.formats.klotski.board_formats import format_klotski, parse_klotski
from csolve.formats.records import Record
from csolve.puzzles.klotski.options import JUDGING, READING
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.klotski.judging import Shown, judge
from csolve.tasks.klotski.loading import goal_option
from csolve.tasks.klotski.views import views_of_check, where_it_stands


class SlidingBlocks(Family[KlotskiPuzzle]):
    noun = "a sliding-block puzzle"
    command = "klotski"
    reading = READING
    judging = JUDGING

    def parse(self, text: str, **reading: Any) -> KlotskiPuzzle:
        return parse_klotski(text, **reading)

    def options(self, puzzle: KlotskiPuzzle) -> Record:
        options = goal_option(puzzle)
        if puzzle.metric != "step":
            options["metric"] = puzzle.metric
        return options

    def write(self, puzzle: KlotskiPuzzle, suffix: str) -> str:
        return format_klotski(puzzle)

    def judge(
        self, puzzle: KlotskiPuzzle, record: Record | None, text: str, options: Record
    ) -> Judgement:
        return judge(puzzle, record, text, options)

    def views(
        self,
        puzzle: KlotskiPuzzle,
        headline: str | None,
        subject: Shown | None = None,
        options: Any = None,
    ) -> Views:
        return views_of_check(puzzle, headline, subject)

    def encoded_tasks(self) -> Sequence[type[Any]]:
        from csolve.tasks.klotski.task import PlanTask

        return (PlanTask,)

    def task_to_model(self, puzzle: KlotskiPuzzle, **options: Any) -> Any:
        from csolve.tasks.klotski.solve import task_to_export

        return task_to_export(puzzle, **options)

    def pack(self, puzzles: Iterable[KlotskiPuzzle]) -> Any:
        from csolve.tasks.klotski.levels import drawn_pack

        return drawn_pack(puzzles)

    def is_answer(self, record: Record | None, text: str) -> bool:
        return bool(re.match(r"\W*(step|slide|move)\b", text)) or "moves" in (record or ())

    def show(self, terminal: Terminal, puzzle: KlotskiPuzzle, subject: Shown) -> Part:
        return where_it_stands(terminal, puzzle, subject)

"""Life patterns as a family: all that shared code knows of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from csolve.formats.life.pattern_formats import ENDINGS, format_life, parse_life
from csolve.formats.records import Record
from csolve.puzzles.life.options import JUDGING, READING
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.life.judging import (
    judge,
)
from csolve.tasks.life.loading import (
    life_options,
)
from csolve.tasks.life.views import parent_views


class Life(Family[LifePattern]):
    noun = "a Life pattern"
    command = "life run"
    reading = READING
    judging = JUDGING
    endings = ENDINGS

    def parse(self, text: str, **reading: Any) -> LifePattern:
        """The text is that of the picture once it was scaled, so `width` is only remembered."""
        width = reading.pop("width", None)
        pattern = parse_life(text, **reading)
        return pattern if width is None else pattern.changed(width=width)

    def options(self, puzzle: LifePattern) -> Record:
        return life_options(puzzle)

    def write(self, puzzle: LifePattern, suffix: str) -> str:
        return format_life(puzzle, suffix)

    def judge(
        self, puzzle: LifePattern, record: Record | None, text: str, options: Record
    ) -> Judgement:
        return judge(puzzle, record, text, options)

    def views(
        self,
        puzzle: LifePattern,
        headline: str | None,
        subject: LifePattern | None = None,
        options: Any = None,
    ) -> Views:
        return parent_views(puzzle, headline, subject, options)

    def encoded_tasks(self) -> Sequence[type[Any]]:
        from csolve.tasks.life.closest import ClosestTask
        from csolve.tasks.life.eden import EdenTask
        from csolve.tasks.life.parent import ParentTask

        return ParentTask, ClosestTask, EdenTask

    def task_to_model(self, puzzle: LifePattern, **options: Any) -> Any:
        from csolve.tasks.life.ancestors import task_to_export

        return task_to_export(puzzle, "model", **options)

    def text_of_picture(self, data: bytes, reading: Mapping[str, Any]) -> str:
        from csolve.formats.life.syntax.pictures import text_of_picture

        return text_of_picture(data, reading)

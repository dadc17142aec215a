"""A tile file's lines, with comments and titles taken out only when a format asks for that."""

from dataclasses import dataclass, field
from functools import cached_property

from csolve.base.text import Line
from csolve.formats.tiles.syntax.comments import without_comments
from csolve.formats.tiles.syntax.findings import Findings
from csolve.formats.tiles.syntax.headings import without_list_marks, without_titles
from csolve.formats.tiles.syntax.words import words_of


@dataclass
class Listing(Findings):
    """Reading `uncommented` or `body` also records what the comments or the titles say."""

    # For each line that holds several tiles, the text of each.
    tiles_by_line: dict[int, list[str]] = field(default_factory=dict)

    @cached_property
    def uncommented(self) -> list[Line]:
        return without_comments(self.lines, self)

    @cached_property
    def body(self) -> list[Line]:
        """Any header, and then one tile in each entry."""
        lines = [
            Line(number, part)
            for number, text in self.uncommented
            for part in self.tiles_by_line.get(number, [text])
        ]
        unmarked = [
            one if self.listed_words(one.text) else without_list_marks(one) for one in lines
        ]
        return without_titles(unmarked, self)

    @property
    def first_fields(self) -> list[str]:
        return words_of(self.body[0].text) if self.body else []

"""The answer to a Life search."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from csolve.base.status import Status
from csolve.base.text import plural
from csolve.formats.life.pattern_formats import format_life
from csolve.formats.life.syntax.search_patterns import (
    find_comment,
)
from csolve.formats.records import Record
from csolve.puzzles.life.naming import Name
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.searches.finds import in_rule_of
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.searches.periods import repeat_of
from csolve.render.life.text import pictures
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.answer import Answer
from csolve.tasks.family import family_of
from csolve.tasks.life.loading import cell_fields
from csolve.tasks.life.searches.views import find_views, named_phases, phases_of, shown_phases
from csolve.tasks.life.searches.words import description, name_of_find, repeat_fields


def with_conditions(search: LifeSearch) -> str:
    """The words " with ..." for the conditions that narrow a claim, or "" if there are none."""
    words = " and ".join(search.demands_in_words())
    return f" with {words}" if words else ""


@dataclass(frozen=True, kw_only=True, eq=False)
class SearchAnswer(Answer):
    """`pattern` is generation 0 of the find, and `solutions` has that of each one listed.

    `bound` is the best population that is not ruled out. `catalyst` is the still life alone.
    `partial` is the longest front of a ship, if a limit has ended the search of a strip.
    """

    puzzle: LifeSearch
    pattern: LifePattern | None = None
    generations: tuple[LifePattern, ...] | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    optimal: bool | None = None
    bound: int | None = None
    solutions: tuple[LifePattern, ...] | None = None
    count: int | None = None
    distinct: int | None = None
    at_least: int | None = None
    catalyst: LifePattern | None = None
    partial: LifePattern | None = None
    _finds: Sequence[Find] = field(default=(), repr=False)

    @property
    def rule(self) -> str | None:
        """The rule of the find, which the solver has chosen if the search left it open."""
        return None if self.pattern is None else str(self.pattern.rule)

    @cached_property
    def _name(self) -> Name:
        return name_of_find(self.puzzle, self._finds[0]) if self._finds else Name()

    @property
    def apgcode(self) -> str | None:
        return self._name.apgcode

    @property
    def speed(self) -> str | None:
        return self._name.speed

    @property
    def rules(self) -> str | None:
        return self._name.rules

    @property
    def is_stopgap(self) -> bool:
        return self.pattern is None and self.partial is not None

    def _fields(self, find: Find | None) -> Record:
        phases = () if find is None else phases_of(self.puzzle, find)
        fields = {
            **cell_fields(phases[0] if phases else None),
            **repeat_fields(self.puzzle, find),
            "rule": str(phases[0].rule) if phases else None,
            "generations": [phase.cells.tolist() for phase in phases] or None,
            **(name_of_find(self.puzzle, find) if find else Name())._asdict(),
        }
        if self.puzzle.catalyst and find:
            still = sorted(map(list, self.puzzle.counted(find)))
            fields |= {"population": len(still), "catalyst": still}
        return fields

    def record(self) -> Record:
        record = self._fields(self._finds[0] if self._finds else None)
        if self.optimal is not None:
            record |= self.pick("optimal", "bound")
        if self.options.get("count"):
            record |= self.pick("count", "distinct")
        if self.partial is not None:
            record["partial"] = self.partial.cells.tolist()
        if self.at_least is not None:
            record |= self.pick("at_least")
        if self.solutions is not None:
            record["solutions"] = list(map(self._fields, self._finds))
        return record

    def text(self, suffix: str = "") -> str | None:
        if self.pattern is None and self.partial is not None:
            return format_life(self.partial, suffix, "A partial ship, which does not fly.")
        if self.pattern is None:
            return None
        comment = find_comment(self.puzzle, self.pattern.box[:2], self._name)
        return format_life(self.pattern, suffix, comment)

    def bare(self) -> str | None:
        return None if self.count is None else f"{self.count}\n"

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        if self.generations is None:
            return (
                pictures(terminal, {"The longest partial ship": self.partial})
                if self.partial
                else []
            )
        return [
            f"Solution {number}" if number else "",
            *pictures(terminal, named_phases(shown_phases(self.puzzle, self._finds[0]))),
        ]

    def verdict(self) -> str:
        if self.status == Status.NONE_WITHIN_BOUND:
            return self._denial()
        found = self._what_was_found()
        return f"Unknown: {self.reason}. {found}".strip() if self.reason else found

    def _denial(self) -> str:
        if self.puzzle.strip:
            remark = (
                self.puzzle.obstacle() or "That says nothing about a wider one, or another period."
            )
            which = f"of period {self.puzzle.period}{with_conditions(self.puzzle)}"
            return f"None {which}, of any length, lies in this strip. {remark}"
        if self.puzzle.pattern:
            return f"Nothing{with_conditions(self.puzzle)} fits the file. A larger pattern might."
        remark = self.puzzle.obstacle() or "That says nothing about a larger box."
        return f"None{with_conditions(self.puzzle)} lies in this box. {remark}"

    def _what_was_found(self) -> str:
        if self.count is not None:
            return f"{plural(self.count, 'solution')}, {self.distinct:,} distinct."
        if self.at_least is not None:
            return f"At least {plural(self.at_least, 'solution')} found so far."
        if self.solutions is not None:
            return f"{plural(len(self.solutions), 'solution')} listed."
        if not self._finds:
            return ""
        found = f"Found {description(self.puzzle, self._finds[0])}."
        how_good = "" if self.optimal is None else self._how_good()
        return " ".join(filter(None, [found, how_good, self._name.sentence]))

    def _how_good(self) -> str:
        is_largest = self.options["largest"]
        if self.optimal:
            where = "that fits" if self.puzzle.pattern else "in this box"
            better = "more" if is_largest else "fewer"
            return f"None{with_conditions(self.puzzle)} {where} has {better}."
        if self.bound in (0, self.puzzle.capacity):
            return "It is not known to be the best."
        bound = f"{'at most' if is_largest else 'at least'} {self.bound}"
        return f"It is not known to be the best, which has {bound}."

    @property
    def plays(self) -> bool:
        return len(self.generations or ()) > 1

    def views(self) -> Views:
        if self.pattern is None and self.partial is not None:
            return family_of(self.partial).views(self.partial, "the longest partial ship")
        of_find = partial(find_views, self.puzzle, self.headline())
        return of_find(self._finds[0] if self._finds else None).with_others(of_find, self._finds)


def answer_with(
    search: LifeSearch, finds: Sequence[Find], wanted: int | None, common: Record
) -> SearchAnswer:
    """An answer that has these finds, and no verdict yet."""
    find = finds[0] if finds else None
    period, shift = (repeat_of(search, find) if find else None) or (None, None)
    firsts = tuple(
        in_rule_of(search, one).empty_pattern.with_cells(sorted(one[0])) for one in finds
    )
    still = sorted(search.counted(find)) if find and search.catalyst else None
    return SearchAnswer(
        status=Status.UNKNOWN,
        pattern=firsts[0] if firsts else None,
        generations=phases_of(search, find) if find else None,
        period=period,
        displacement=shift,
        solutions=None if wanted is None else firsts,
        catalyst=search.empty_pattern.with_cells(still) if still else None,
        _finds=finds,
        **common,
    )

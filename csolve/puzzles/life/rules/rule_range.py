"""The isotropic rules between two, for a search in which the solver chooses the rule.

A transition is a 3x3 block together with all its turns and flips. It is named by the least of them.
"""

import re
from collections.abc import Iterable
from functools import cache
from operator import le
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import quoted
from csolve.puzzles.life.rules.notation import BLOCKS, block_images
from csolve.puzzles.life.rules.rule import Rule, rule_named
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM

# In a partial rule of Logic Life Search, a count may have letters that it must and must not have.
_PARTIAL_COUNT = r"(?P<count>\d)(?P<required>[aceijknqrtwyz]*)(?P<forbidden>-[aceijknqrtwyz]+)?"
_EVERY_COUNT = "b012345678/s012345678"


@cache
def transitions() -> list[int]:
    """By block, its transition."""
    return [min(block_images(turn)[block] for turn in EVERY_TRANSFORM) for block in BLOCKS]


class RuleRange(NamedTuple):
    """Every transition that gives life in `least` must do so, and only those of `most` may."""

    least: Rule
    most: Rule

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}..{self.most}"

    def holds(self, rule: Rule) -> bool:
        if self.least != self.most and rule.symmetries != EVERY_TRANSFORM:
            return False
        return _is_within(self.least, rule) and _is_within(rule, self.most)

    def narrowed(self, outcomes: Iterable[tuple[int, bool]]) -> "RuleRange":
        """With the outcomes of these blocks decided, as far as they are open."""
        decided = {transitions()[block]: lives for block, lives in outcomes}
        least = bytearray(self.least.table)
        most = bytearray(self.most.table)
        for block, transition in enumerate(transitions()):
            if least[block] != most[block] and transition in decided:
                least[block] = most[block] = decided[transition]
        return RuleRange(Rule(bytes(least)), Rule(bytes(most)))


def _is_within(rule: Rule, other: Rule) -> bool:
    """Whether every block that gives life in the rule does so in the other too."""
    return all(map(le, rule.table, other.table))


def range_named(text: str, line: int | None = None) -> RuleRange:
    """One rule, `MIN..MAX`, or a partial rule.

    >>> [str(range_named(text)) for text in ("23/3", "B/S .. B2/S", "pB3a-c/S23")]
    ['B3/S23', 'B/S..B2/S', 'B3a/S..B3-c/S23']
    """
    ends = _ends_of("".join(text.split()))
    if ".." in text and not all(ends):
        raise InputError(f"rule {quoted(text)}: a range needs both ends, as in B3/S..B3/S23", line)
    least, most = (rule_named(end, line) for end in ends)
    rules = RuleRange(least, most)
    if not (rules.holds(least) and rules.holds(most)):
        cause = "both ends must be isotropic, and the second must have all that the first has"
        raise InputError(f"rule {quoted(text)}: {cause}", line)
    return rules


def _ends_of(text: str) -> tuple[str, str]:
    if re.fullmatch(r"(?i)p([bs\d/].*)?", text):
        counts = text[1:].lower() or _EVERY_COUNT
        if not re.search("[bs]", counts):  # Logic Life Search puts births first, unlike Golly.
            counts = "b" + counts.replace("/", "/s")
        least = re.sub(_PARTIAL_COUNT, _required_part, counts)
        return least, re.sub(_PARTIAL_COUNT, r"\g<count>\g<forbidden>", counts)
    least, dots, most = text.partition("..")
    return least, most if dots else least


def _required_part(count: re.Match[str]) -> str:
    return count["count"] + count["required"] if count["required"] else ""

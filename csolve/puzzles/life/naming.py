"""What hobbyists call a pattern that repeats: its apgcode, its speed and its range of rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import gcd
from string import ascii_lowercase, digits
from typing import NamedTuple

from csolve.puzzles.grid import Cell, Cells, anchored, corner, extent
from csolve.puzzles.life.ancestry import descendant
from csolve.puzzles.life.cells import cell_set
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.rules.rule import Rule
from csolve.puzzles.life.rules.rule_range import range_named
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM

STRIP_HEIGHT = 5  # rows, which one digit of an apgcode spells
_DIGITS = digits + ascii_lowercase
_MOST_CELLS = 20_000  # in all phases
_LONGEST_SIDE = 1_000


class Name(NamedTuple):
    """`speed` is None unless it moves, and `rules` unless its rule is isotropic."""

    apgcode: str | None = None
    speed: str | None = None
    rules: str | None = None

    @property
    def sentence(self) -> str:
        """It is empty if there is no name."""
        if self.apgcode is None:
            return ""
        return f"Its name is {', '.join(filter(None, [self.apgcode, self.speed]))}."


def name_of(pattern: LifePattern, longest_period: int, also: Sequence[Cells] = ()) -> Name:
    """It has none unless it repeats on the plane, and is of a size to look up.

    The rules must `also` take each of these generations to its successor.
    """
    is_plain = pattern.grid.edge == "plane" and not pattern.rule.is_b0 and pattern.listable
    if not is_plain or not 0 < pattern.population * longest_period <= _MOST_CELLS:
        return Name()
    phases = [frozenset(cell_set(pattern.cells))]
    shape = anchored(phases[0])
    while len(phases) <= longest_period and max(extent(phases[-1])) <= _LONGEST_SIDE:
        following = frozenset(descendant(pattern, set(phases[-1]), 1))
        if not following:
            break
        if anchored(following) == shape:
            (top, left), (row, column) = corner(phases[0]), corner(following)
            shift = row - top, column - left
            return Name(
                _apgcode(pattern.rule, phases, moves=any(shift)),
                speed_of(shift, len(phases)),
                _rules_for(pattern.rule, [*phases, *also]),
            )
        phases.append(following)
    return Name()


def speed_of(shift: Cell, period: int) -> str | None:
    """
    >>> speed_of((0, -2), 4), speed_of((1, 1), 4), speed_of((1, -2), 6)
    ('c/2 orthogonal', 'c/4 diagonal', '(2,1)c/6')
    """
    common = gcd(*shift, period)
    less, more = sorted(abs(cells) // common for cells in shift)
    if not more:
        return None
    fraction = "c" if period == common else f"c/{period // common}"
    if less not in (0, more):
        return f"({more},{less}){fraction}"
    return f"{more if more > 1 else ''}{fraction} {'diagonal' if less else 'orthogonal'}"


def _apgcode(rule: Rule, phases: list[Cells], *, moves: bool) -> str:
    """Of all phases and turns, the shortest spelling counts, and then the first in ASCII."""
    spellings = (
        _spelled(anchored(frozenset(map(turn.apply, cells))))
        for cells in phases
        for turn in rule.symmetries
    )
    prefix = f"xq{len(phases)}" if moves else f"xp{len(phases)}"
    if prefix == "xp1":
        prefix = f"xs{len(phases[0])}"
    return f"{prefix}_{min(spellings, key=lambda text: (len(text), text))}"


def _spelled(cells: Cells) -> str:
    strips: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for row, column in cells:
        strips[row // STRIP_HEIGHT][column] += 1 << row % STRIP_HEIGHT
    texts = (
        "".join(_DIGITS[strip[column]] for column in range(max(strip, default=-1) + 1))
        for strip in map(strips.__getitem__, range(max(strips) + 1))
    )
    return re.sub("0{2,39}", _gap, "z".join(texts))


def _gap(zeros: re.Match[str]) -> str:
    columns = len(zeros[0])
    return {2: "w", 3: "x"}.get(columns) or f"y{_DIGITS[columns - 4]}"


def _rules_for(rule: Rule, generations: Iterable[Cells]) -> str | None:
    if rule.symmetries != EVERY_TRANSFORM:
        return None
    blocks = {0}.union(*map(_blocks_in, generations))
    rules = range_named("p").narrowed((block, bool(rule.table[block])) for block in blocks)
    return f"{rules.least}..{rules.most}"


def _blocks_in(cells: Cells) -> Iterator[int]:
    blocks = Counter[Cell]()
    for cell in cells:
        for place, neighbour in enumerate(Grid().neighbourhood(cell)):
            blocks[neighbour] += 1 << place
    return iter(blocks.values())

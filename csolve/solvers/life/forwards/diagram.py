"""A rule as a circuit of AND and XOR, which steps all the cells of a word at once.

The circuit is a decision diagram. Each gate splits the rule on one cell of the 3x3 block:

    rule = (rule if the cell is dead) XOR (the cell AND what changes if it lives)
"""

from functools import cache
from operator import xor
from typing import NamedTuple

from csolve.puzzles.life.rules.rule import Rule

# Values are numbered: 0 and 1 are those two constants, and the outputs of the gates follow.
FIRST_GATE = 2


class Gate(NamedTuple):
    """Its output is value `base` XOR (the cell at `place` AND value `change`)."""

    place: int
    base: int
    change: int


@cache
def diagram(rule: Rule) -> list[Gate]:
    """The gates in the order in which to work them out. The last gives the next state."""
    numbers: dict[Gate, int] = {}

    def value_of(table: bytes, place: int) -> int:
        """Add the gates for a truth table of the cells from `place` on, and return its value."""
        if len(table) == 1:
            return table[0]
        half = len(table) // 2
        if_dead = table[:half]
        if_live = table[half:]
        change = value_of(bytes(map(xor, if_dead, if_live)), place + 1)
        base = value_of(if_dead, place + 1)
        if not change:
            return base
        return numbers.setdefault(Gate(place, base, change), FIRST_GATE + len(numbers))

    value_of(rule.table, 0)
    return list(numbers)

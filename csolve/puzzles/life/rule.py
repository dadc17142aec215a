"""A two-state rule on the 3x3 block, as a table of 512 outcomes."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from csolve.puzzles.life.notation import BLOCKS, CENTRE, moved_block, name_of, table_of
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM, Transform, block_order


@dataclass(frozen=True, repr=False)
class Rule:
    """`table[block]` is the middle cell's next state. The block's top left is its highest bit."""

    table: bytes

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"Rule({self._name!r})"

    @cached_property
    def _name(self) -> str:
        return name_of(self.table)

    @property
    def is_b0(self) -> bool:
        """Whether a cell is born with no live neighbour."""
        return bool(self.table[0])

    @cached_property
    def without_background(self) -> tuple["Rule", "Rule"]:
        """What a B0 rule does to cells that differ from the background, from even and odd ages."""
        inverted = bytes(1 - state for state in self.table)
        if self.table[-1]:
            return Rule(inverted[::-1]), Rule(inverted[::-1])
        return Rule(inverted), Rule(self.table[::-1])

    @cached_property
    def birth(self) -> frozenset[int]:
        """The counts of live neighbours with which a dead cell is always born."""
        return self._counts(0)

    @cached_property
    def survival(self) -> frozenset[int]:
        return self._counts(CENTRE)

    def _counts(self, centre: int) -> frozenset[int]:
        ending = (b ^ centre for b in BLOCKS if b & CENTRE == centre and not self.table[b])
        return frozenset(range(9)) - {near.bit_count() for near in ending}

    def outcome(self, alive: bool, neighbours: int) -> bool:
        """The next state, if the rule is totalistic."""
        return neighbours in (self.survival if alive else self.birth)

    @cached_property
    def is_totalistic(self) -> bool:
        """Whether only the count of live neighbours matters, as in a B/S rule."""
        return self.table == bytes(
            self.outcome(block & CENTRE > 0, (block & ~CENTRE).bit_count()) for block in BLOCKS
        )

    @cached_property
    def symmetries(self) -> tuple[Transform, ...]:
        """The turns and flips that leave the rule as it is."""
        return tuple(
            transform
            for transform in EVERY_TRANSFORM
            for order in [block_order(transform)]
            if self.is_totalistic
            or all(self.table[moved_block(b, order)] == self.table[b] for b in BLOCKS)
        )


@lru_cache(maxsize=64)
def rule_named(text: str, line: int | None = None) -> Rule:
    """
    >>> [str(rule_named(text)) for text in ("23/36", "b2ceikn_s12", "S1/B1v")]
    ['B36/S23', 'B2-a/S12', 'B1/S1V']
    """
    return Rule(table_of(text, line))


CONWAY = rule_named("B3/S23")

"""A two-state rule on the 3x3 block, as a table of 512 outcomes."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from csolve.puzzles.life.rules.notation import BLOCKS, CENTRE, block_images, name_of, table_of
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM, Transform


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

    @property
    def is_s8(self) -> bool:
        """Whether a cell survives with eight live neighbours."""
        return bool(self.table[-1])

    @cached_property
    def without_background(self) -> tuple["Rule", "Rule"]:
        """What a B0 rule does to cells that differ from the background, from even and odd ages.

        With S8 the background stays live. Without it, the background is live at odd ages only.
        """
        # A reversed table reads inverted cells, and one with inverted entries writes them.
        inverted = bytes(1 - state for state in self.table)
        if self.is_s8:
            return Rule(inverted[::-1]), Rule(inverted[::-1])
        return Rule(inverted), Rule(self.table[::-1])

    @cached_property
    def birth(self) -> frozenset[int]:
        """The counts of live neighbours with which a dead cell is always born."""
        return self._counts(0)

    @cached_property
    def survival(self) -> frozenset[int]:
        """The counts of live neighbours with which a live cell always survives."""
        return self._counts(CENTRE)

    def _counts(self, centre: int) -> frozenset[int]:
        can_end_dead = {
            _live_neighbours(block)
            for block in BLOCKS
            if block & CENTRE == centre and not self.table[block]
        }
        return frozenset(range(9)) - can_end_dead

    def outcome(self, alive: bool, neighbours: int) -> bool:
        """The next state, if the rule is totalistic."""
        return neighbours in (self.survival if alive else self.birth)

    @cached_property
    def is_totalistic(self) -> bool:
        """Whether only the count of live neighbours matters, as in a B/S rule."""
        return self.table == bytes(
            self.outcome(bool(block & CENTRE), _live_neighbours(block)) for block in BLOCKS
        )

    @cached_property
    def symmetries(self) -> tuple[Transform, ...]:
        """The turns and flips that leave the rule as it is."""
        return tuple(filter(self._is_unchanged_by, EVERY_TRANSFORM))

    def _is_unchanged_by(self, transform: Transform) -> bool:
        return bytes(self.table[image] for image in block_images(transform)) == self.table


def _live_neighbours(block: int) -> int:
    return (block & ~CENTRE).bit_count()


@lru_cache(maxsize=64)
def rule_named(text: str, line: int | None = None) -> Rule:
    """The rule that a text spells. `line` is for the error message.

    >>> [str(rule_named(text)) for text in ("23/36", "b2ceikn_s12", "S1/B1v")]
    ['B36/S23', 'B2-a/S12', 'B1/S1V']
    """
    return Rule(table_of(text, line))


CONWAY = rule_named("B3/S23")

"""What an engine for ships is asked, and the states of its search."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.searches.shapes import shape_of
from csolve.puzzles.life.searches.strip import Strip

_LEAST_QUOTA = 32  # Saved checkpoints depend on it.
_WIDEST_TABLE = 11  # free cells in a line


class State(NamedTuple):
    """The last slabs, as numbers. The first of them is slab number `stair`, or one like it."""

    stair: int
    slabs: tuple[int, ...]


class Request(NamedTuple):
    """Asks for the slabs that can follow a state, other than those that are `known`.

    In a wide strip they are too many to list. So a reply of exactly `quota` may leave some out.
    """

    state: State
    known: tuple[int, ...]

    @property
    def quota(self) -> int:
        return max(_LEAST_QUOTA, len(self.known))

    @property
    def numbers(self) -> tuple[int, ...]:
        """Its name in a checkpoint."""
        return self.state.stair, *self.state.slabs, len(self.known)


@dataclass(frozen=True)
class FindShips:
    """Asks for ships of different shapes. The details are the cells of the longest partial one."""

    puzzle: LifeSearch
    strip: Strip
    solutions: int | None = None

    @property
    def wanted(self) -> int:
        return self.solutions or 1

    def key(self, solution: Find) -> Hashable:
        return shape_of(self.puzzle, solution)

    @property
    def is_mirrored(self) -> bool:
        return bool(self.puzzle.conditions.transforms)

    @property
    def memory(self) -> int:
        """How many slabs a state holds. A diagonal mirror ties cells that are further apart."""
        return max(2, self.strip.width // 2) if self.is_mirrored and self.strip.across else 2

    @property
    def free_width(self) -> int:
        return (self.strip.width + 1) // 2 if self.is_mirrored else self.strip.width

    @property
    def fits_tables(self) -> bool:
        strip = self.strip
        keeps_mirror = set(self.puzzle.conditions.transforms) <= set(self.puzzle.rule.symmetries)
        is_plain = not strip.across and abs(strip.along) < strip.period and keeps_mirror
        return is_plain and 2 <= self.free_width <= _WIDEST_TABLE

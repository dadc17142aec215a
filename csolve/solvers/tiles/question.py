"""What a tile engine is asked. Its solutions are faces, and the cost of a board is its clashes."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from csolve.puzzles.tiles.filling import Filled
from csolve.puzzles.tiles.rules import Tile, TilePuzzle


@dataclass(frozen=True)
class SolveTiles:
    """Find a board or list `solutions`; with `count`, go on and count them all."""

    puzzle: TilePuzzle
    count: bool = False
    solutions: int | None = None
    unique: bool = False
    distinct: bool = False  # List no board that is a turn of another.
    encoding: str | None = None
    first: tuple[Tile | None, ...] | None = None  # a board for `best` to start from
    anchor: bool = True  # Keep one tile from turning, where that loses only turns of a board.

    @property
    def wanted(self) -> int:
        """How many boards the answer shows. It takes a second one to refute uniqueness."""
        if self.unique:
            return 2
        return self.solutions or 1

    @property
    def boards(self) -> int:
        """How many boards an engine must find, to be sure that the wanted ones are among them.

        Where turns of a board count as one, each board but the last may come with all its turns.
        """
        if self.unique or self.distinct:
            return self.puzzle.graph.most_turns * (self.wanted - 1) + 1
        return self.wanted


@dataclass(frozen=True)
class DrawUnique:
    """Draw puzzles with `make` until one has a single solution. `puzzle` is the first drawn."""

    puzzle: TilePuzzle
    make: Callable[[Random], tuple[TilePuzzle, object]]


@dataclass(frozen=True)
class ListSlips:
    """Which single corrections solve a puzzle that has no solution? Each is a `Repaired`."""

    puzzle: TilePuzzle


@dataclass(frozen=True)
class FewestChanges:
    """How few sides must change? It is known to be at least `least`.

    Each solution is a `Repaired`, and its cost is the number of sides that it changes.
    """

    puzzle: TilePuzzle
    least: int


@dataclass(frozen=True)
class OtherColours:
    """Asks for solutions in which a `?` has another colour than it has in `filled`.

    Each solution is a `Repaired`.
    """

    puzzle: TilePuzzle
    filled: tuple[Filled, ...]


class Counts(NamedTuple):
    found: int
    distinct: int

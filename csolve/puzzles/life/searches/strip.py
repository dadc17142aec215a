"""A strip of fixed width and any length, along which a spaceship flies.

The search goes from the ship's front to its back. A *line* is one row of the strip in one
generation. A *slab* has one line of each generation: those that lie equally far behind the moving
front. The rule ties each slab only to the one before it and the one after it.
"""

from math import gcd
from typing import NamedTuple

from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box

Spot = tuple[int, Cell]  # a generation, and a cell in it


class Strip(NamedTuple):
    """It runs down the rows, or along the columns if it `lies`.

    In each `period`, the ship moves `along` it, and may drift `across` with it.
    """

    lies: bool
    width: int
    period: int
    along: int
    across: int

    @classmethod
    def of(cls, size: tuple[int, int], period: int, shift: Cell) -> "Strip":
        lies = size[1] == 0
        along, across = shift[::-1] if lies else shift
        return cls(lies, max(size), period, along, across)

    def _turned(self, cell: Cell) -> Cell:
        """From a row and a column to along and across, or back."""
        return (cell[1], cell[0]) if self.lies else cell

    def _edge(self, along: int) -> int:
        return along * self.across // self.along

    def holds(self, cell: Cell) -> bool:
        along, across = self._turned(cell)
        return 0 <= across - self._edge(along) < self.width

    @property
    def middle(self) -> Box:
        """A box whose centre lies on the strip's middle line."""
        if self.across:
            return Box(*self._turned((0, self.width // 2)), 1, 1)
        return Box(0, 0, *self._turned((1, self.width)))

    @property
    def mirror(self) -> str | None:
        """The symmetry about that line, if the strip has one."""
        if not self.across:
            return "D2-" if self.lies else "D2|"
        if abs(self.across) != abs(self.along) or self.width % 2 == 0:
            return None
        return "D2\\" if self.across == self.along else "D2/"

    @property
    def stairs(self) -> int:
        """After so many slabs, the strip's edge has the same steps again."""
        return abs(self.along) // gcd(self.along, self.across)

    @property
    def generations(self) -> list[int]:
        """In the order of a slab's lines, which is front first."""
        return sorted(range(self.period), key=lambda time: time * abs(self.along) % self.period)

    def line(self, slab: int, generation: int, margin: int = 0) -> list[Cell]:
        """The cells of one line. A margin adds all those that the lines beside it could reach."""
        behind = slab - generation * abs(self.along) // self.period
        along = -behind if self.along > 0 else behind
        edges = [self._edge(along + step) for step in (-margin, margin)]
        columns = range(min(edges) - margin, max(edges) + self.width + margin)
        return [self._turned((along, across)) for across in columns]

    def spots(self, slab: int) -> list[Spot]:
        """Written as a number, a slab has a bit for each of these, from the lowest up."""
        return [(time, cell) for time in self.generations for cell in self.line(slab, time)]

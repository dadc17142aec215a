"""What searches and ancestors may both ask of a pattern: a symmetry, and a population."""

from collections.abc import Set as AbstractSet
from typing import NamedTuple

from csolve.base.arguments import require_among
from csolve.base.errors import OptionError
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.symmetry import SYMMETRIES, Transform

Population = int | tuple[int | None, int | None]


class Conditions(NamedTuple):
    symmetry: str = "C1"
    least: int = 0
    most: int | None = None

    @property
    def transforms(self) -> tuple[Transform, ...]:
        return SYMMETRIES[self.symmetry]

    @property
    def bounds_population(self) -> bool:
        return self.least > 0 or self.most is not None

    def options(self) -> dict[str, object]:
        """Only those that are set."""
        stated: dict[str, object] = {"symmetry": self.symmetry} if self.transforms else {}
        return stated | ({"population": [self.least, self.most]} if self.bounds_population else {})

    def in_words(self) -> list[str]:
        words = [f"symmetry {self.symmetry}"] if self.transforms else []
        return words + ([f"population {self.span}"] if self.bounds_population else [])

    @property
    def span(self) -> str:
        if self.least == self.most:
            return str(self.least)
        if self.most is None:
            return f"at least {self.least}"
        return f"{self.least} to {self.most}" if self.least else f"at most {self.most}"

    def population_faults(self, cells: AbstractSet[Cell]) -> list[str]:
        fits = self.least <= len(cells) and (self.most is None or len(cells) <= self.most)
        return [] if fits else [f"its population is {len(cells)}, and should be {self.span}"]

    def symmetry_faults(self, cells: AbstractSet[Cell], box: Box, grid: Grid) -> list[str]:
        images = (grid.wrapped(t.apply(cell, box)) for t in self.transforms for cell in cells)
        return [] if all(image in cells for image in images) else [f"it lacks {self.symmetry}"]


def conditions_of(symmetry: str | None, population: Population | None, box: Box) -> Conditions:
    """The public arguments, checked. The symmetry is about the centre of the box."""
    require_among(SYMMETRIES, symmetry=(symmetry := (symmetry or "C1").upper()))
    require_square(f"`symmetry` {symmetry}", SYMMETRIES[symmetry], box)
    span = population if isinstance(population, tuple | list) else (population, population)
    if len(span) != 2 or not all(n is None or (type(n) is int and n >= 0) for n in span):
        raise OptionError("`population` must be a count of cells, or the least and the most")
    least, most = span
    if most is not None and (least or 0) > most:
        raise OptionError(f"`population` {least}..{most} is an empty range")
    return Conditions(symmetry, least or 0, most)


def require_square(name: str, transforms: tuple[Transform, ...], box: Box) -> None:
    if box.rows != box.columns and any(transform.swaps for transform in transforms):
        raise OptionError(f"{name} needs a square box, and the box is {box.rows}x{box.columns}")

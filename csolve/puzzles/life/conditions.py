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
    """The name of a symmetry, and the least and the most live cells. C1 is no symmetry."""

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
        """The conditions that are set, as an answer records them."""
        options: dict[str, object] = {}
        if self.transforms:
            options["symmetry"] = self.symmetry
        if self.bounds_population:
            options["population"] = [self.least, self.most]
        return options

    def in_words(self) -> list[str]:
        words = []
        if self.transforms:
            words.append(f"symmetry {self.symmetry}")
        if self.bounds_population:
            words.append(f"population {self.span}")
        return words

    @property
    def span(self) -> str:
        """The allowed populations, in words."""
        if self.least == self.most:
            return str(self.least)
        if self.most is None:
            return f"at least {self.least}"
        if self.least:
            return f"{self.least} to {self.most}"
        return f"at most {self.most}"

    def population_faults(self, cells: AbstractSet[Cell]) -> list[str]:
        too_few = len(cells) < self.least
        too_many = self.most is not None and len(cells) > self.most
        if too_few or too_many:
            return [f"its population is {len(cells)}, and should be {self.span}"]
        return []

    def symmetry_faults(self, cells: AbstractSet[Cell], box: Box, grid: Grid) -> list[str]:
        for transform in self.transforms:
            images = (grid.wrapped(transform.apply(cell, box)) for cell in cells)
            if not all(image in cells for image in images):
                return [f"it lacks {self.symmetry}"]
        return []


def conditions_of(symmetry: str | None, population: Population | None, box: Box) -> Conditions:
    """The public arguments, checked. The symmetry is about the centre of the box."""
    symmetry = (symmetry or "C1").upper()
    require_among(SYMMETRIES, symmetry=symmetry)
    require_square(f"`symmetry` {symmetry}", SYMMETRIES[symmetry], box)
    least, most = _population_bounds(population)
    return Conditions(symmetry, least, most)


def _population_bounds(population: Population | None) -> tuple[int, int | None]:
    bounds = population if isinstance(population, tuple | list) else (population, population)
    if len(bounds) != 2 or not all(map(_is_count_or_none, bounds)):
        raise OptionError("`population` must be a count of cells, or the least and the most")
    least = bounds[0] or 0
    most = bounds[1]
    if most is not None and least > most:
        raise OptionError(f"`population` {least}..{most} is an empty range")
    return least, most


def _is_count_or_none(bound: object) -> bool:
    return bound is None or (type(bound) is int and bound >= 0)


def require_square(name: str, transforms: tuple[Transform, ...], box: Box) -> None:
    if box.rows != box.columns and any(transform.swaps for transform in transforms):
        raise OptionError(f"{name} needs a square box, and the box is {box.rows}x{box.columns}")

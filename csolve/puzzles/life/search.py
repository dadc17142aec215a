"""A search for a Life pattern: what it asks, and the check of a find."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import gcd
from typing import NamedTuple

from csolve.base import limits
from csolve.base.arguments import require_among, require_at_least
from csolve.base.errors import MissingOptionError, OptionError
from csolve.base.text import plural
from csolve.puzzles.grid import Cell, Cells, all_cells, anchored, place_name, shifted
from csolve.puzzles.life.ancestry import descendant
from csolve.puzzles.life.cells import Box, as_cells
from csolve.puzzles.life.conditions import Conditions, Population, conditions_of, require_square
from csolve.puzzles.life.pattern import EDGES, Grid, LifePattern
from csolve.puzzles.life.rule import CONWAY, Rule, rule_named
from csolve.puzzles.life.symmetry import IDENTITY, TRANSFORMS, Transform
from csolve.puzzles.puzzle import Puzzle

Find = tuple[Cells, ...]  # the live cells of each generation
_MOST_FAULTS = 20


class Word(NamedTuple):
    """A cell of a search pattern. `name` is 1, * or a variable, and 0 is a negated 1."""

    name: str = "*"
    negated: bool = False
    freed: bool = False  # from following the generation before


@dataclass(frozen=True, kw_only=True)
class LifeSearch(Puzzle):
    """Generation `period` is generation 0 after `transform` and `shift`, and those before it lie in
    a box of `size`. `population` is a count, or the least and the most; either may be None.

    A search that was read from a file has its `pattern`, and need not have a period.
    """

    family = "life search"

    size: tuple[int, int]
    period: int | None = None
    shift: tuple[int, int] = (0, 0)
    transform: str | None = None
    subperiods: bool = False
    symmetry: str | None = None
    population: Population | None = None
    rule: Rule = CONWAY
    edge: str = "plane"
    pattern: tuple[tuple[Word, ...], ...] = field(default=(), repr=False)  # row by row
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    assumed: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for name in ("size", "shift"):
            object.__setattr__(self, name, pair := tuple(getattr(self, name)))
            if [type(n) for n in pair] != [int, int]:
                raise OptionError(f"`{name}` must be two whole numbers")
        if isinstance(self.rule, str):
            object.__setattr__(self, "rule", rule_named(self.rule))
        if self.period is None and (not self.pattern or any(self.shift) or self.transform):
            object.__setattr__(self, "period", 1)
        require_at_least(1, size=min(self.size), period=self.period)
        require_among(TRANSFORMS, transform=self.transform)
        require_among(EDGES, edge=self.edge)
        limits.require_at_most(
            self.area * self.length, limits.SEARCH_CELLS, "cells in all generations"
        )
        limits.require_at_most(max(map(abs, self.shift)), limits.LIFE_COORDINATE, "cells of shift")
        require_square(f"`transform` {self.transform}", (self.turn,), self.box)
        if self.turn not in self.rule.symmetries:
            raise OptionError(
                f"the rule is not the same after `transform` {self.transform}, so a find would "
                "not repeat"
            )
        if self.rule.is_b0 and self.edge == "plane":
            raise MissingOptionError(
                f"{self.rule} is a B0 rule, which fills the plane: "
                'give `edge="dead"` or `edge="torus"`'
            )
        conditions_of(self.symmetry, self.population, self.box)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def area(self) -> int:
        return self.size[0] * self.size[1]

    @property
    def length(self) -> int:
        """How many generations a find lists."""
        return max(self.period or 1, len(self.pattern))

    @cached_property
    def grid(self) -> Grid:
        return Grid() if self.edge == "plane" else Grid(self.edge, *self.size)

    @cached_property
    def conditions(self) -> Conditions:
        return conditions_of(self.symmetry, self.population, self.box)

    @property
    def turn(self) -> Transform:
        return TRANSFORMS.get(self.transform or "", IDENTITY)

    @cached_property
    def blank(self) -> LifePattern:
        """An empty pattern under this rule. Golly centres a grid on its origin."""
        offset = -(self.grid.rows // 2), -(self.grid.columns // 2)
        return LifePattern(as_cells(()), self.rule, self.grid, offset=offset)

    def words(self, generation: int) -> Iterable[tuple[Cell, Word]]:
        """What the search pattern says of one generation, if anything."""
        if generation >= len(self.pattern):
            return ()
        return zip(all_cells(*self.size), self.pattern[generation], strict=True)

    def freed(self, generation: int) -> Cells:
        return frozenset(cell for cell, word in self.words(generation) if word.freed)

    @cached_property
    def frees_cells(self) -> bool:
        return any(word.freed for words in self.pattern[1:] for word in words)

    def moved(self, cell: Cell) -> Cell:
        """Where a cell of generation 0 is after one period."""
        row, column = self.turn.apply(cell, self.box)
        return self.grid.wrapped((row + self.shift[0], column + self.shift[1]))

    def slid(self, cell: Cell, shift: Cell) -> Cell:
        return self.grid.wrapped((cell[0] + shift[0], cell[1] + shift[1]))

    @property
    def whole_cycle(self) -> tuple[int, Cell]:
        """The generations and the shift after which the transform has come full circle."""
        periods, shift = 1, self.shift
        axes = [self.turn.apply(axis) for axis in ((1, 0), (0, 1))]
        while axes != [(1, 0), (0, 1)]:
            down, right = self.turn.apply(shift)
            periods, shift = periods + 1, (down + self.shift[0], right + self.shift[1])
            axes = [self.turn.apply(axis) for axis in axes]
        return periods * (self.period or 1), shift

    def shorter_periods(self) -> Iterator[tuple[int, Cell]]:
        """Each earlier generation that could be generation 0 again, with its shift.

        A pattern has one speed, which leaves one shift. On a torus, several shifts may add up to
        the whole one, and the pattern could also stand still. By the rule alone, it can repeat
        only after a divisor of its period. With freed cells it can do so at any time.
        """
        cycle, whole = self.whole_cycle
        for period in range(1, self.period or 1):
            common, shifts = gcd(cycle, period), []
            could_repeat = common == period or self.frees_cells
            if self.edge == "torus":
                shifts.append((0, 0))
            if self.transform or could_repeat:
                down, right = (
                    self._shares(total * period // common, axis, cycle // common)
                    for axis, total in enumerate(whole)
                )
                shifts += product(down, right)
            moves = self.transform or any(self.slid((0, 0), whole))
            if self.edge == "torus" and not moves:
                shifts = [(0, 0)] if could_repeat else []
            yield from ((period, shift) for shift in dict.fromkeys(shifts))

    def _shares(self, total: int, axis: int, times: int) -> list[int]:
        """The steps along an axis that, taken so many times, come to the total."""
        if self.edge != "torus":
            return [] if total % times else [total // times]
        length = self.size[axis]
        steps = range(-((length - 1) // 2), length // 2 + 1)
        return [step for step in steps if (step * times - total) % length == 0]

    def obstacle(self) -> str | None:
        """Why the request cannot be met in any rule, if that is plain."""
        least, most = self.conditions.least, self.conditions.most
        if least > self.area:
            return f"The box has room for only {plural(self.area, 'cell')}."
        if self.period is None:
            return None
        if most == 0:
            return "A pattern that repeats must have a live cell."
        if self.edge == "torus" or self.pattern:
            return None
        cycle, shift = self.whole_cycle
        if max(map(abs, shift)) > cycle:
            return "No pattern moves by more than one cell a generation."
        keeps = all(turn.apply(shift) == shift for turn in self.conditions.transforms)
        if not keeps and set(self.conditions.transforms) <= set(self.rule.symmetries):
            return f"A pattern with symmetry {self.conditions.symmetry} cannot move that way."
        return None

    def repeat_of(self, find: Find) -> tuple[int, Cell] | None:
        """The first generation that is generation 0 again, with its shift."""
        for period, shift in self.shorter_periods():
            if find[period] == {self.slid(cell, shift) for cell in find[0]}:
                return period, shift
        return None if self.period is None else (self.period, self.shift)

    def evolved(self, first: Cells) -> Find:
        """The find that starts with these cells, if none is freed from the rule."""
        find = [first]
        while len(find) < self.length:
            find.append(frozenset(descendant(self.blank, set(find[-1]), 1)))
        return tuple(find)

    def shape_of(self, find: Find) -> Hashable:
        """The same for finds that differ by a shift, a turn or flip of the rule, or their phase.

        Where cells are freed, generation 0 does not settle the others, so it alone counts.
        """
        phases = find[: 1 if self.frees_cells else self.period or 1]
        square = self.edge != "torus" or self.size[0] == self.size[1]
        turns = [turn for turn in self.rule.symmetries if square or not turn.swaps]
        return frozenset(
            min(self._normal(frozenset(map(turn.apply, phase))) for turn in turns)
            for phase in phases
        )

    def _normal(self, cells: Cells) -> tuple[Cell, ...]:
        if self.edge != "torus" or not cells:
            return tuple(sorted(cells and anchored(cells)))
        images = (map(self.grid.wrapped, shifted(cells, -row, -column)) for row, column in cells)
        return min(tuple(sorted(image)) for image in images)


def find_faults(search: LifeSearch, find: Sequence[Cells]) -> list[str]:
    """What the rules and the search's conditions say against these generations."""
    if len(find) != search.length:
        return [f"it lists {len(find)} generations, and the search has {search.length}"]
    rows, columns = search.size
    for generation, cells in enumerate(find):
        if not all(map(search.box.holds, cells)):
            return [f"generation {generation} leaves the {rows}x{columns} box"]
    faults = [*_step_faults(search, find), *_word_faults(search, find)][:_MOST_FAULTS]
    faults += search.conditions.population_faults(find[0])
    for cells in find:
        faults += search.conditions.symmetry_faults(cells, search.box, search.grid)
    if search.period is not None and not find[0]:
        faults.append("it is empty")
    elif (repeat := search.repeat_of(tuple(find))) and not search.subperiods:
        faults += [f"it repeats sooner, in generation {repeat[0]}"] * (repeat[0] != search.period)
    return list(dict.fromkeys(faults))


def _step_faults(search: LifeSearch, find: Sequence[Cells]) -> Iterator[str]:
    reached = [descendant(search.blank, set(cells), 1) for cells in find]
    for generation in range(1, len(find)):
        if wrong := (reached[generation - 1] ^ find[generation]) - search.freed(generation):
            yield f"generation {generation} breaks the rule at {place_name(min(wrong))}"
    if period := search.period:
        last = find[period] if period < len(find) else reached[-1]
        if wrong := {*last} ^ set(map(search.moved, find[0])):
            yield f"generation {period} is not generation 0 again, at {place_name(min(wrong))}"


def _word_faults(search: LifeSearch, find: Sequence[Cells]) -> Iterator[str]:
    states = {"1": True}
    for generation, cells in enumerate(find):
        for cell, (name, negated, _) in search.words(generation):
            state = (cell in cells) != negated
            if name != "*" and states.setdefault(name, state) != state:
                yield f"generation {generation} differs from the file at {place_name(cell)}"

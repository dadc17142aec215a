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
UNIT_STEPS = ((1, 0), (0, 1))  # one cell down, and one cell to the right


class PatternCell(NamedTuple):
    """A cell of a search pattern. `name` is 1, * or a variable, and 0 is a negated 1.

    A cell that is `freed` need not follow by the rule from the generation before.
    """

    name: str = "*"
    negated: bool = False
    freed: bool = False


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
    pattern: tuple[tuple[PatternCell, ...], ...] = field(default=(), repr=False)  # row by row
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    assumed: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        self._normalise_fields()
        self._require_valid_options()
        self._require_suitable_rule()
        conditions_of(self.symmetry, self.population, self.box)  # It raises if they are wrong.

    def _normalise_fields(self) -> None:
        for name in ("size", "shift"):
            pair = tuple(getattr(self, name))
            if len(pair) != 2 or any(type(number) is not int for number in pair):
                raise OptionError(f"`{name}` must be two whole numbers")
            object.__setattr__(self, name, pair)
        if isinstance(self.rule, str):
            object.__setattr__(self, "rule", rule_named(self.rule))
        needs_period = not self.pattern or any(self.shift) or self.transform
        if self.period is None and needs_period:
            object.__setattr__(self, "period", 1)

    def _require_valid_options(self) -> None:
        require_at_least(1, size=min(self.size), period=self.period)
        require_among(TRANSFORMS, transform=self.transform)
        require_among(EDGES, edge=self.edge)
        cells = self.area * self.length
        limits.require_at_most(cells, limits.SEARCH_CELLS, "cells in all generations")
        limits.require_at_most(max(map(abs, self.shift)), limits.LIFE_COORDINATE, "cells of shift")
        require_square(f"`transform` {self.transform}", (self.turn,), self.box)

    def _require_suitable_rule(self) -> None:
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

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def area(self) -> int:
        rows, columns = self.size
        return rows * columns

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
        """The turn or flip that `transform` names."""
        return TRANSFORMS.get(self.transform or "", IDENTITY)

    @cached_property
    def empty_pattern(self) -> LifePattern:
        """An empty pattern under this rule. Golly centres a grid on its origin."""
        offset = -(self.grid.rows // 2), -(self.grid.columns // 2)
        return LifePattern(as_cells(()), self.rule, self.grid, offset=offset)

    def words(self, generation: int) -> Iterable[tuple[Cell, PatternCell]]:
        """What the search pattern says of one generation, if anything."""
        if generation >= len(self.pattern):
            return ()
        return zip(all_cells(*self.size), self.pattern[generation], strict=True)

    def freed(self, generation: int) -> Cells:
        """The cells of one generation that need not follow from the generation before."""
        return frozenset(cell for cell, word in self.words(generation) if word.freed)

    @cached_property
    def frees_cells(self) -> bool:
        return any(word.freed for words in self.pattern[1:] for word in words)

    def after_period(self, cell: Cell) -> Cell:
        """Where a cell of generation 0 is after one period."""
        return self.shifted_cell(self.turn.apply(cell, self.box), self.shift)

    def shifted_cell(self, cell: Cell, shift: Cell) -> Cell:
        """Where a cell is after a shift, which on a torus may wrap round."""
        row, column = cell
        down, right = shift
        return self.grid.wrapped((row + down, column + right))

    @property
    def whole_cycle(self) -> tuple[int, Cell]:
        """The generations and the shift after which the transform has come full circle."""
        periods = 1
        shift = self.shift
        # The transform is applied again and again, until both axes point as they did at first.
        steps = tuple(map(self.turn.apply, UNIT_STEPS))
        while steps != UNIT_STEPS:
            periods += 1
            down, right = self.turn.apply(shift)
            shift = down + self.shift[0], right + self.shift[1]
            steps = tuple(map(self.turn.apply, steps))
        return periods * (self.period or 1), shift

    def shorter_periods(self) -> Iterator[tuple[int, Cell]]:
        """Each earlier generation that could be generation 0 again, with its shift.

        A pattern has one speed, which leaves one shift. On a torus, several shifts may add up to
        the whole one, and the pattern could also stand still. By the rule alone, it can repeat
        only after a divisor of its period. With freed cells it can do so at any time.
        """
        cycle, cycle_shift = self.whole_cycle
        for period in range(1, self.period or 1):
            for shift in self._possible_shifts(period, cycle, cycle_shift):
                yield period, shift

    def _possible_shifts(self, period: int, cycle: int, cycle_shift: Cell) -> list[Cell]:
        """The shifts with which generation 0 could come again after a shorter period."""
        common = gcd(cycle, period)
        could_repeat = common == period or self.frees_cells
        shifts = []
        if self.edge == "torus":
            moves = self.transform or any(self.grid.wrapped(cycle_shift))
            if not moves:
                return [(0, 0)] if could_repeat else []
            shifts.append((0, 0))
        if self.transform or could_repeat:
            # The two periods meet after this many of each, and must then have moved equally far.
            short_periods = cycle // common
            cycles = period // common
            downs = self._steps_adding_up(0, short_periods, cycles * cycle_shift[0])
            rights = self._steps_adding_up(1, short_periods, cycles * cycle_shift[1])
            shifts += product(downs, rights)
        return list(dict.fromkeys(shifts))

    def _steps_adding_up(self, axis: int, times: int, total: int) -> list[int]:
        """The steps along an axis that, taken so many times, come to the total."""
        if self.edge != "torus":
            return [] if total % times else [total // times]
        length = self.size[axis]
        steps = range(-((length - 1) // 2), length // 2 + 1)
        return [step for step in steps if (step * times - total) % length == 0]

    def obstacle(self) -> str | None:
        """Why the request cannot be met in any rule, if that is plain."""
        if self.conditions.least > self.area:
            return f"The box has room for only {plural(self.area, 'cell')}."
        if self.period is None:
            return None
        if self.conditions.most == 0:
            return "A pattern that repeats must have a live cell."
        if self.edge == "torus" or self.pattern:
            return None
        return self._obstacle_to_moving()

    def _obstacle_to_moving(self) -> str | None:
        cycle, shift = self.whole_cycle
        if max(map(abs, shift)) > cycle:
            return "No pattern moves by more than one cell a generation."
        transforms = self.conditions.transforms
        shift_is_symmetric = all(transform.apply(shift) == shift for transform in transforms)
        rule_is_symmetric = set(transforms) <= set(self.rule.symmetries)
        if rule_is_symmetric and not shift_is_symmetric:
            return f"A pattern with symmetry {self.conditions.symmetry} cannot move that way."
        return None

    def repeat_of(self, find: Find) -> tuple[int, Cell] | None:
        """The first generation that is generation 0 again, with its shift."""
        for period, shift in self.shorter_periods():
            if find[period] == {self.shifted_cell(cell, shift) for cell in find[0]}:
                return period, shift
        return None if self.period is None else (self.period, self.shift)

    def evolved(self, first: Cells) -> Find:
        """The find that starts with these cells, if none is freed from the rule."""
        find = [first]
        while len(find) < self.length:
            find.append(frozenset(descendant(self.empty_pattern, set(find[-1]), 1)))
        return tuple(find)

    def shape_of(self, find: Find) -> Hashable:
        """The same for finds that differ by a shift, a turn or flip of the rule, or their phase.

        Where cells are freed, generation 0 does not settle the others, so it alone counts.
        """
        period = self.period or 1
        phases = find[:1] if self.frees_cells else find[:period]
        rows, columns = self.size
        can_swap_axes = self.edge != "torus" or rows == columns
        turns = [turn for turn in self.rule.symmetries if can_swap_axes or not turn.swaps]
        return frozenset(self._least_image(phase, turns) for phase in phases)

    def _least_image(self, cells: Cells, turns: Iterable[Transform]) -> tuple[Cell, ...]:
        """The one form that stands for all shifts of all these turns of the cells."""
        images = (frozenset(map(turn.apply, cells)) for turn in turns)
        return min(map(self._least_shift, images))

    def _least_shift(self, cells: Cells) -> tuple[Cell, ...]:
        if not cells:
            return ()
        if self.edge != "torus":
            return tuple(sorted(anchored(cells)))
        # A torus has no corner to push the cells into, so each of them is tried at the origin.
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
    faults = [*_step_faults(search, find), *_pattern_faults(search, find)][:_MOST_FAULTS]
    faults += search.conditions.population_faults(find[0])
    for cells in find:
        faults += search.conditions.symmetry_faults(cells, search.box, search.grid)
    faults += _period_faults(search, find)
    return list(dict.fromkeys(faults))


def _step_faults(search: LifeSearch, find: Sequence[Cells]) -> Iterator[str]:
    successors = [descendant(search.empty_pattern, set(cells), 1) for cells in find]
    for generation in range(1, len(find)):
        differences = successors[generation - 1] ^ find[generation]
        if wrong := differences - search.freed(generation):
            yield f"generation {generation} breaks the rule at {place_name(min(wrong))}"
    if period := search.period:
        last = find[period] if period < len(find) else successors[-1]
        if wrong := set(last) ^ set(map(search.after_period, find[0])):
            yield f"generation {period} is not generation 0 again, at {place_name(min(wrong))}"


def _pattern_faults(search: LifeSearch, find: Sequence[Cells]) -> Iterator[str]:
    """A variable takes its value from its first cell, and its other cells must agree."""
    values = {"1": True}
    for generation, cells in enumerate(find):
        for cell, word in search.words(generation):
            if word.name == "*":
                continue
            value = (cell in cells) != word.negated
            if values.setdefault(word.name, value) != value:
                yield f"generation {generation} differs from the file at {place_name(cell)}"


def _period_faults(search: LifeSearch, find: Sequence[Cells]) -> list[str]:
    if search.period is not None and not find[0]:
        return ["it is empty"]
    repeat = search.repeat_of(tuple(find))
    if repeat is None or search.subperiods:
        return []
    generation, _ = repeat
    if generation == search.period:
        return []
    return [f"it repeats sooner, in generation {generation}"]

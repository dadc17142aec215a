"""A search for a Life pattern: what it asks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from csolve.base import limits
from csolve.base.arguments import require_among, require_apart, require_at_least, whole_numbers
from csolve.base.errors import MissingOptionError, OptionError
from csolve.base.text import plural
from csolve.puzzles.grid import Cell, Cells, all_cells
from csolve.puzzles.life.ancestry import descendant
from csolve.puzzles.life.cells import Box, as_cells
from csolve.puzzles.life.conditions import Conditions, Population, conditions_of, require_square
from csolve.puzzles.life.options import SPEED, Edge
from csolve.puzzles.life.pattern import EDGES, Grid, LifePattern
from csolve.puzzles.life.rules.rule import CONWAY, Rule
from csolve.puzzles.life.rules.rule_range import RuleRange, range_named
from csolve.puzzles.life.searches.background import Background
from csolve.puzzles.life.searches.strip import Strip
from csolve.puzzles.life.symmetry import IDENTITY, TRANSFORMS, Transform
from csolve.puzzles.puzzle import Puzzle, rules_beyond

Find = tuple[Cells, ...]  # the live cells of each generation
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

    `rule` may be a range, such as "B3/S23..B36/S236", whose upper end is then `max_rule`.
    `background` may be lists of rows, as in `[["1", "0"]]`. The three limits that begin with `max_`
    count the cells in which a later generation differs from generation 0.

    A `size` with a 0 is a strip of any length. `shift` may be a speed, such as "2c/5". With
    `catalyst`, a find is a still life that stands again in those generations, and has the cells
    in `still`.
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
    edge: Edge = "plane"
    pattern: tuple[tuple[PatternCell, ...], ...] = field(default=(), repr=False)  # row by row
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    assumed: tuple[str, ...] = field(default=(), compare=False)
    max_rule: Rule | None = None
    background: Background | None = None
    max_change: int | None = None
    max_growth: int | None = None
    max_decay: int | None = None
    one_object: bool = False
    catalyst: tuple[int, int] | None = None
    eater: bool = False
    still: tuple[Cell, ...] = ()
    stator: bool = field(default=False, compare=False)  # `pattern` was made from an oscillator

    if TYPE_CHECKING:  # The constructor takes more kinds of value than the fields then hold.

        def __init__(
            self,
            *,
            size: tuple[int, int],
            period: int | None = ...,
            shift: tuple[int, int] | str = ...,
            transform: str | None = ...,
            subperiods: bool = ...,
            symmetry: str | None = ...,
            population: Population | None = ...,
            rule: Rule | str = ...,
            edge: Edge = ...,
            pattern: tuple[tuple[PatternCell, ...], ...] = ...,
            title: str = ...,
            notes: tuple[str, ...] = ...,
            assumed: tuple[str, ...] = ...,
            max_rule: Rule | None = ...,
            background: Background | Sequence[Sequence[str]] | None = ...,
            max_change: int | None = ...,
            max_growth: int | None = ...,
            max_decay: int | None = ...,
            one_object: bool = ...,
            catalyst: tuple[int, int] | int | None = ...,
            eater: bool = ...,
            still: Sequence[Cell] = ...,
            stator: bool = ...,
        ) -> None: ...

    def __post_init__(self) -> None:
        self._normalise_fields()
        self._require_valid_options()
        self._narrow_rules()
        self._require_suitable_strip()
        self._require_suitable_catalyst()
        self._require_suitable_rule()
        conditions_of(self.symmetry, self.population, self.box)  # It raises if they are wrong.
        if self.background is not None:
            self._require_suitable_background(self.background)
        if self.one_object:
            require_apart("one_object", background=self.background)
            if self.period is None or self.frees_cells:
                raise OptionError("`one_object` needs a `period`, and no cell freed from the rule")

    def _normalise_fields(self) -> None:
        object.__setattr__(self, "size", whole_numbers("size", self.size, 2))
        if isinstance(self.shift, str):
            self._set_speed(self.shift)
        object.__setattr__(self, "shift", whole_numbers("shift", self.shift, 2))
        if self.catalyst is not None:
            pair = (self.catalyst,) * 2 if isinstance(self.catalyst, int) else self.catalyst
            object.__setattr__(self, "catalyst", whole_numbers("catalyst", pair, 2))
        still = sorted(whole_numbers("each cell of `still`", cell, 2) for cell in self.still)
        object.__setattr__(self, "still", tuple(still))
        if not all(isinstance(word, PatternCell) for words in self.pattern for word in words):
            raise OptionError(
                "for a search with a `pattern`, use csolve.parse_search or load_search"
            )
        if isinstance(self.rule, str):
            self._set_rules(range_named(self.rule))
        if self.background is not None and not isinstance(self.background, Background):
            object.__setattr__(self, "background", Background.of(self.background))
        needs_period = not self.pattern or any(self.shift) or self.transform
        if self.period is None and needs_period:
            object.__setattr__(self, "period", 1)

    def _set_speed(self, text: str) -> None:
        """An orthogonal ship goes down, unless its strip lies along the columns."""
        speed = re.fullmatch(SPEED, text)
        if not speed or int(speed["period"] or 1) == 0:
            raise OptionError("`shift` must be cells down and right, or a speed such as 2c/5")
        cells = int(speed["cells"] or 1)
        down, right = cells, cells if speed["diagonal"] else 0
        if speed["down"]:
            down, right = int(speed["down"]), int(speed["right"])
        if self.size[1] == 0:
            down, right = right, down
        own_period = int(speed["period"] or 1)
        period = own_period if self.period is None else self.period
        if down * period % own_period or right * period % own_period:
            raise OptionError(f"at {text}, a ship moves no whole cells in a `period` of {period}")
        object.__setattr__(self, "period", period)
        object.__setattr__(
            self, "shift", (down * period // own_period, right * period // own_period)
        )

    def _require_suitable_strip(self) -> None:
        if self.strip is None:
            return
        if others := rules_beyond(self, "period", "shift", "subperiods", "symmetry", "rule"):
            name = min(others).replace("max_rule", "rule")
            what = "a range for `rule`" if name == "rule" else f"`{name}`"
            raise OptionError(f"a `size` of open length cannot go with {what}")
        if not self.strip.along:
            raise OptionError("a `size` of open length needs a `shift` along that length")
        rows = self.strip.width + 2 * abs(self.strip.across) // abs(self.strip.along)
        cells = rows * self.length * self.strip.stairs
        limits.require_at_most(cells, limits.STRIP_CELLS, "cells across all generations")
        if (self.symmetry or "C1").upper() not in ("C1", self.strip.mirror):
            allowed = f"only {self.strip.mirror}" if self.strip.mirror else "none"
            advice = ""
            if not self.strip.mirror and abs(self.strip.across) == abs(self.strip.along):
                advice = ": a diagonal one needs an odd width"
            raise OptionError(f"as a `symmetry`, this strip allows {allowed}{advice}")

    def _require_suitable_catalyst(self) -> None:
        if self.catalyst is None:
            if self.eater or self.still:
                raise OptionError(f"`{'eater' if self.eater else 'still'}` needs `catalyst`")
            return
        motion = {"shift": any(self.shift), "transform": self.transform, "period": self.period}
        require_apart("catalyst", **motion, background=self.background, one_object=self.one_object)
        if self.max_rule is not None or self.rule.is_b0:
            raise OptionError("`catalyst` needs one `rule`, without B0")
        first, last = self.catalyst
        if not 1 <= first <= last:
            raise OptionError("`catalyst` takes generations from 1 on, the earlier one first")
        if len(self.pattern) != 1 or not self.active or not self.room:
            raise OptionError("`catalyst` needs a file with live cells, and ? for the still life")
        if not self.room >= set(self.still):
            raise OptionError("each cell of `still` must be a ? of the file")

    def _set_rules(self, rules: RuleRange) -> None:
        object.__setattr__(self, "rule", rules.least)
        object.__setattr__(self, "max_rule", None if rules.most == rules.least else rules.most)

    def _narrow_rules(self) -> None:
        """The plane allows no birth in empty space, and a background must obey the rule."""
        if self.max_rule is None:
            return
        if not (self.rules.holds(self.rule) and self.rules.holds(self.max_rule)):
            raise OptionError("`rule` and `max_rule` must be isotropic, and one within the other")
        outcomes = list(self.background.outcomes()) if self.background else []
        empty_space = [(0, False)] if self.edge == "plane" else []
        self._set_rules(self.rules.narrowed([*outcomes, *empty_space]))

    def _require_suitable_background(self, background: Background) -> None:
        if self.edge != "plane":
            raise OptionError("`background` fills the plane, so it cannot go with another `edge`")
        if any(self.rule.table[block] != lives for block, lives in background.outcomes()):
            raise OptionError(f"the `background` does not obey the rule {self.rules}")
        if self.period and not background.comes_back(self.period, self.after_period):
            motion = "period, transform and shift" if self.transform else "period and shift"
            raise OptionError(f"the `background` is not itself again after this {motion}")
        for transform in self.conditions.transforms:
            if not background.comes_back(0, partial(transform.apply, box=self.box)):
                raise OptionError("the `background` lacks that `symmetry` about the box's centre")

    def _require_valid_options(self) -> None:
        require_at_least(
            0, max_change=self.max_change, max_growth=self.max_growth, max_decay=self.max_decay
        )
        require_at_least(0, size=min(self.size))
        require_at_least(1, size=max(self.size), period=self.period)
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
    def rules(self) -> RuleRange:
        return RuleRange(self.rule, self.max_rule or self.rule)

    @property
    def must_differ(self) -> bool:
        """Whether generation 0 must have a live cell, or one that differs from the background."""
        return self.period is not None or self.background is not None

    @property
    def limits_change(self) -> bool:
        return (self.max_change, self.max_growth, self.max_decay) != (None, None, None)

    def demands_in_words(self) -> list[str]:
        """The conditions that narrow a claim, apart from the box, the motion and the rule."""
        words = self.conditions.in_words()
        bounds = {"changed": self.max_change, "grown": self.max_growth, "lost": self.max_decay}
        for how, most in bounds.items():
            if most is not None:
                words.append(f"at most {plural(most, 'cell')} {how}")
        return [*words, "just one object"] if self.one_object else words

    @property
    def box(self) -> Box:
        """Symmetries are about its centre. Of a strip, it is only a part."""
        return self.strip.middle if self.strip else Box(0, 0, *self.size)

    @cached_property
    def strip(self) -> Strip | None:
        return None if all(self.size) else Strip.of(self.size, self.period or 1, self.shift)

    @cached_property
    def active(self) -> Cells:
        """The live cells that a catalyst must meet."""
        live = PatternCell("1")
        return frozenset(
            cell for cell, word in self.words(0) if word[:2] == live[:2] and self.catalyst
        )

    @cached_property
    def room(self) -> Cells:
        """The cells of generation 0 that the file leaves open."""
        return frozenset(cell for cell, word in self.words(0) if word.name != "1")

    @property
    def capacity(self) -> int:
        """The greatest population for which there is room."""
        return len(self.room) if self.catalyst else self.area

    def counted(self, find: Sequence[Cells]) -> Cells:
        """The cells whose number is the population: generation 0, or the catalyst in it."""
        return find[0] - self.active

    @property
    def area(self) -> int:
        rows, columns = self.size
        return rows * columns

    @property
    def length(self) -> int:
        """How many generations a find lists."""
        if self.catalyst:
            return self.catalyst[1] + 1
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

    def obstacle(self) -> str | None:
        """Why the request cannot be met in any rule, if that is plain."""
        if self.conditions.least > self.capacity:
            return f"The box has room for only {plural(self.capacity, 'cell')}."
        if self.period is None or self.background:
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

    def evolved(self, first: Cells) -> Find:
        """The find that starts with these cells, if none is freed from the rule."""
        (cells,) = self.differences([first])
        find = [cells]
        while len(find) < self.length:
            find.append(self.stepped(len(find) - 1, find[-1]))
        return self.differences(find)

    def differences(self, find: Sequence[Cells]) -> Find:
        """The cells that differ from the background. Applied again, it gives the live ones."""
        if self.background is None:
            return tuple(find)
        box = all_cells(*self.size)
        lives = self.background.live_among
        return tuple(cells ^ lives(generation, box) for generation, cells in enumerate(find))

    def with_surroundings(self, generation: int, differing: Cells) -> Cells:
        """The live cells up to two lines beyond the box, given those that differ."""
        if self.background is None:
            return differing
        near = self.grid.cells_in(self.box.grown(2))
        return differing ^ self.background.live_among(generation, near)

    def stepped(self, generation: int, differing: Cells) -> Cells:
        """The cells that differ from the background one generation later."""
        live = descendant(self.empty_pattern, set(self.with_surroundings(generation, differing)), 1)
        if self.background is None:
            return frozenset(live)
        later = live ^ self.with_surroundings(generation + 1, frozenset())
        return frozenset(filter(self.box.grown(1).holds, later))

"""A block of space and time, in which each generation follows from the one before.

    live[g][cell]   the cell lives in generation g

Searches and ancestors both start from this. Cells that must be alike are tied first and then share
one literal, so a symmetric pattern needs a fraction of the clauses. Each keeps a variable of its
own too, so that an exported model can be read without knowing the ties.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from csolve.encodings.formula import Fact, Formula
from csolve.encodings.life.cell import DEAD, LIVE, follows_the_rule
from csolve.puzzles.grid import Cell, Cells
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.rule import Rule
from csolve.puzzles.life.symmetry import Transform, block_order

Layer = dict[Cell, int]  # the literals of one generation; a cell that it lacks is dead


class Spacetime:
    """`own` has each cell's variable. `literal` gives what stands for it once the ties are made."""

    def __init__(
        self, cnf: Formula, rule: Rule, grid: Grid, generations: Iterable[Iterable[Cell]]
    ) -> None:
        self._cnf, self._rule, self._grid = cnf, rule, grid
        self.own = [
            {cell: cnf.variable("live", generation, *cell) for cell in cells}
            for generation, cells in enumerate(generations)
        ]
        self._same_as: dict[int, int] = {}
        self._stepped: set[Hashable] = set()

    def literal(self, literal: int) -> int:
        sign, passed = 1, []
        while (other := self._same_as.get(abs(literal))) is not None:
            sign *= 1 if literal > 0 else -1
            passed.append((abs(literal), sign))
            literal = other
        for variable, own in passed:
            self._same_as[variable] = literal * sign * own
        return literal * sign

    def layer(self, generation: int) -> Layer:
        return {cell: self.literal(variable) for cell, variable in self.own[generation].items()}

    def tie(self, one: int, other: int) -> None:
        """These two are in the same state. Either may be LIVE or DEAD."""
        later, kept = sorted(map(self.literal, (one, other)), key=lambda n: -(abs(n) % LIVE))
        if later != kept:
            add_clause(self._cnf, (later, -kept))
            add_clause(self._cnf, (-later, kept))
            if later != -kept:
                self._same_as[abs(later)] = kept if later > 0 else -kept

    def alike(self, one: Mapping[Cell, int], other: Mapping[Cell, int]) -> None:
        for cell in {**one, **other}:
            self.tie(one.get(cell, DEAD), other.get(cell, DEAD))

    def symmetric(
        self, generation: int, transforms: Iterable[Transform], box: tuple[int, int, int, int]
    ) -> None:
        own, grid = self.own[generation], self._grid
        for transform in transforms:
            self.alike(own, {grid.wrapped(transform.apply(c, box)): n for c, n in own.items()})

    def follows(self, before: Mapping[Cell, int], after: Mapping[Cell, int]) -> None:
        """Each cell of `after` obeys the rule. A mirror image of an earlier cell adds nothing."""
        orders = list(map(block_order, self._rule.symmetries)) if self._same_as else []
        for cell, result in after.items():
            block = [before.get(near, DEAD) for near in self._grid.neighbourhood(cell)]
            if orders:
                key = min(tuple(block[place] for place in order) for order in orders), result
                if key in self._stepped:
                    continue
                self._stepped.add(key)
            follows_the_rule(self._cnf, self._rule, block, result)


def add_clause(cnf: Formula, literals: Sequence[int]) -> None:
    """A clause in which some literals may be LIVE or DEAD, or come twice."""
    distinct = dict.fromkeys(literal for literal in literals if literal != DEAD)
    if LIVE not in distinct and not any(-literal in distinct for literal in distinct):
        cnf.add(list(distinct))


def generations_from(facts: Iterable[Fact], count: int) -> tuple[Cells, ...]:
    """The live cells of the first `count` generations."""
    live: list[list[Cell]] = [[] for _ in range(count)]
    for _, generation, row, column in facts:
        if int(generation) < count:
            live[int(generation)].append((int(row), int(column)))
    return tuple(map(frozenset, live))

"""A block of space and time, in which each generation follows from the one before.

    live[g][cell]   the cell lives in generation g

Searches and ancestors both start from this. Cells that must be alike are tied first and then share
one literal, so a symmetric pattern needs a fraction of the clauses. Each keeps a variable of its
own too, so that an exported model can be read without knowing the ties.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial

from csolve.encodings.formula import Fact, Formula, rule
from csolve.encodings.life.cell import DEAD, LIVE, add_clause, follows_the_rule
from csolve.encodings.life.rule_range import ChosenRule
from csolve.puzzles.grid import Cell, Cells
from csolve.puzzles.life.conditions import Conditions
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.rules.rule import Rule
from csolve.puzzles.life.rules.rule_range import RuleRange
from csolve.puzzles.life.symmetry import Transform, block_order

Layer = dict[Cell, int]  # the literals of one generation; a cell that it lacks is dead


class Spacetime:
    """`own` has each cell's variable. `literal` gives what stands for it once the ties are made."""

    def __init__(
        self,
        cnf: Formula,
        rule: Rule,
        grid: Grid,
        generations: Iterable[Iterable[Cell]],
        max_rule: Rule | None = None,
    ) -> None:
        """With `max_rule`, the solver chooses a rule between that and `rule`."""
        self.cnf = cnf
        self._rule = rule
        self._grid = grid
        self.own = [
            {cell: cnf.variable("live", generation, *cell) for cell in cells}
            for generation, cells in enumerate(generations)
        ]
        self._obeys: Callable[[Sequence[int], int], None] = partial(follows_the_rule, cnf, rule)
        if max_rule is not None:
            self._obeys = ChosenRule(cnf, RuleRange(rule, max_rule)).follows
        self._same_as: dict[int, int] = {}  # a union-find forest: from a variable to a literal
        self._constrained: set[Hashable] = set()  # the blocks and results that have their clauses

    def literal(self, literal: int) -> int:
        """The root of a literal's ties. Each variable on the way is then tied straight to it."""
        sign = 1  # The given literal equals `sign` times the variable that has been reached.
        path = []
        while (parent := self._same_as.get(abs(literal))) is not None:
            if literal < 0:
                sign = -sign
            path.append((abs(literal), sign))
            literal = parent
        root = sign * literal
        for variable, sign in path:
            self._same_as[variable] = sign * root
        return root

    def layer(self, generation: int) -> Layer:
        return {cell: self.literal(variable) for cell, variable in self.own[generation].items()}

    def tie(self, one: int, other: int) -> None:
        """These two are in the same state. Either may be LIVE or DEAD."""
        replaced = self.literal(one)
        kept = self.literal(other)
        if _rank(replaced) < _rank(kept):
            replaced, kept = kept, replaced
        if replaced == kept:
            return
        add_clause(self.cnf, (replaced, -kept))
        add_clause(self.cnf, (-replaced, kept))
        if replaced != -kept:  # Otherwise those clauses have made the formula unsatisfiable.
            self._same_as[abs(replaced)] = kept if replaced > 0 else -kept

    def alike(self, one: Mapping[Cell, int], other: Mapping[Cell, int]) -> None:
        """Tie two generations cell by cell. A cell that one of them lacks is dead."""
        for cell in {**one, **other}:
            self.tie(one.get(cell, DEAD), other.get(cell, DEAD))

    def symmetric(
        self, generation: int, transforms: Iterable[Transform], box: tuple[int, int, int, int]
    ) -> None:
        """Tie a generation to its images about the centre of the box."""
        own = self.own[generation]
        for transform in transforms:
            image = {
                self._grid.wrapped(transform.apply(cell, box)): variable
                for cell, variable in own.items()
            }
            with self.cnf.rule("it has its symmetry"):
                self.alike(own, image)

    @rule
    def each_cell_follows_the_rule(
        self, before: Mapping[Cell, int], after: Mapping[Cell, int]
    ) -> None:
        """Each cell of `after` obeys the rule.

        A cell is skipped if an earlier one had the same result and the same block, up to a symmetry
        of the rule, since its clauses would say the same.
        """
        # Without ties, no two blocks have the same literals.
        orders = list(map(block_order, self._rule.symmetries)) if self._same_as else []
        for cell, result in after.items():
            block = [before.get(neighbour, DEAD) for neighbour in self._grid.neighbourhood(cell)]
            if orders:
                least_image = min(tuple(block[place] for place in order) for order in orders)
                key = least_image, result
                if key in self._constrained:
                    continue
                self._constrained.add(key)
            self._obeys(block, result)


def _rank(literal: int) -> int:
    """Of two tied literals, that of lower rank is kept: a constant, or else the older variable."""
    return 0 if abs(literal) == LIVE else abs(literal)


def generations_from(facts: Iterable[Fact], count: int) -> tuple[Cells, ...]:
    """The live cells of the first `count` generations."""
    live: list[list[Cell]] = [[] for _ in range(count)]
    for _, generation, row, column in facts:
        if int(generation) < count:
            live[int(generation)].append((int(row), int(column)))
    return tuple(map(frozenset, live))


@rule
def its_population_is_within_bounds(cnf: Formula, conditions: Conditions, cells: list[int]) -> None:
    cnf.between(conditions.least, conditions.most, cells)

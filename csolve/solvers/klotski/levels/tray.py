"""A tray in which any number of pieces of each kind may lie. A board is a list of its places."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from csolve.puzzles.klotski.levels import NAMES, Placed, is_extra, rearranged, restocked
from csolve.puzzles.klotski.piece_sets import stocks
from csolve.puzzles.klotski.plans import Plan, plan_through
from csolve.puzzles.klotski.rules import KlotskiPuzzle, Position
from csolve.solvers.klotski.packed.moves import WAYS, Array
from csolve.solvers.klotski.packed.space import Group, Space
from csolve.solvers.klotski.question import WantedLevels

Board = list[int]
# A key can hold any number of twins, since it has a bit for each of their places. Every kind is
# given that layout, by declaring two pieces of it.
_AS_TWINS = 2


class Stock(NamedTuple):
    """The given puzzle has so many `pieces` that may lie on these places."""

    places: range
    pieces: int
    is_extra: bool


class Tray(Space):
    """`masks` has the cells of each place as bits, and `stock_of` has its stock."""

    def __init__(self, wanted: WantedLevels) -> None:
        puzzle = wanted.puzzle
        self.stocks: list[Stock] = []
        self.stock_of: list[Stock] = []
        groups = []
        for kinds in stocks(puzzle, rotate=wanted.rotate):
            first, size = len(self.stock_of), sum(len(kind.spots) for kind in kinds)
            names = kinds[0].names
            stock = Stock(range(first, first + size), len(names), is_extra(puzzle, names[0]))
            self.stocks.append(stock)
            self.stock_of += [stock] * size
            groups += [Group(kind, list(kind.spots), _AS_TWINS) for kind in kinds]
        self.varies = wanted.vary and any(stock.is_extra for stock in self.stocks)
        self.most_pieces = len(NAMES) if self.varies else len(puzzle.pieces)
        super().__init__(puzzle, puzzle.metric, groups)
        self.masks = [kind.spots[at] for kind, at in self.places]
        self._by_count: dict[int, Space] = {}
        given = zip(puzzle.kind_by_piece.items(), puzzle.start, strict=True)
        placed = [(replace(kind, names=(name,)), at) for (name, kind), at in given]
        self.start: Board = self.numbers_of(placed).tolist()

    @cached_property
    def most_moves(self) -> int:
        longest_lane = max(self.puzzle.rows, self.puzzle.columns)
        per_piece = {"step": WAYS, "slide": 2 * longest_lane, "move": len(self.puzzle.floor)}
        return self.most_pieces * per_piece[self.puzzle.metric]

    def holding(self, pieces: int) -> Space:
        """The space of the boards that have so many pieces."""
        if pieces not in self._by_count:
            space = copy(self)
            space.piece_places = [range(len(self.places))] * pieces
            held, movable = np.zeros((2, pieces), np.int64)
            self._by_count[pieces] = space.with_rules(held=held, movable=movable)
        return self._by_count[pieces]

    def numbers_of(self, placed: Sequence[Placed]) -> Array:
        """The numbers of places that another space has."""
        names_of = {name: kind.names for kind, _ in self.places for name in kind.names}
        numbers = [self._number[names_of[kind.names[0]], kind.shape, at] for kind, at in placed]
        return np.array(numbers, np.int64)

    def puzzle_and_plan(self, walk: Sequence[Board]) -> tuple[KlotskiPuzzle, Plan]:
        """The puzzle that starts from the first board, and its way through the others."""
        lay = restocked if self.varies else rearranged
        puzzle = lay(self.puzzle, [self.places[place] for place in walk[0]])
        plan = plan_through(puzzle, [self._position(puzzle, one) for one in walk], puzzle.metric)
        assert plan is not None
        return puzzle, plan

    def _position(self, puzzle: KlotskiPuzzle, board: Board) -> Position:
        kinds = [(puzzle.role(kind.names[0]), kind.shape) for kind in puzzle.kinds]

        def order(placed: Placed) -> int:
            kind, _ = placed
            return kinds.index((self.puzzle.role(kind.names[0]), kind.shape))

        return tuple(at for _, at in sorted((self.places[place] for place in board), key=order))

"""Clauses that leave out finds which are only another one shifted, flipped or in another phase.

Of each set of such finds, at least one obeys all these rules:

    phase   The first cell that ever changes, row by row, is born in generation 0.
    shift   The envelope touches the top and the left of the box.
    flip    No flip or turn of the envelope has a cell further left in its top row.

A find's envelope is every cell that lives in some generation. A torus has no top or left. If it
allows a shift, the only rule there is that generation 0 has a live cell at the origin.

Each rule is used only where the search has that symmetry. A search file has none.

On a background, the rules are about the cells that differ from it. A find can be shifted only by
the background's own size, so its envelope need only come that near to the top and the left.
"""

from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple, TypeVar

from csolve.encodings.formula import Formula, rule
from csolve.encodings.life.cell import DEAD, LIVE, add_clause, any_of
from csolve.encodings.life.spacetime import Layer
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.searches.life_search import UNIT_STEPS, LifeSearch
from csolve.puzzles.life.searches.shapes import CHANGE_LIMITS
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM, Transform
from csolve.puzzles.puzzle import uses_only

T = TypeVar("T")
_ROWS, _COLUMNS = 0, 1  # the axes
_LONGEST_SIDE_FLIPPED = 40  # The clauses grow with the cube of the side.
_ASYMMETRIC_CELL = (1, 2)  # Each of the eight transforms takes it to a different place.


def breaks_symmetries(search: LifeSearch) -> bool:
    """Whether the search has only conditions whose symmetries are known here."""
    motion = "period", "shift", "transform", "subperiods"
    conditions = "symmetry", "population", "one_object", *CHANGE_LIMITS
    return uses_only(search, *motion, *conditions, "rule", "max_rule", "edge", "background")


@rule
def break_symmetries(
    search: LifeSearch, cnf: Formula, layers: list[Layer], *, optimising: bool
) -> None:
    """`optimising` says that the population of generation 0 is an objective."""
    if not breaks_symmetries(search):
        return
    can_shift = _shiftable_axes(search)
    if search.edge == "torus" and any(can_shift):
        _a_cell_lives_at_the_origin(cnf, layers[0], search.size, can_shift)
        return
    if _any_phase_will_do(search, optimising):
        _first_change_is_a_birth(cnf, layers)
    if search.edge != "plane":
        return
    view = _View.facing_front(search.shift)
    layers = [view.layer(layer, search.box) for layer in layers]
    steps = search.background.size if search.background else (1, 1)
    _envelope_touches_top_and_left(cnf, layers, view.by_axis(can_shift), view.by_axis(steps))
    if all(can_shift) and not search.background and max(search.size) <= _LONGEST_SIDE_FLIPPED:
        envelope = _Envelope(cnf, layers, view.by_axis(search.size))
        for flip in _allowed_flips(search, view):
            _top_row_starts_no_later(cnf, envelope, flip)


def _shiftable_axes(search: LifeSearch) -> tuple[bool, bool]:
    """Whether a find is still one after a shift down, and after a shift to the right.

    A symmetry or a transform is about the centre of the box, so it pins each axis that it changes.
    """
    transforms = [*search.conditions.transforms, search.turn]

    def is_unchanged(step: Cell) -> bool:
        return all(transform.apply(step) == step for transform in transforms)

    down, right = UNIT_STEPS
    return is_unchanged(down), is_unchanged(right)


def _any_phase_will_do(search: LifeSearch, optimising: bool) -> bool:
    moves = any(search.shift) or search.transform
    population_matters = optimising or search.conditions.bounds_population
    background_changes = search.background and len(search.background.generations) > 1
    return not (moves or population_matters or search.limits_change or background_changes)


class _View(NamedTuple):
    """Coordinates in which a spaceship travels mostly up, and otherwise to the left.

    The rules on the envelope are stated in these. So they bind the front of a spaceship, which is
    its most constrained part.
    """

    flip: Transform
    swaps_axes: bool  # after the flip

    @classmethod
    def facing_front(cls, shift: Cell) -> "_View":
        down, right = shift
        flip = Transform(flips_rows=down > 0, flips_columns=right > 0)
        return cls(flip, swaps_axes=abs(right) > abs(down))

    def by_axis(self, pair: tuple[T, T]) -> tuple[T, T]:
        """A value for the rows and one for the columns, in the order of the view's axes."""
        first, second = pair
        return (second, first) if self.swaps_axes else (first, second)

    def offset(self, offset: Cell) -> Cell:
        return self.by_axis(self.flip.apply(offset))

    def layer(self, layer: Layer, box: tuple[int, int, int, int]) -> Layer:
        return {
            self.by_axis(self.flip.apply(cell, box)): literal for cell, literal in layer.items()
        }


def _allowed_flips(search: LifeSearch, view: _View) -> list[Transform]:
    """The flips and turns that keep both the rule and the shift, as they act in the view.

    A transform is known by where it takes `_ASYMMETRIC_CELL`. So that cell and its images are put
    into the view's coordinates, and the transforms that join them there are picked.
    """
    images = [
        view.offset(transform.apply(_ASYMMETRIC_CELL))
        for transform in search.rule.symmetries
        if transform.apply(search.shift) == search.shift
    ]
    start = view.offset(_ASYMMETRIC_CELL)
    return [transform for transform in EVERY_TRANSFORM if transform.apply(start) in images]


def _a_cell_lives_at_the_origin(
    cnf: Formula, layer: Layer, size: tuple[int, int], can_shift: tuple[bool, bool]
) -> None:
    """Along an axis that allows no shift, that cell may lie anywhere."""
    rows = [0] if can_shift[_ROWS] else range(size[_ROWS])
    columns = [0] if can_shift[_COLUMNS] else range(size[_COLUMNS])
    add_clause(cnf, [layer[cell] for cell in product(rows, columns)])


def _first_change_is_a_birth(cnf: Formula, layers: list[Layer]) -> None:
    """Up to the first cell that is born in generation 0, every cell keeps its state."""
    if len(layers) < 2:
        return
    earlier_birth = DEAD
    for cell in layers[0]:
        first, *middle, last = (layer[cell] for layer in layers)
        # If the cell ever lives, it lives in generation 0. If it lives in the last one, it always
        # does. That leaves it constant, or else born as the period wraps round.
        for between in middle:
            add_clause(cnf, (earlier_birth, -between, first))
            add_clause(cnf, (earlier_birth, between, -last))
        add_clause(cnf, (earlier_birth, first, -last))
        is_born = -any_of(cnf, [-first, last])  # `first` and not `last`
        earlier_birth = any_of(cnf, [earlier_birth, is_born])


def _envelope_touches_top_and_left(
    cnf: Formula, layers: list[Layer], can_shift: tuple[bool, bool], steps: tuple[int, int]
) -> None:
    """`steps` has the least shift along each axis."""
    for axis in (_ROWS, _COLUMNS):
        if can_shift[axis]:
            lines = (_line(layer, axis, line) for layer in layers for line in range(steps[axis]))
            add_clause(cnf, list(chain.from_iterable(lines)))


def _line(layer: Layer, axis: int, line: int) -> list[int]:
    """The literals of one row or one column."""
    return [literal for cell, literal in layer.items() if cell[axis] == line]


class _Envelope:
    """Literals that describe an envelope which touches the top and the left of the box.

    `cells[cell]` says that the cell lives in some generation.
    """

    def __init__(self, cnf: Formula, layers: list[Layer], size: tuple[int, int]) -> None:
        self.size = size
        self.cells = {cell: any_of(cnf, (layer[cell] for layer in layers)) for cell in layers[0]}
        self._reaches: dict[tuple[int, int], int] = {}
        for axis in (_ROWS, _COLUMNS):
            for line in reversed(range(size[axis])):
                here_or_later = [*_line(self.cells, axis, line), self.reaches(axis, line + 1)]
                self._reaches[axis, line] = any_of(cnf, here_or_later)
        self._started_by: list[int] = []
        started = DEAD
        for column in range(size[_COLUMNS]):
            started = any_of(cnf, [started, self.cells[0, column]])
            self._started_by.append(started)

    def reaches(self, axis: int, line: int) -> int:
        """It has a cell in this row or column, or in a later one."""
        return self._reaches.get((axis, line), DEAD)

    def top_row_starts_by(self, column: int) -> int:
        """Its top row has a cell in this column, or in an earlier one."""
        return self._started_by[min(column, self.size[_COLUMNS] - 1)]

    def is_outermost(self, axis: int, line: int, *, at_end: bool) -> int:
        """This row or column is its first, or with `at_end` its last. It must have a cell there."""
        if at_end:
            return -self.reaches(axis, line + 1)
        return LIVE if line == 0 else DEAD

    def overflows_if_transposed(self) -> Sequence[int]:
        """One of these holds if it would not fit in the box with its axes swapped."""
        rows, columns = self.size
        return self.reaches(_ROWS, columns), self.reaches(_COLUMNS, rows)


def _top_row_starts_no_later(cnf: Formula, envelope: _Envelope, flip: Transform) -> None:
    """If the flip takes a cell to some column of the top row, the top row starts by that column."""
    row_axis, column_axis = (_COLUMNS, _ROWS) if flip.swaps else (_ROWS, _COLUMNS)
    overflows = envelope.overflows_if_transposed() if flip.swaps else ()
    for cell, lives in envelope.cells.items():
        lands_on_top = envelope.is_outermost(row_axis, cell[row_axis], at_end=flip.flips_rows)
        unless = [-lives, -lands_on_top, *overflows]
        position = cell[column_axis]
        if not flip.flips_columns:
            add_clause(cnf, [*unless, envelope.top_row_starts_by(position)])
            continue
        # The cell's new column is its distance from the envelope's last line, wherever that is.
        for last in range(position, envelope.size[column_axis]):
            ends_later = envelope.reaches(column_axis, last + 1)
            add_clause(cnf, [*unless, ends_later, envelope.top_row_starts_by(last - position)])

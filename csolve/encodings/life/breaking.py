"""Clauses that leave out finds which are only another one shifted, flipped or in another phase.

A find's envelope is every cell that lives in some generation. It is pushed against the top and the
left of the box. Each flip then brings another corner and side of the envelope to the start of the
top row. Going along the sides from their corners, the top row's start must meet a cell first. If
the phase is free too, the first cell that ever changes is born in generation 0.

The front of a spaceship is its most constrained part, so for one "top" means its front. Each step
is taken only where the search has that symmetry. A search file has none.
"""

from collections.abc import Iterable, Sequence
from itertools import product

from csolve.encodings.formula import Formula
from csolve.encodings.life.cell import DEAD, LIVE
from csolve.encodings.life.spacetime import Layer, add_clause
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.search import LifeSearch
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM, Transform
from csolve.puzzles.puzzle import uses_only

_LONGEST_SIDE_FLIPPED = 40  # The clauses grow with the cube of the side.


def breaks_symmetries(search: LifeSearch) -> bool:
    """Whether the search has only conditions whose symmetries are known here."""
    motion = "period", "shift", "transform", "subperiods"
    return uses_only(search, *motion, "symmetry", "population", "rule", "edge")


def break_symmetries(
    search: LifeSearch, cnf: Formula, layers: list[Layer], *, counts: bool
) -> None:
    """`counts` says that the population of generation 0 matters."""
    if not breaks_symmetries(search):
        return
    fixed = [*search.conditions.transforms, search.turn]
    slides = [all(turn.apply(way) == way for turn in fixed) for way in ((1, 0), (0, 1))]
    if search.edge == "torus" and any(slides):
        starts = (range(1 if free else n) for free, n in zip(slides, search.size, strict=True))
        add_clause(cnf, [layers[0][row, column] for row, column in product(*starts)])
        return
    if not (any(search.shift) or search.transform or counts or search.conditions.bounds_population):
        _first_change_is_a_birth(cnf, layers)
    if search.edge != "plane":
        return
    down, right = search.shift
    view = Transform(flips_rows=down > 0, flips_columns=right > 0)
    order = -1 if abs(right) > abs(down) else 1

    def seen(cell: Cell, box: tuple[int, int, int, int] = (0, 0, 1, 1)) -> Cell:
        row, column = view.apply(cell, box)[::order]
        return row, column

    layers = [{seen(cell, search.box): n for cell, n in layer.items()} for layer in layers]
    for axis in (axis for axis in (0, 1) if slides[::order][axis]):
        add_clause(cnf, [n for layer in layers for cell, n in layer.items() if not cell[axis]])
    if all(slides) and max(search.size) <= _LONGEST_SIDE_FLIPPED:
        own = [turn for turn in search.rule.symmetries if turn.apply(search.shift) == search.shift]
        images = [seen(turn.apply((1, 2))) for turn in own]
        flips = [turn for turn in EVERY_TRANSFORM if turn.apply(seen((1, 2))) in images]
        _top_row_starts_first(cnf, layers, search.size[::order], flips)


def _first_change_is_a_birth(cnf: Formula, layers: list[Layer]) -> None:
    changed = DEAD  # some earlier cell is born in generation 0
    for cell in layers[0] if layers[1:] else ():
        first, *middle, last = (layer[cell] for layer in layers)
        for literal in middle:
            add_clause(cnf, (changed, -literal, first))
            add_clause(cnf, (changed, literal, -last))
        add_clause(cnf, (changed, first, -last))
        changed = _any_of(cnf, [changed, -_any_of(cnf, [-first, last])])


def _any_of(cnf: Formula, literals: Iterable[int]) -> int:
    """A literal that is true exactly when one of these is."""
    open_ = [literal for literal in literals if literal != DEAD]
    if LIVE in open_:
        return LIVE
    if len(open_) <= 1:
        return open_[0] if open_ else DEAD
    add_clause(cnf, [-(some := cnf.variable()), *open_])
    for literal in open_:
        add_clause(cnf, (-literal, some))
    return some


def _top_row_starts_first(
    cnf: Formula, layers: list[Layer], size: Sequence[int], flips: Sequence[Transform]
) -> None:
    envelope = {cell: _any_of(cnf, (layer[cell] for layer in layers)) for cell in layers[0]}
    beyond: list[dict[int, int]] = [{}, {}]  # by axis: something lives in this line or a later one
    for axis in (0, 1):
        for line in reversed(range(size[axis])):
            own = [literal for cell, literal in envelope.items() if cell[axis] == line]
            beyond[axis][line] = _any_of(cnf, [*own, beyond[axis].get(line + 1, DEAD)])
    met = [DEAD]  # by column: the top row has a cell before it
    for column in range(size[1]):
        met.append(_any_of(cnf, [met[-1], envelope[0, column]]))

    def reaches(axis: int, line: int) -> int:
        return beyond[axis].get(line, DEAD)

    def on_side(cell: Cell, axis: int, far: bool) -> int:
        """True if this live cell lies in the envelope's first or last line across an axis."""
        return -reaches(axis, cell[axis] + 1) if far else DEAD if cell[axis] else LIVE

    for flip, (cell, lives) in product(flips, envelope.items()):
        across, along = int(flip.swaps), int(not flip.swaps)
        too_large = [reaches(0, size[1]), reaches(1, size[0])] if flip.swaps else []
        unless = [-lives, -on_side(cell, across, flip.flips_rows), *too_large]
        for distance in range(size[along] - cell[along]) if flip.flips_columns else [cell[along]]:
            farther = reaches(along, cell[along] + distance + 1) if flip.flips_columns else DEAD
            add_clause(cnf, [*unless, farther, met[min(distance + 1, size[1])]])

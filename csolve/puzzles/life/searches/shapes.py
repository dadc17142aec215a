"""Which finds of a search differ only by a shift, their phase, or a turn or flip of the rule."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from csolve.puzzles.grid import Cell, Cells, all_cells, corner, extent, shifted
from csolve.puzzles.life.searches.catalysts import reaction_of
from csolve.puzzles.life.searches.finds import find_faults
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.symmetry import Transform
from csolve.puzzles.puzzle import uses_only

CHANGE_LIMITS = ("max_change", "max_growth", "max_decay")


def shape_of(search: LifeSearch, find: Find) -> Hashable:
    """The same for all such finds: the least of the forms that they can be given."""
    if search.catalyst:
        return reaction_of(search, find)
    rows, columns = search.size
    can_swap_axes = search.edge != "torus" or rows == columns
    turns = [turn for turn in search.rule.symmetries if can_swap_axes or not turn.swaps]
    starts = enumerate(_histories(search, search.differences(find)))
    return min(
        form
        for (phase, history), turn in product(starts, turns)
        for form in _forms(search, phase, history, turn)
    )


def _histories(search: LifeSearch, find: Find) -> list[Sequence[Cells]]:
    """From each phase on, the generations that settle all the others.

    Under one rule, the first does. If cells are freed, generation 0 alone is compared.
    """
    period = search.period or 1
    if search.frees_cells:
        return [find[:1]]
    if search.max_rule is None:
        return [[cells] for cells in find[:period]]
    if search.period is None:
        return [find]
    twice = _two_periods(search, find)
    return [twice[phase : phase + period + 1] for phase in range(period)]


def _two_periods(search: LifeSearch, find: Find) -> Find:
    first = find[: search.period]
    return first + tuple(frozenset(map(search.after_period, cells)) for cells in first)


def _forms(
    search: LifeSearch, phase: int, history: Sequence[Cells], turn: Transform
) -> Iterator[tuple[object, ...]]:
    """The turned history from its corner. A torus has none, so there each cell is tried as one."""
    turned = [frozenset(map(turn.apply, cells)) for cells in history]
    envelope = frozenset().union(*turned)
    if not envelope:
        yield ()
        return
    for row, column in envelope if search.edge == "torus" else [corner(envelope)]:
        moved = (map(search.grid.wrapped, shifted(cells, -row, -column)) for cells in turned)
        cells = tuple(tuple(sorted(cells)) for cells in moved)
        yield cells, _background_from(search, phase, turn, (row, column))


def _background_from(
    search: LifeSearch, phase: int, turn: Transform, origin: Cell
) -> tuple[Cell, ...]:
    """One square of the turned background. The same cells elsewhere on it are another find."""
    if search.background is None:
        return ()
    side = search.background.square
    live = map(turn.apply, search.background.live_among(phase, all_cells(side, side)))
    top, left = origin
    return tuple(sorted(((row - top) % side, (column - left) % side) for row, column in live))


def moves_freely(search: LifeSearch) -> bool:
    """Whether a find is still one wherever it lies in the box."""
    motion = "period", "shift", "subperiods"
    return uses_only(
        search, *motion, "population", "rule", "max_rule", "one_object", *CHANGE_LIMITS
    )


def copies_in_box(search: LifeSearch, find: Find) -> int:
    """How many finds have the shape of this one, in a search where it `moves_freely`."""
    period = len(find)
    twice = _two_periods(search, find)
    places: dict[Find, int] = {}
    for phase, turn in product(range(period), search.rule.symmetries):
        turned = [frozenset(map(turn.apply, cells)) for cells in twice[phase : phase + period]]
        envelope = frozenset().union(*turned)
        top, left = corner(envelope)
        height, width = extent(envelope)
        rows, columns = search.size
        image = tuple(shifted(cells, -top, -left) for cells in turned)
        places[image] = (rows - height + 1) * (columns - width + 1)
    return sum(count for image, count in places.items() if not find_faults(search, image))

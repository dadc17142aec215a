"""When a find could be generation 0 again before its period, and when it is."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import gcd

from csolve.puzzles.grid import Cell
from csolve.puzzles.life.searches.life_search import Find, LifeSearch


def shorter_periods(search: LifeSearch) -> Iterator[tuple[int, Cell]]:
    """Each earlier generation that could be generation 0 again, with its shift.

    A pattern has one speed, which leaves one shift. On a torus, several shifts may add up to
    the whole one, and the pattern could also stand still. By the rule alone, it can repeat
    only after a divisor of its period. With freed cells it can do so at any time.
    """
    cycle, cycle_shift = search.whole_cycle
    for period in range(1, search.period or 1):
        for shift in _possible_shifts(search, period, cycle, cycle_shift):
            moved = partial(search.shifted_cell, shift=shift)
            if search.background is None or search.background.comes_back(period, moved):
                yield period, shift


def _possible_shifts(search: LifeSearch, period: int, cycle: int, cycle_shift: Cell) -> list[Cell]:
    """The shifts with which generation 0 could come again after a shorter period."""
    common = gcd(cycle, period)
    could_repeat = common == period or search.frees_cells
    shifts = []
    if search.edge == "torus":
        moves = search.transform or any(search.grid.wrapped(cycle_shift))
        if not moves:
            return [(0, 0)] if could_repeat else []
        shifts.append((0, 0))
    if search.transform or could_repeat:
        # The two periods meet after this many of each, and must then have moved equally far.
        short_periods = cycle // common
        cycles = period // common
        downs = _steps_adding_up(search, 0, short_periods, cycles * cycle_shift[0])
        rights = _steps_adding_up(search, 1, short_periods, cycles * cycle_shift[1])
        shifts += product(downs, rights)
    return list(dict.fromkeys(shifts))


def _steps_adding_up(search: LifeSearch, axis: int, times: int, total: int) -> list[int]:
    """The steps along an axis that, taken so many times, come to the total."""
    if search.edge != "torus":
        return [] if total % times else [total // times]
    length = search.size[axis]
    steps = range(-((length - 1) // 2), length // 2 + 1)
    return [step for step in steps if (step * times - total) % length == 0]


def repeat_of(search: LifeSearch, find: Find) -> tuple[int, Cell] | None:
    """The first generation that is generation 0 again, with its shift."""
    find = search.differences(find)
    for period, shift in shorter_periods(search):
        if find[period] == {search.shifted_cell(cell, shift) for cell in find[0]}:
            return period, shift
    return None if search.period is None else (search.period, search.shift)

"""The kernel that anneals an ancestor, to bring its descendant close to a target.

Flipping one cell at a time is slow, since nearly every such flip does harm, and most gains need
several at once. So a step tries 512 ways to change a block of the oldest generation, one in each
lane. It steps them all forward together, and counts the wrong cells of each. Then it picks at
random one that is nearly as good as the best. The temperature says how near that must be.

Generation g can change up to g cells from the block, so only those cells are stepped.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from csolve.puzzles.life.cells import Array
from csolve.solvers.life.closest.arena import BLOCK, IF_DEAD, IF_LIVE, Arena
from csolve.solvers.life.closest.lanes import LANES, WORDS, Lanes, has_any, load, spread, store
from csolve.solvers.life.forwards.diagram import FIRST_GATE
from csolve.solvers.runtime.compiling import inlined, kernel

ROW, COLUMN, SLACK, FIRST_LANE = range(4)  # the columns of the random numbers for the steps


@kernel
def restep(arena: Arena) -> int:
    """Work out all generations from the oldest, and return the number of wrong cells."""
    generations, rows, columns = arena.cells.shape
    wrong = 0
    for generation in range(generations):
        for row in range(rows):
            for column in range(columns):
                block = 0
                for down in range(-1, 2):
                    for right in range(-1, 2):
                        at_row = (row + down) % rows
                        at_column = (column + right) % columns
                        block = 2 * block - arena.cells[generation, at_row, at_column]
                state = arena.table[block] & arena.exists[row, column]
                if generation + 1 < generations:
                    arena.cells[generation + 1, row, column] = state
                else:
                    wrong -= (state ^ arena.wanted[row, column]) & arena.matters[row, column]
    return wrong


@inlined
def _place_window(lines: Array, first: int, size: int) -> None:
    line = first
    for index in range(len(lines)):
        lines[index] = line
        line = 0 if line + 1 == size else line + 1


@inlined
def _at(side: int, generation: int, row: int, column: int) -> int:
    """The index in `Arena.window`."""
    return (generation * side + row) * side + column


@inlined
def _of_cell(arena: Arena, mask: Array, row: int, column: int) -> Lanes:
    """The mask's value at this place of the window, in every lane."""
    return spread(mask[np.uint64(arena.rows[row]), np.uint64(arena.columns[column])])


@inlined
def _fill_block(arena: Arena, side: int) -> None:
    first = (side - BLOCK) // 2
    for down in range(BLOCK):
        for right in range(BLOCK):
            row = first + down
            column = first + right
            is_free = _of_cell(arena, arena.is_free, row, column)
            flips = load(arena.flips, down * BLOCK + right) & is_free
            state = _of_cell(arena, arena.cells[0], row, column)
            store(arena.window, _at(side, 0, row, column), state ^ flips)


@inlined
def _fill_surround(arena: Arena, side: int, generation: int, first: int, stop: int) -> None:
    """Fill the two rings round the cells from `first` to `stop`, alike in every lane."""
    cells = arena.cells[generation]
    for outer in (first - 2, first - 1, stop, stop + 1):
        for other in range(first - 2, stop + 2):
            state = _of_cell(arena, cells, outer, other)
            store(arena.window, _at(side, generation, outer, other), state)
        for other in range(first, stop):
            state = _of_cell(arena, cells, other, outer)
            store(arena.window, _at(side, generation, other, outer), state)


@inlined
def _add_three(one: Lanes, two: Lanes, three: Lanes) -> tuple[Lanes, Lanes]:
    """The low and the high bit of the sum."""
    return one ^ two ^ three, (one & two) | (three & (one ^ two))


@inlined
def _add_line(window: Array, middle: int) -> tuple[Lanes, Lanes]:
    return _add_three(load(window, middle - 1), load(window, middle), load(window, middle + 1))


@inlined
def _next_by_count(arena: Arena, side: int, at: int) -> Lanes:
    above_low, above_high = _add_line(arena.window, at - side)
    level_low, level_high = _add_line(arena.window, at)
    below_low, below_high = _add_line(arena.window, at + side)
    ones, carry = _add_three(above_low, level_low, below_low)
    highs_low, highs_high = _add_three(above_high, level_high, below_high)
    twos = highs_low ^ carry
    fours = highs_high ^ (highs_low & carry)
    eights = highs_high & highs_low & carry

    centre = load(arena.window, at)
    terms = arena.terms
    state = spread(0)
    for term in range(len(terms)):
        has_low_bits = (ones ^ spread(terms[term, 0])) & (twos ^ spread(terms[term, 1]))
        has_high_bits = (fours ^ spread(terms[term, 2])) & (eights ^ spread(terms[term, 3]))
        lives = (~centre & spread(terms[term, IF_DEAD])) | (centre & spread(terms[term, IF_LIVE]))
        state = state | (has_low_bits & has_high_bits & lives)
    return state


@inlined
def _next_by_gates(arena: Arena, side: int, at: int) -> Lanes:
    gates = arena.gates
    values = arena.values
    for gate in range(len(gates)):
        down, right = divmod(gates[gate, 0], 3)
        cell = load(arena.window, at + (down - 1) * side + right - 1)
        value = load(values, gates[gate, 1]) ^ (cell & load(values, gates[gate, 2]))
        store(values, FIRST_GATE + gate, value)
    return load(values, FIRST_GATE + len(gates) - 1)


@inlined
def _step_window(arena: Arena, side: int) -> None:
    for generation in range(len(arena.cells)):
        first = (side - BLOCK) // 2 - generation
        stop = side - first
        _fill_surround(arena, side, generation, first, stop)
        for row in range(first - 1, stop + 1):
            for column in range(first - 1, stop + 1):
                at = _at(side, generation, row, column)
                if len(arena.gates):
                    state = _next_by_gates(arena, side, at)
                else:
                    state = _next_by_count(arena, side, at)
                exists = _of_cell(arena, arena.exists, row, column)
                store(arena.window, at + side * side, state & exists)


@inlined
def _add_to_tally(tally: Array, lanes: Lanes, lowest_bit: int) -> None:
    carry = lanes
    for bit in range(lowest_bit, len(tally)):
        before = load(tally, bit)
        store(tally, bit, before ^ carry)
        carry = before & carry


@inlined
def _is_wrong(arena: Arena, side: int, row: int, column: int) -> Lanes:
    state = load(arena.window, _at(side, len(arena.cells), row, column))
    wanted = _of_cell(arena, arena.wanted, row, column)
    return (state ^ wanted) & _of_cell(arena, arena.matters, row, column)


@inlined
def _tally_wrong_cells(arena: Arena, side: int) -> None:
    """Count each lane's wrong cells into `arena.tally`.

    It adds two cells at a time, and keeps the lowest bit out of memory until the end.
    """
    for bit in range(len(arena.tally)):
        store(arena.tally, bit, spread(0))
    ones = spread(0)
    for row in range(1, side - 1):
        for column in range(1, side - 1, 2):
            left = _is_wrong(arena, side, row, column)
            right = _is_wrong(arena, side, row, column + 1)
            ones, twos = _add_three(ones, left, right)
            _add_to_tally(arena.tally, twos, 1)
    store(arena.tally, 0, ones)


@inlined
def _least(tally: Array) -> int:
    """The least number in any lane."""
    least = 0
    lanes = spread(-1)
    for bit in range(len(tally) - 1, -1, -1):
        with_zero = lanes & ~load(tally, bit)
        if has_any(with_zero):
            lanes = with_zero
        else:
            least |= 1 << bit
    return least


@inlined
def _at_most(tally: Array, limit: int) -> Lanes:
    """The lanes whose number is within the limit."""
    limit = min(limit, (1 << len(tally)) - 1)
    lanes = spread(-1)
    for bit in range(len(tally)):
        is_zero = ~load(tally, bit)
        lanes = (lanes | is_zero) if (limit >> bit) & 1 else (lanes & is_zero)
    return lanes


@inlined
def _first_set(arena: Arena, lanes: Lanes, start: int) -> int:
    """The first set lane from `start` on, wrapping round at the end. There must be one."""
    words = arena.window[0]  # This corner of the window is never used.
    store(arena.window, 0, lanes)
    word = start // 64
    bits = words[word] & (-1 << (start % 64))
    while not bits:
        word = (word + 1) % WORDS
        bits = words[word]
    return 64 * word + trailing_zeros(bits)


@inlined
def _bit_of(array: Array, row: int, lane: int) -> int:
    return (array[np.uint64(row), np.uint64(lane >> 6)] >> (lane & 63)) & 1


@inlined
def _number_in(tally: Array, lane: int) -> int:
    number = 0
    for bit in range(len(tally)):
        number |= _bit_of(tally, bit, lane) << bit
    return number


@inlined
def _adopt(arena: Arena, side: int, lane: int) -> None:
    for generation in range(len(arena.cells)):
        first = (side - BLOCK) // 2 - generation
        for row in range(first, side - first):
            cells = arena.cells[generation, np.uint64(arena.rows[row])]
            for column in range(first, side - first):
                at = _at(side, generation, row, column)
                cells[np.uint64(arena.columns[column])] = -_bit_of(arena.window, at, lane)


@kernel
def anneal(arena: Arena, draws: Array, wrong: int) -> int:
    """Take a step for each row of random `draws`, and return the new number of wrong cells."""
    _, rows, columns = arena.cells.shape
    side = len(arena.rows)
    # On a very small torus the window overlaps itself, so its counts are only estimates.
    overlaps = side > min(rows, columns)
    for step in range(len(draws)):
        if not wrong:
            break
        _place_window(arena.rows, draws[step, ROW], rows)
        _place_window(arena.columns, draws[step, COLUMN], columns)
        _fill_block(arena, side)
        _step_window(arena, side)
        _tally_wrong_cells(arena, side)
        good_lanes = _at_most(arena.tally, _least(arena.tally) + draws[step, SLACK])
        lane = _first_set(arena, good_lanes, draws[step, FIRST_LANE])
        if lane:
            _adopt(arena, side, lane)
            wrong += _number_in(arena.tally, lane) - _number_in(arena.tally, 0)
            if overlaps:
                wrong = restep(arena)
    return wrong


def random_draws(arena: Arena, steps: int, temperature: float, rng: np.random.Generator) -> Array:
    _, rows, columns = arena.cells.shape
    shares = rng.random((4, steps), np.float32)
    shares[ROW] *= rows
    shares[COLUMN] *= columns
    shares[SLACK] = -temperature * np.log(1 - shares[SLACK])
    shares[FIRST_LANE] *= LANES
    return np.ascontiguousarray(shares.T, np.int64)

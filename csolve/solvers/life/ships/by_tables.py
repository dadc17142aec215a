"""The successors of a state by a compiled depth-first search, for a narrow, straight strip.

A line is a number, with a bit for each free cell. The lines of all slabs are counted in one order,
so the line before number n in its own generation is n - period. Two lines in a row and the later
state of the second leave few choices for the third. A *block* lists those choices for one pair of
lines, and is made when it is first needed.

The lines that have been chosen lie at the start of the array that holds the blocks. So a chosen
line and a list of choices are both a range of that array.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from csolve.base.errors import GaveUp
from csolve.puzzles.life.searches.background import block_of
from csolve.puzzles.life.searches.life_search import LifeSearch
from csolve.puzzles.life.searches.strip import Strip
from csolve.solvers.life.ships.question import FindShips, Request, State
from csolve.solvers.life.ships.searching import search_graph
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import machine
from csolve.solvers.runtime.compiling import inlined, kernel, require_compiled
from csolve.solvers.runtime.memory_limit import NO_MEMORY
from csolve.solvers.settings import Settings

Array = NDArray[Any]
_LOOKAHEAD = 5  # slabs
_FIRST_RESULTS = 2**10
_NO_ROOM = -1
_NO_CHOICE = 0, 0


class _Tables(NamedTuple):
    period: int
    width: int  # the free cells of a line
    outputs: int  # the cells that follow from a line: from one before it, to any one after it
    rule: Array  # by 3x3 block, of which each line has three bits
    padded: Array  # by line: with two dead cells before it, and its mirror image after it
    sparse_first: Array  # all lines, in the order to try them
    earlier: Array  # by number: the same line of the strip, one generation earlier
    later: Array  # and one generation later
    block_at: Array  # by pair of lines: where its block starts, or 0
    store: Array  # a block has where the choices for each result start, and then all choices
    used: Array  # how much of the store is in use, and whether it has overflowed
    results: Array  # working memory, by line
    cursor: Array  # by number: the next choice to try
    stop: Array


class ByTables:
    def __init__(self, question: FindShips, settings: Settings) -> None:
        strip = question.strip
        self._width = strip.width
        self._period = strip.period
        free = question.free_width
        self._whole = [
            _with_image(line, strip.width) if question.is_mirrored else line
            for line in range(2**free)
        ]
        count = (3 + _LOOKAHEAD) * strip.period
        later = _later_lines(strip, count)
        earlier = np.zeros(count + strip.period, np.int64)
        earlier[later] = np.arange(count)
        memory = (settings.memory or machine.default_memory()) // 2 // (settings.jobs or 1)
        self._tables = _Tables(
            period=strip.period,
            width=free,
            outputs=free + (1 if question.is_mirrored else 2),
            rule=_rule_by_lines(question.puzzle, strip),
            padded=np.array(self._whole, np.int32) << 2,
            sparse_first=np.array(sorted(range(2**free), key=int.bit_count), np.int64),
            earlier=earlier,
            later=later,
            block_at=np.zeros(4**free, np.int64),
            store=np.zeros(count + min(4**free * (2 * 2**free + 1), memory // 2), np.uint16),
            used=np.array([count, 0], np.int64),
            results=np.empty(2**free, np.int32),
            cursor=np.empty(count, np.int64),
            stop=np.empty(count, np.int64),
        )
        self._found = np.empty((_FIRST_RESULTS, strip.period), np.int64)

    def __call__(self, request: Request) -> list[int]:
        tables = self._tables
        shifts = range(0, self._period * self._width, self._width)
        free = 2**tables.width - 1
        lines = [slab >> shift & free for slab in request.state.slabs for shift in shifts]
        first = len(lines)
        tables.store[:first] = lines
        while (count := _list_slabs(tables, first, self._found)) == _NO_ROOM:
            self._found = np.empty((4 * len(self._found), self._period), np.int64)
        if tables.used[1]:
            raise GaveUp(NO_MEMORY)
        slabs = (
            sum(self._whole[line] << shift for line, shift in zip(slab, shifts, strict=True))
            for slab in self._found[:count].tolist()
        )
        known = set(request.known)
        return [slab for slab in slabs if slab not in known]


def _with_image(half: int, width: int) -> int:
    return half | int(f"{half:0{width}b}"[::-1], 2)


def _later_lines(strip: Strip, count: int) -> Array:
    order = strip.generations
    later = []
    for number in range(count):
        slab, place = divmod(number, strip.period)
        time = order[place]
        slab += (time * abs(strip.along) % strip.period + abs(strip.along)) // strip.period
        later.append(slab * strip.period + order.index((time + 1) % strip.period))
    return np.array(later, np.int64)


def _rule_by_lines(search: LifeSearch, strip: Strip) -> Array:
    """By the three bits of a line and of the next: the outcomes, with a bit for each third line."""
    places = [cell for slab in range(3) for cell in strip._replace(width=3).line(slab, 0)]
    rule = np.zeros(64, np.int32)
    for bits in range(512):
        live = {cell for bit, cell in enumerate(places) if bits >> bit & 1}
        block = block_of(cell in live for cell in sorted(places))
        rule[bits % 64] |= search.rule.table[block] << bits // 64
    return rule


@kernel
def _make_block(tables: _Tables, first: int, second: int) -> int:
    """Sort the third lines by their result, leaving out those that give birth beyond the strip."""
    store, results = tables.store, tables.results
    lines = len(results)
    at = tables.used[0]
    if at + 2 * lines + 1 > len(store):
        tables.used[1] = 1
        return 0
    for line in range(lines):
        results[line] = 0
    for column in range(tables.outputs):
        above = tables.padded[first] >> column & 7
        outcomes = tables.rule[above | (tables.padded[second] >> column & 7) << 3]
        for line in range(lines):
            results[line] |= (outcomes >> (tables.padded[line] >> column & 7) & 1) << column
    outside = ~((lines - 1) << 1)
    for line in range(lines):
        if not results[line] & outside:
            store[at + (results[line] >> 1)] += 1
    for result in range(lines):
        store[at + result + 1] += store[at + result]
    tables.used[0] = at + lines + 1 + store[at + lines]
    for index in range(lines - 1, -1, -1):
        line = tables.sparse_first[index]
        if not results[line] & outside:
            start = at + (results[line] >> 1)
            store[start] -= 1
            store[at + lines + 1 + store[start]] = line
    tables.block_at[first << tables.width | second] = at
    return int(at)


@inlined
def _choices(tables: _Tables, first: int, second: int, result: int) -> tuple[int, int]:
    """The range of third lines with which the second has this result."""
    at = tables.block_at[np.uint64(first << tables.width | second)]
    if not at:
        at = _make_block(tables, first, second)
        if not at:
            return _NO_CHOICE
    lists = at + len(tables.results) + 1
    entry = np.uint64(at + result)
    return lists + tables.store[entry], lists + tables.store[entry + np.uint64(1)]


@inlined
def _line(tables: _Tables, index: int) -> int:
    return np.int64(tables.store[np.uint64(index)])  # type: ignore[return-value]


@inlined
def _lines_after(tables: _Tables, number: int, newest: int) -> tuple[int, int]:
    """What the next line in this one's generation is, or could be."""
    after = number + tables.period
    if after <= newest:
        return after, after + 1
    result = _line(tables, tables.later[number])
    return _choices(tables, _line(tables, number - tables.period), _line(tables, number), result)


@inlined
def _has_a_past(tables: _Tables, newest: int) -> bool:
    """Whether the newest line can have come about in three generations, within the strip.

    That takes one more line a generation earlier, and two more in each of the two before that.
    """
    one = tables.earlier[newest]
    two = tables.earlier[one]
    three = tables.earlier[two]
    start, stop = _lines_after(tables, one, newest)
    if start == stop:
        return False
    two_start, two_stop = _lines_after(tables, two, newest)
    three_start, three_stop = _lines_after(tables, three, newest)
    for one_next in range(start, stop):
        for two_next in range(two_start, two_stop):
            second = _line(tables, two_next)
            results = _choices(tables, _line(tables, two), second, _line(tables, one_next))
            if results[0] == results[1]:
                continue
            for three_next in range(three_start, three_stop):
                if _leads_to(
                    tables, _line(tables, three), _line(tables, three_next), second, results
                ):
                    return True
    return False


@inlined
def _leads_to(
    tables: _Tables, first: int, second: int, result: int, next_results: tuple[int, int]
) -> bool:
    """Whether two more lines give the second its result, and the third one of `next_results`."""
    start, stop = _choices(tables, first, second, result)
    for third in range(start, stop):
        for wanted in range(next_results[0], next_results[1]):
            fourths = _choices(tables, second, _line(tables, third), _line(tables, wanted))
            if fourths[0] != fourths[1]:
                return True
    return False


@kernel
def _list_slabs(tables: _Tables, first: int, found: Array) -> int:
    """Put in `found` each slab from line `first` that can go on to the end, and count them."""
    period, cursor, stop = tables.period, tables.cursor, tables.stop
    count = 0
    number = first
    cursor[number], stop[number] = _lines_after(tables, number - period, number - 1)
    while number >= first and not tables.used[1]:
        if cursor[number] == stop[number]:
            number -= 1
            continue
        tables.store[number] = tables.store[cursor[number]]
        cursor[number] += 1
        # The look back must not pass the state, since what came before that is not known.
        is_known = tables.earlier[tables.earlier[tables.earlier[number]]] >= first - period
        if is_known and not _has_a_past(tables, number):
            continue
        if number + 1 < len(cursor):
            number += 1
            cursor[number], stop[number] = _lines_after(tables, number - period, number - 1)
            continue
        if count == len(found):
            return _NO_ROOM
        for place in range(period):
            found[count, place] = tables.store[first + place]
        count += 1
        number = first + period - 1
    return count


def find_ships(question: FindShips, settings: Settings, report: Reporter) -> None:
    require_compiled("life/ships", report)
    search_graph(question, ByTables, settings, report)


def warm_up() -> None:
    search = LifeSearch(size=(0, 3), period=2, shift=(1, 0))
    assert search.strip is not None
    ByTables(FindShips(search, search.strip), Settings())(Request(State(0, (0, 0)), ()))

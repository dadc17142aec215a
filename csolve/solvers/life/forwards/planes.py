"""Steps bit planes, 64 cells a word, by full adders or by the rule's decision diagram.

Each bit of a word belongs to a grid of its own, so all eight neighbours are whole words at fixed
offsets and nothing is shifted. The caller decides what the 64 grids are.

A generation is planned once, as a program of numpy operations on views, and then only replayed.
"""

from typing import Any

import numpy as np

from csolve.puzzles.life.cells import Array
from csolve.puzzles.life.rules.rule import CONWAY, Rule
from csolve.solvers.life.forwards.diagram import FIRST_GATE, diagram

Operation = tuple[Any, Array, Array, Array]  # a ufunc, two inputs and the output
_STRIP = 2**15  # words at a time, so that the partial sums stay in the cache
_ADDER_ROWS = 7  # of scratch
_LINE_WORDS = 8  # in a cache line
_AND = np.bitwise_and
_OR = np.bitwise_or
_XOR = np.bitwise_xor
_ZEROS = np.array(0, np.uint64)
_ONES = np.array(2**64 - 1, np.uint64)


class Planes:
    """Steps an array of bit planes, by two rules that take turns.

    `words` has rows of words along its last axis. A step leaves their outermost ring invalid.
    """

    def __init__(self, words: Array, rules: tuple[Rule, Rule]) -> None:
        self.words = words
        self._spare = np.zeros_like(words)
        first, second = rules
        strip = _STRIP if first.is_totalistic else _STRIP // 4  # A diagram needs more scratch.
        strip = max(strip, 2 * words.shape[-1])
        scratch = _aligned_rows(max(map(_scratch_rows, rules)), min(strip, words.size) + 2)
        self._programs = [
            _program(words, self._spare, first, strip, scratch),
            _program(self._spare, words, second, strip, scratch),
        ]

    def step(self) -> None:
        for ufunc, one, other, out in self._programs[0]:
            ufunc(one, other, out)
        self._programs.reverse()
        self.words, self._spare = self._spare, self.words


def _scratch_rows(rule: Rule) -> int:
    return _ADDER_ROWS if rule.is_totalistic else len(diagram(rule)) + 1


def _aligned_rows(rows: int, length: int) -> Array:
    """Rows of words that start on a cache line, so that no vector store straddles two."""
    length += -length % _LINE_WORDS  # rounded up to whole lines
    words = np.empty(rows * length + _LINE_WORDS, np.uint64)
    start = (-words.ctypes.data // words.itemsize) % _LINE_WORDS
    return words[start : start + rows * length].reshape(rows, length)


def _program(now: Array, after: Array, rule: Rule, strip: int, scratch: Array) -> list[Operation]:
    """The operations that write the next generation of `now` to `after`, strip by strip."""
    width = now.shape[-1]
    now = now.reshape(-1)
    after = after.reshape(-1)
    overlap = 2 * (width + 1)  # A word's farthest neighbours are a row and a word away.
    program = []
    for start in range(0, len(now) - overlap, strip):
        part = slice(start, start + strip + overlap)
        program += _strip_program(now[part], after[part], width, rule, scratch)
    return program


def _strip_program(
    now: Array, after: Array, width: int, rule: Rule, scratch: Array
) -> list[Operation]:
    above = now[: -2 * width]
    middle = now[width:-width]
    below = now[2 * width :]
    out = after[width + 1 : -width - 1]
    if rule == CONWAY:
        return _conway(above, middle, below, out, scratch)
    if rule.is_totalistic:
        return _by_total(rule, above, middle, below, out, scratch)
    block = [row[left : left + len(out)] for row in (above, middle, below) for left in range(3)]
    return _by_diagram(rule, block, out, scratch[:, : len(out)])


def _add(a: Array, b: Array, c: Array, low: Array, high: Array, spare: Array) -> list[Operation]:
    """A full adder: `low` and `high` become the two bits of a + b + c."""
    return [
        (_XOR, a, b, spare),
        (_AND, a, b, high),
        (_XOR, spare, c, low),
        (_AND, spare, c, spare),
        (_OR, high, spare, high),
    ]


def _by_total(
    rule: Rule, above: Array, middle: Array, below: Array, out: Array, scratch: Array
) -> list[Operation]:
    """Add up each column of three, and then three columns, to the four bits of a block's total."""
    # The second set of names shares rows with the first, to stay in the cache.
    column_spare, low, high = scratch[:3, : len(middle)]
    spare, twos, eights, ones, carry, fours = scratch[:6, : len(out)]
    alive = middle[1:-1]
    return [
        *_add(above, middle, below, low, high, column_spare),
        *_add(low[:-2], low[1:-1], low[2:], ones, carry, spare),
        *_add(high[:-2], high[1:-1], high[2:], twos, fours, spare),
        (_AND, twos, carry, spare),
        (_XOR, twos, carry, twos),
        (_AND, fours, spare, eights),
        (_XOR, fours, spare, fours),
        *_match_totals(rule, [ones, twos, fours, eights], alive, out, term=spare, spare=carry),
    ]


def _conway(
    above: Array, middle: Array, below: Array, out: Array, scratch: Array
) -> list[Operation]:
    """The operations for B3/S23, which does not need the full count of neighbours.

    Adding up the neighbours gives one bit worth 1 and four bits worth 2. Exactly one of those four
    must be set. Besides, the bit worth 1 must be set, or else the cell must be alive.

    A column of three adds up to `low` and `high`. A pair is a column without its middle.
    """
    pair_low, pair_high, low, high = scratch[:4, : len(middle)]
    ones, carry, spare = scratch[4:, : len(out)]
    return [
        (_XOR, above, below, pair_low),
        (_AND, above, below, pair_high),
        (_XOR, pair_low, middle, low),
        (_AND, pair_low, middle, high),
        (_OR, high, pair_high, high),
        *_add(low[:-2], low[2:], pair_low[1:-1], ones, carry, spare),
        (_OR, ones, middle[1:-1], ones),
        # The four are the left and right columns' `high`, and then `pair_high` and `carry`.
        # An odd number of them must be set...
        (_XOR, high[:-2], high[2:], spare),
        (_XOR, spare, pair_high[1:-1], spare),
        (_XOR, spare, carry, spare),
        (_AND, ones, spare, ones),
        # ...and not among both the first two and the last two, which rules out three.
        (_OR, high[:-2], high[2:], spare),
        (_OR, carry, pair_high[1:-1], carry),
        (_XOR, spare, carry, spare),
        (_AND, ones, spare, out),
    ]


def _match_totals(
    rule: Rule, bits: list[Array], alive: Array, out: Array, *, term: Array, spare: Array
) -> list[Operation]:
    """The OR of one term for each total that gives a live cell. A total counts the cell itself."""
    program: list[Operation] = [(_XOR, out, out, out)]
    for total in range(10):
        born = total in rule.birth
        survives = total - 1 in rule.survival
        if not (born or survives):
            continue
        conditions = [(plane, bool((total >> place) & 1)) for place, plane in enumerate(bits)]
        if born != survives:
            conditions.append((alive, survives))
        program += _all_of(conditions, term, spare)
        program.append((_OR, out, term, out))
    return program


def _all_of(conditions: list[tuple[Array, bool]], out: Array, spare: Array) -> list[Operation]:
    """`out` gets the bits at which each of these planes has its given state."""
    program: list[Operation] = []
    so_far = _ONES
    for plane, is_set in conditions:
        if is_set:
            program.append((_AND, so_far, plane, out))
        else:
            program += [(_AND, so_far, plane, spare), (_XOR, so_far, spare, out)]
        so_far = out
    return program


def _by_diagram(rule: Rule, block: list[Array], out: Array, scratch: Array) -> list[Operation]:
    gates = diagram(rule)
    values = [_ZEROS, _ONES, *scratch[: len(gates) - 1], out]
    program: list[Operation] = []
    for gate, output in zip(gates, values[FIRST_GATE:], strict=True):
        program.append((_AND, block[gate.place], values[gate.change], output))
        if gate.base:
            program.append((_XOR, output, values[gate.base], output))
    return program

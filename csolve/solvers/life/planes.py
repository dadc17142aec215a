"""A generation on bit planes, 64 cells a word: by full adders, or by the rule's decision diagram.

Each bit of a word belongs to a grid of its own, so all eight neighbours are whole words at fixed
offsets and nothing is shifted. The caller decides what the 64 grids are.
"""

from typing import Any

import numpy as np

from csolve.puzzles.life.cells import Array
from csolve.puzzles.life.rule import CONWAY, Rule
from csolve.solvers.life.diagram import diagram

Operation = tuple[Any, Array, Array, Array]  # a ufunc, two inputs and the output
_STRIP = 2**15  # words at a time, so that the partial sums stay in the cache
_AND, _OR, _XOR = np.bitwise_and, np.bitwise_or, np.bitwise_xor
_NONE, _EVERY = np.array(0, np.uint64), np.array(2**64 - 1, np.uint64)


class Planes:
    """`words` has rows of `width` words. A step leaves rubbish in their outermost ring.

    The two rules take turns.
    """

    def __init__(self, words: Array, rules: tuple[Rule, Rule]) -> None:
        self.words, self._spare = words, np.zeros_like(words)
        width, size = words.shape[-1], words.size
        strip = max(_STRIP if rules[0].is_totalistic else _STRIP // 4, 2 * width)
        rows = max(7 if rule.is_totalistic else len(diagram(rule)) + 1 for rule in rules)
        scratch = _aligned(rows, min(strip, size) + 2)
        self._programs = [
            [
                operation
                for start in range(0, size - 2 * width - 2, strip)
                for part in [slice(start, start + strip + 2 * width + 2)]
                for operation in _program(
                    a.reshape(-1)[part], b.reshape(-1)[part], width, rule, scratch
                )
            ]
            for a, b, rule in ((words, self._spare, rules[0]), (self._spare, words, rules[1]))
        ]

    def step(self) -> None:
        for ufunc, one, other, out in self._programs[0]:
            ufunc(one, other, out)
        self._programs.reverse()
        self.words, self._spare = self._spare, self.words


def _aligned(rows: int, length: int) -> Array:
    """Rows of words that start on a cache line, which spares vector stores a split."""
    length += -length % 8
    words = np.empty(rows * length + 8, np.uint64)
    return words[-words.ctypes.data % 64 // 8 :][: rows * length].reshape(rows, length)


def _add(a: Array, b: Array, c: Array, low: Array, high: Array, spare: Array) -> list[Operation]:
    return [
        (_XOR, a, b, spare),
        (_AND, a, b, high),
        (_XOR, spare, c, low),
        (_AND, spare, c, spare),
        (_OR, high, spare, high),
    ]


def _program(now: Array, then: Array, width: int, rule: Rule, scratch: Array) -> list[Operation]:
    """The operations for one strip. Names share scratch rows, to stay in the cache."""
    tall = len(now) - 2 * width
    above, middle, below = now[:tall], now[width:-width], now[2 * width :]
    alive, out = now[width + 1 : -width - 1], then[width + 1 : -width - 1]
    if rule == CONWAY:
        return _conway(above, middle, below, out, scratch)
    if not rule.is_totalistic:
        block = [row[n : n + len(out)] for row in (above, middle, below) for n in range(3)]
        return _by_diagram(rule, block, out, scratch[:, : len(out)])
    wide, low, high = scratch[:3, :tall]
    spare, twos, eights, ones, carry, fours = scratch[:6, : tall - 2]
    return [
        *_add(above, middle, below, low, high, wide),
        *_add(low[:-2], low[1:-1], low[2:], ones, carry, spare),
        *_add(high[:-2], high[1:-1], high[2:], twos, fours, spare),
        (_AND, twos, carry, spare),
        (_XOR, twos, carry, twos),
        (_AND, fours, spare, eights),
        (_XOR, fours, spare, fours),
        *_any_rule(rule, [ones, twos, fours, eights], alive, out, spare, carry),
    ]


def _conway(
    above: Array, middle: Array, below: Array, out: Array, scratch: Array
) -> list[Operation]:
    """B3/S23 needs no whole sum: just one of four twos, and either a one or a live cell."""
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
        # Of the twos (left, right, own pair, carry) an odd number are set...
        (_XOR, high[:-2], high[2:], spare),
        (_XOR, spare, pair_high[1:-1], spare),
        (_XOR, spare, carry, spare),
        (_AND, ones, spare, ones),
        # ...and they are not in both halves.
        (_OR, high[:-2], high[2:], spare),
        (_OR, carry, pair_high[1:-1], carry),
        (_XOR, spare, carry, spare),
        (_AND, ones, spare, out),
    ]


def _any_rule(
    rule: Rule, bits: list[Array], alive: Array, out: Array, term: Array, spare: Array
) -> list[Operation]:
    """One term for each total that gives a live cell."""
    program: list[Operation] = [(_XOR, out, out, out)]
    for total in range(10):
        born, survives = total in rule.birth, total - 1 in rule.survival
        if born or survives:
            wanted = [(bit, bool(total >> place & 1)) for place, bit in enumerate(bits)]
            so_far = _EVERY
            for plane, is_set in wanted + [(alive, survives)] * (born != survives):
                if is_set:
                    program.append((_AND, so_far, plane, term))
                else:
                    program += [(_AND, so_far, plane, spare), (_XOR, so_far, spare, term)]
                so_far = term
            program.append((_OR, out, term, out))
    return program


def _by_diagram(rule: Rule, block: list[Array], out: Array, scratch: Array) -> list[Operation]:
    values, program = [_NONE, _EVERY, *scratch[: len(diagram(rule)) - 1], out], list[Operation]()
    for result, (place, base, change) in zip(values[2:], diagram(rule), strict=True):
        program.append((_AND, block[place], values[change], result))
        if base:
            program.append((_XOR, result, values[base], result))
    return program

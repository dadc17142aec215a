"""The 3x3 sum on bit planes: 64 cells a word, added by full adders.

Each bit of a word belongs to a grid of its own, so all eight neighbours are whole words at fixed
offsets and nothing is shifted. The caller decides what the 64 grids are.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from csolve.puzzles.life import CONWAY, Array, Rule

Operation = tuple[Any, Array, Array, Array]  # a ufunc, two inputs and the output
_STRIP = 2**15  # words at a time, so that the partial sums stay in the cache
_AND, _OR, _XOR = np.bitwise_and, np.bitwise_or, np.bitwise_xor


class Planes:
    """`words` has rows of `width` words. A step leaves rubbish in their outermost ring."""

    def __init__(self, words: Array, rule: Rule) -> None:
        self.words, self._spare = words, np.zeros_like(words)
        width, size = words.shape[-1], words.size
        strip = max(_STRIP, 2 * width)
        scratch = _aligned(6, min(strip, size) + 2)
        self._programs = [
            [
                operation
                for start in range(0, size - 2 * width - 2, strip)
                for part in [slice(start, start + strip + 2 * width + 2)]
                for operation in _program(
                    a.reshape(-1)[part], b.reshape(-1)[part], width, rule, scratch
                )
            ]
            for a, b in ((words, self._spare), (self._spare, words))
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
    tall = len(now) - 2 * width
    # Names share rows once the earlier one is used up, to stay in the cache.
    wide, low, high = scratch[:3, :tall]
    spare, twos, eights, ones, carry, fours = scratch[:, : tall - 2]
    alive, out = now[width + 1 : -width - 1], then[width + 1 : -width - 1]
    program = _add(now[:tall], now[width:-width], now[2 * width :], low, high, wide)
    program += _add(low[:-2], low[1:-1], low[2:], ones, carry, spare)
    program += _add(high[:-2], high[1:-1], high[2:], twos, fours, spare)
    program += [(_AND, twos, carry, spare), (_XOR, twos, carry, twos)]
    if rule != CONWAY:
        program.append((_AND, fours, spare, eights))
    program.append((_XOR, fours, spare, fours))  # Now these are the bits of the 3x3 total.
    if rule != CONWAY:
        return program + _any_rule(rule, [ones, twos, fours, eights], alive, out, spare, carry)
    return [  # The total is 3; or it is 4 and the cell lives.
        *program,
        (_XOR, ones, fours, ones),
        (_XOR, twos, fours, fours),
        (_OR, twos, alive, twos),
        (_AND, ones, fours, ones),
        (_AND, ones, twos, out),
    ]


def _any_rule(
    rule: Rule, bits: list[Array], alive: Array, out: Array, term: Array, spare: Array
) -> list[Operation]:
    """One term for each total that gives a live cell."""
    every = np.array(2**64 - 1, np.uint64)
    program: list[Operation] = [(_XOR, out, out, out)]
    for total in range(10):
        born, survives = total in rule.birth, total - 1 in rule.survival
        if born or survives:
            wanted = [(bit, bool(total >> place & 1)) for place, bit in enumerate(bits)]
            so_far = every
            for plane, is_set in wanted + [(alive, survives)] * (born != survives):
                if is_set:
                    program.append((_AND, so_far, plane, term))
                else:
                    program += [(_AND, so_far, plane, spare), (_XOR, so_far, spare, term)]
                so_far = term
            program.append((_OR, out, term, out))
    return program

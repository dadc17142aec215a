"""A number for each position, which it shares with its mirror images and with no other.

It depends only on what lies where, so it is the same in every space of one tray. The lowest
fingerprint in a cluster names that cluster and its images.
"""

from collections.abc import Callable, Iterator
from hashlib import blake2b
from itertools import product

import numpy as np

from csolve.puzzles.grid import Cell, Cells, shifted
from csolve.puzzles.klotski.rules import DIRECTIONS, Kind, KlotskiPuzzle
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space, in_chunks

_Flip = Callable[[Cell], Cell]
_CHUNK = 2**16


class Fingerprints:
    """Each place has a random word under each flip, and a position has the sum of its words."""

    def __init__(self, space: Space) -> None:
        puzzle = space.puzzle
        self._words = [
            np.array([_word(puzzle, *place, flip) for place in space.places], np.int64)
            for flip in _flips(puzzle)
        ]

    def of(self, space: Space, keys: Array) -> Array:
        """`space` must have the same places as the one that these were made for."""
        parts = [np.empty(0, np.int64)]
        for places in map(space.unpack, in_chunks(keys, _CHUNK)):
            parts.append(np.min([words[places].sum(axis=1) for words in self._words], axis=0))
        return np.concatenate(parts)


def _flips(puzzle: KlotskiPuzzle) -> Iterator[_Flip]:
    """The flips and turns that leave the tray and the goal as they are."""
    fixed = [puzzle.floor, puzzle.gates, puzzle.empty]
    wanted = {(puzzle.role(name).goal_piece, cells) for name, cells in puzzle.goal.items()}
    for choices in product((False, True), repeat=3):
        flip = _flip_of(puzzle.floor, *choices)
        images = {(piece, _image(cells, flip)) for piece, cells in wanted}
        if images == wanted and all(_image(cells, flip) == cells for cells in fixed):
            yield flip


def _flip_of(floor: Cells, upends: bool, mirrors: bool, transposes: bool) -> _Flip:
    rows, columns = zip(*floor, strict=True)
    top, bottom, left, right = min(rows), max(rows), min(columns), max(columns)

    def flip(cell: Cell) -> Cell:
        down = bottom - cell[0] if upends else cell[0] - top
        across = right - cell[1] if mirrors else cell[1] - left
        return (top + across, left + down) if transposes else (top + down, left + across)

    return flip


def _image(cells: Cells, flip: _Flip) -> Cells:
    return frozenset(map(flip, cells))


def _word(puzzle: KlotskiPuzzle, kind: Kind, at: Cell, flip: _Flip) -> int:
    role = puzzle.role(kind.names[0])
    row, column = flip((0, 0))
    steps = shifted((flip(DIRECTIONS[way]) for way in kind.directions), -row, -column)
    cells = _image(shifted(kind.shape, *at), flip)
    facts = role.goal_piece, role.passes_gates, sorted(cells), sorted(steps)
    return int.from_bytes(blake2b(repr(facts).encode(), digest_size=8).digest(), signed=True)

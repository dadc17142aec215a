"""Three ways to hold a running pattern: bytes, bit planes in bands, and bit planes in patches."""

from abc import ABC, abstractmethod
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from csolve.base import limits
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, Bitmap, ceil_div, cells_of
from csolve.puzzles.life.pattern import LifePattern, Packed
from csolve.puzzles.life.rules.convolution import convolve
from csolve.solvers.life.forwards.planes import Planes

_SMALL_GRID = 128 * 128
_ONE = np.uint64(1)
_BITS_OF_A_BYTE = (1 << np.arange(8, dtype=np.uint8))[:, None]


class _PatchSize(NamedTuple):
    side: int
    halo: int  # It is even, so that alternating rules are back at the first when it is used up.


_SMALL_PATCH = _PatchSize(side=32, halo=8)
_LARGE_PATCH = _PatchSize(side=192, halo=32)
# Large patches are for a pattern with this many live cells in all, and in its average patch.
_LEAST_CELLS_FOR_LARGE = 50_000
_LEAST_CELLS_PER_LARGE = 500


class Stepper(ABC):
    """A pattern that can be advanced a generation at a time."""

    @abstractmethod
    def step(self) -> None: ...

    @abstractmethod
    def cells(self) -> Array: ...

    def prepare(self) -> None:  # noqa: B027 - most steppers need nothing
        """Take the memory for the next step. If that fails, the present generation is intact."""

    def run(self, generations: int) -> None:
        for _ in range(generations):
            self.step()

    def packed(self) -> Array | Packed:
        """Its cells in whichever form is cheapest."""
        return self.cells()

    @abstractmethod
    def state(self) -> tuple[Array, Cell]:
        """The state as an array that ignores a shift on the plane, and that shift."""

    def population(self) -> int:
        state, _ = self.state()
        return int(np.bitwise_count(state).sum())

    def signature(self) -> tuple[bytes | None, Cell]:
        """A digest of the state, or None if nothing lives, and the state's shift."""
        state, shift = self.state()
        if not state.any():
            return None, shift
        return blake2b(state.tobytes(), digest_size=16).digest(), shift


def stepper_for(pattern: LifePattern) -> Stepper:
    area = pattern.grid.cell_count
    if pattern.phases[0].is_b0:
        limits.require_at_most(area, limits.LIFE_GRID_CELLS, "cells in the grid of a B0 rule")
    if not 0 < area <= limits.LIFE_GRID_CELLS:
        return Patches(pattern)
    return Bytes(pattern) if area <= _SMALL_GRID else Bands(pattern)


class Bytes(Stepper):
    """A small bounded grid, by the plain convolution."""

    def __init__(self, pattern: LifePattern) -> None:
        self._pattern = pattern
        self._grid = pattern.on_grid()

    def step(self) -> None:
        pattern = self._pattern
        self._grid = convolve(self._grid, pattern.rule, wrap=pattern.grid.edge == "torus")

    def cells(self) -> Array:
        return cells_of(self._grid, self._pattern.grid.top, self._pattern.grid.left)

    def state(self) -> tuple[Array, Cell]:
        return self._grid, (0, 0)


class Bands(Stepper):
    """A large bounded grid, cut into 64 bands of rows: band k is bit k of every word.

    The words have a border one wide, which before each step is filled with what lies beyond.
    """

    def __init__(self, pattern: LifePattern) -> None:
        grid = pattern.grid
        height = ceil_div(grid.rows, 64)
        self._grid = grid
        self._height = height
        cells = np.zeros((64 * height, grid.columns), np.uint8)
        cells[: grid.rows] = pattern.on_grid()
        # Eight bands make a byte, and eight bytes a word.
        octets = (cells.reshape(8, 8, -1) * _BITS_OF_A_BYTE).sum(axis=1, dtype=np.uint8)
        words = np.pad(octets.T.copy().view(np.uint64).reshape(height, -1), 1)
        self._planes = Planes(words, pattern.phases)
        # The last bands may run past the grid. For each row of words, these bits lie on it.
        band_counts = [ceil_div(grid.rows - row, height) for row in range(height)]
        self._on_grid = np.array([[2**count - 1] for count in band_counts], np.uint64)

    def step(self) -> None:
        self._fill_border()
        self._planes.step()
        if self._grid.rows % 64:
            self._planes.words[1:-1] &= self._on_grid

    def _fill_border(self) -> None:
        words = self._planes.words
        # Above a band lies the last row of the one before, and below it the first of the next.
        words[0] = words[-2] << _ONE
        words[-1] = words[1] >> _ONE
        if self._grid.edge != "torus":
            words[:, 0] = 0
            words[:, -1] = 0
            return
        # The grid's last row also lies above its first, and its first below its last.
        band, row_in_band = divmod(self._grid.rows - 1, self._height)
        last_row = row_in_band + 1  # counting the border
        words[0] |= (words[last_row] >> np.uint64(band)) & _ONE
        words[last_row + 1] |= (words[1] & _ONE) << np.uint64(band)
        words[:, 0] = words[:, -2]
        words[:, -1] = words[:, 1]

    def cells(self) -> Array:
        return self.packed().cells()

    def packed(self) -> Bitmap:
        words, _ = self.state()
        octets = words.copy().view(np.uint8).reshape(-1, 8).T.copy()
        bands = (octets[:, None] & _BITS_OF_A_BYTE) != 0
        return Bitmap(bands.reshape(64 * self._height, -1), self._grid.box.corner)

    def state(self) -> tuple[Array, Cell]:
        return self._planes.words[1:-1, 1:-1], (0, 0)


class Patches(Stepper):
    """An unbounded or huge grid. Only square patches near live cells exist, each in one bit.

    A patch carries a halo of its neighbours' cells. Each generation makes one ring of the halo
    invalid, and when none is left the patches are cut anew. So the cost is in proportion to the
    live regions.

    The words are indexed by group, row and column, and patch n is bit n % 64 of group n // 64.
    """

    def __init__(self, pattern: LifePattern) -> None:
        self._phases = pattern.phases
        self._grid = pattern.grid
        self._keys: Array | None = _to_keys(*pattern.cells.T)
        self._steps_left = 0

    def prepare(self) -> None:
        if not self._steps_left:
            self._cut()

    def step(self) -> None:
        self.prepare()
        self._planes.step()
        if self._on_grid is not None:
            self._planes.words &= self._on_grid
        self._keys = None
        self._steps_left -= 1

    def cells(self) -> Array:
        return np.column_stack(_from_keys(self._live_keys()))

    def population(self) -> int:
        return len(self._live_keys())

    def state(self) -> tuple[Array, Cell]:
        # A state of all zeros would mean that nothing lives, but a live cell can have the key 0.
        # So the number of keys is appended, or on the plane the first key is shifted to 1.
        keys = self._live_keys()
        if not len(keys) or self._grid.edge != "plane":
            return np.append(keys, len(keys)), (0, 0)
        row, column = _from_keys(keys[0])
        return keys - keys[0] + 1, (int(row), int(column))

    def _cut(self) -> None:
        """Lay new patches over the live cells."""
        rows, columns = _from_keys(self._live_keys())
        self._size = _patch_size(rows, columns)
        side, halo = self._size

        # List each cell once for every patch that has it.
        rows, columns = self._with_images(0, rows, columns)
        columns, rows = self._with_images(1, columns, rows)
        rows, columns, patch_rows = _spread(rows, columns, self._size)
        # The second axis repeats cells again, and both of their row numbers must go along.
        columns, (rows, patch_rows), patch_columns = _spread(
            columns, np.stack([rows, patch_rows]), self._size
        )
        patch_keys, patch = np.unique(_to_keys(patch_rows, patch_columns), return_inverse=True)
        self._corners = patch_keys * side  # by patch: the key of its top left cell, halo aside

        width = side + 2 * halo
        groups = max(1, ceil_div(len(patch_keys), 64))
        words = np.zeros((groups, width, width), np.uint64)
        # The index of each cell's word is worked out in place, since there may be millions.
        index = patch // 64 * width
        index += rows - patch_rows * side + halo
        index *= width
        index += columns - patch_columns * side + halo
        np.add.at(words.reshape(-1), index, _ONE << (patch % 64).astype(np.uint64))
        self._planes = Planes(words, self._phases)
        self._steps_left = halo
        self._on_grid = self._grid_mask(groups) if self._grid.edge == "dead" else None

    def _with_images(self, axis: int, along: Array, across: Array) -> tuple[Array, Array]:
        """Along a wrapped axis, repeat the cells as far as a halo reaches."""
        first, size = self._grid.axes[axis]
        if self._grid.edge != "torus" or not size:
            return along, across
        halo = self._size.halo
        laps = ceil_div(halo, size)
        along = np.concatenate([along + lap * size for lap in range(-laps, laps + 1)])
        is_near = (along >= first - halo) & (along < first + size + halo)
        return along[is_near], np.tile(across, 2 * laps + 1)[is_near]

    def _grid_mask(self, groups: int) -> Array:
        """Words like those of the patches, with a bit set where that cell lies on the grid."""
        side, halo = self._size
        offsets = np.arange(-halo, side + halo)
        masks = []
        for corners, (first, size) in zip(_from_keys(self._corners), self._grid.axes, strict=True):
            along = np.resize(corners, (groups, 1, 64)) + offsets[:, None]
            inside = ((along >= first) & (along < first + size)) | (size == 0)
            masks.append(np.packbits(inside, axis=2, bitorder="little").view("<u8"))
        row_mask, column_mask = masks
        return row_mask & column_mask.transpose(0, 2, 1)

    def _live_keys(self) -> Array:
        """The sorted keys of the live cells."""
        if self._keys is None:
            keys = self._keys_in_patches()
            for axis, (first, size) in enumerate(self._grid.axes):
                if size:
                    along = _from_keys(keys)[axis]
                    keys = keys[(along >= first) & (along < first + size)]
            self._keys = np.sort(keys)
        return self._keys

    def _keys_in_patches(self) -> Array:
        """The live cells of all patches without their halos. Some may lie off the grid."""
        side, halo = self._size
        words = self._planes.words[:, halo:-halo, halo:-halo].reshape(-1)
        occupied = np.flatnonzero(words)
        set_bits = _set_bits(words[occupied])
        # A cell's key is that of its patch's corner, plus that of its place in the patch.
        group, place = np.divmod(occupied, side * side)
        word_of_bit = set_bits >> 6
        keys = self._corners[(group * 64)[word_of_bit] + (set_bits & 63)]
        keys += _to_keys(*np.divmod(place, side))[word_of_bit]
        return keys


def _set_bits(words: Array) -> Array:
    """The positions of all set bits, counted through the words."""
    return np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little").view(bool))


def _patch_size(rows: Array, columns: Array) -> _PatchSize:
    if len(rows) < _LEAST_CELLS_FOR_LARGE:
        return _SMALL_PATCH
    side = _LARGE_PATCH.side
    large_patches = len(np.unique(_to_keys(rows // side, columns // side)))
    is_dense = len(rows) >= _LEAST_CELLS_PER_LARGE * large_patches
    return _LARGE_PATCH if is_dense else _SMALL_PATCH


def _spread(along: Array, others: Array, size: _PatchSize) -> tuple[Array, Array, Array]:
    """Each cell once for each patch, along one axis, that has it in its core or halo.

    It returns `along` and `others` with those repeats, and the patch of each entry.
    """
    first_patch = (along - size.halo) // size.side
    last_patch = (along + size.halo) // size.side
    in_two = np.flatnonzero(first_patch != last_patch)
    others = np.concatenate([others, others[..., in_two]], axis=-1)
    along = np.concatenate([along, along[in_two]])
    return along, others, np.concatenate([first_patch, last_patch[in_two]])


def _to_keys(rows: Array, columns: Array) -> Array:
    """One number for a cell. It is linear, so a shifted pattern's keys differ by a constant."""
    return (rows << 32) + columns


def _from_keys(keys: Array) -> tuple[Array, Array]:
    rows = (keys + 2**31) >> 32  # It rounds to the nearest, since a column may be negative.
    return rows, keys - (rows << 32)

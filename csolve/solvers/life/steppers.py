"""Three ways to hold a running pattern: bytes, bit planes in bands, and bit planes in patches."""

from abc import ABC, abstractmethod
from hashlib import blake2b

import numpy as np

from csolve.base import limits
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, Bitmap, cells_of
from csolve.puzzles.life.convolution import convolve
from csolve.puzzles.life.pattern import LifePattern, Packed
from csolve.solvers.life.planes import Planes

_SMALL_GRID = 128 * 128
_ONE = np.uint64(1)


class Stepper(ABC):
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
        return int(np.bitwise_count(self.state()[0]).sum())

    def signature(self) -> tuple[bytes | None, Cell]:
        """A digest of the state, or None if nothing lives."""
        state, shift = self.state()
        return blake2b(state.tobytes(), digest_size=16).digest() if state.any() else None, shift


def stepper_for(pattern: LifePattern) -> Stepper:
    area = pattern.grid.rows * pattern.grid.columns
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
    """A large bounded grid, cut into 64 bands of rows: band k is bit k of every word."""

    def __init__(self, pattern: LifePattern) -> None:
        self._grid = grid = pattern.grid
        self._height = height = -(-grid.rows // 64)
        cells = np.zeros((64 * height, grid.columns), np.uint8)
        cells[: grid.rows] = pattern.on_grid()
        weights = 1 << np.arange(8, dtype=np.uint8)[:, None]
        octets = (cells.reshape(8, 8, -1) * weights).sum(axis=1, dtype=np.uint8)
        words = np.pad(octets.T.copy().view(np.uint64).reshape(height, -1), 1)
        self._planes = Planes(words, pattern.phases)
        bands = -(-(grid.rows - np.arange(height)) // height)  # how many reach each row of words
        self._real = np.array([[2 ** int(count) - 1] for count in bands], np.uint64)

    def step(self) -> None:
        words, grid, height = self._planes.words, self._grid, self._height
        words[0], words[-1] = words[-2] << _ONE, words[1] >> _ONE
        if grid.edge == "torus":
            band, row = divmod(grid.rows - 1, height)
            words[0] |= words[row + 1] >> np.uint64(band) & _ONE
            below = (words[1] & _ONE) << np.uint64(band)
            words[row + 2] |= below
            words[:, 0], words[:, -1] = words[:, -2], words[:, 1]
        else:
            words[:, 0] = words[:, -1] = 0
        self._planes.step()
        if grid.rows % 64:
            self._planes.words[1:-1] &= self._real

    def cells(self) -> Array:
        return self.packed().cells()

    def packed(self) -> Bitmap:
        words = self.state()[0]
        octets = words.copy().view(np.uint8).reshape(-1, 8).T.copy()
        bands = (octets[:, None] & (1 << np.arange(8, dtype=np.uint8))[:, None]) != 0
        return Bitmap(bands.reshape(64 * self._height, -1), self._grid.box[:2])

    def state(self) -> tuple[Array, Cell]:
        return self._planes.words[1:-1, 1:-1], (0, 0)


class Patches(Stepper):
    """An unbounded or huge grid. Only square patches near live cells exist, each in one bit.

    A patch carries a halo of its neighbours' cells. Rubbish eats one ring of that a generation,
    and when it is used up the patches are cut anew. So the cost follows the live regions.
    """

    _SMALL, _LARGE = (32, 8), (192, 32)  # the side of a patch and its halo's width, which is even
    _CELLS_FOR_LARGE, _DENSE_PATCH = 50_000, 500

    def __init__(self, pattern: LifePattern) -> None:
        self._phases, self._grid = pattern.phases, pattern.grid
        self._keys: Array | None = _join(*pattern.cells.T)
        self._steps_left = 0

    def prepare(self) -> None:
        if not self._steps_left:
            self._cut()

    def step(self) -> None:
        self.prepare()
        self._planes.step()
        if self._inside is not None:
            self._planes.words &= self._inside
        self._keys, self._steps_left = None, self._steps_left - 1

    def cells(self) -> Array:
        return np.column_stack(_part(self._live()))

    def population(self) -> int:
        return len(self._live())

    def state(self) -> tuple[Array, Cell]:
        keys = self._live()
        if not len(keys) or self._grid.edge != "plane":
            return np.append(keys, len(keys)), (0, 0)
        row, column = _part(keys[0])
        return keys - keys[0] + 1, (int(row), int(column))

    def _cut(self) -> None:
        rows, columns = _part(self._live())
        self._side, self._halo = self._SMALL
        if len(rows) >= self._CELLS_FOR_LARGE:
            large = np.unique(_join(rows // self._LARGE[0], columns // self._LARGE[0]))
            if len(rows) >= self._DENSE_PATCH * len(large):
                self._side, self._halo = self._LARGE
        side, halo = self._side, self._halo
        rows, columns = self._with_images(0, rows, columns)
        columns, rows = self._with_images(1, columns, rows)
        rows, columns, patch_rows = _spread(rows, columns, side, halo)
        columns, (rows, patch_rows), patch_columns = _spread(
            columns, np.stack([rows, patch_rows]), side, halo
        )
        patches, patch = np.unique(_join(patch_rows, patch_columns), return_inverse=True)
        self._corners = patches * side
        width = side + 2 * halo
        words = np.zeros((max(1, -(-len(patches) // 64)), width, width), np.uint64)
        at = (patch // 64 * width + rows - patch_rows * side + halo) * width
        at += columns - patch_columns * side + halo
        np.add.at(words.reshape(-1), at, _ONE << (patch % 64).astype(np.uint64))
        self._planes, self._steps_left = Planes(words, self._phases), halo
        self._inside = self._inside_mask(len(words)) if self._grid.edge == "dead" else None

    def _with_images(self, axis: int, along: Array, other: Array) -> tuple[Array, Array]:
        """Along a wrapped axis, repeat the cells as far as a halo reaches."""
        first, size = self._grid.axes[axis]
        if self._grid.edge != "torus" or not size:
            return along, other
        laps = -(-self._halo // size)
        along = np.concatenate([along + lap * size for lap in range(-laps, laps + 1)])
        near = (along >= first - self._halo) & (along < first + size + self._halo)
        return along[near], np.tile(other, 2 * laps + 1)[near]

    def _inside_mask(self, groups: int) -> Array:
        offsets = np.arange(-self._halo, self._side + self._halo)
        masks = []
        for corners, (first, size) in zip(_part(self._corners), self._grid.axes, strict=True):
            along = np.resize(corners, (groups, 1, 64)) + offsets[:, None]
            inside = (along >= first) & (along < first + size) | (size == 0)
            masks.append(np.packbits(inside, axis=2, bitorder="little").view("<u8"))
        return masks[0] & masks[1].transpose(0, 2, 1)

    def _live(self) -> Array:
        """The sorted keys of the live cells."""
        if self._keys is None:
            side, halo = self._side, self._halo
            core = self._planes.words[:, halo:-halo, halo:-halo].reshape(-1)
            used = np.flatnonzero(core)
            bits = np.flatnonzero(
                np.unpackbits(core[used].view(np.uint8), bitorder="little").view(bool)
            )
            group, inner = np.divmod(used, side * side)
            word = bits >> 6
            keys = (
                self._corners[(group * 64)[word] + (bits & 63)]
                + _join(*np.divmod(inner, side))[word]
            )
            for axis, (first, size) in enumerate(self._grid.axes):
                if size:
                    along = _part(keys)[axis]
                    keys = keys[(along >= first) & (along < first + size)]
            self._keys = np.sort(keys)
        return self._keys


def _spread(along: Array, others: Array, side: int, halo: int) -> tuple[Array, Array, Array]:
    """Each cell once for each patch, along one axis, that has it in its core or halo."""
    low, high = (along - halo) // side, (along + halo) // side
    twice = np.flatnonzero(low != high)
    others = np.concatenate([others, others[..., twice]], axis=-1)
    return np.concatenate([along, along[twice]]), others, np.concatenate([low, high[twice]])


def _join(rows: Array, columns: Array) -> Array:
    """One number for a cell. It is linear, so a shifted pattern's keys differ by a constant."""
    return (rows << 32) + columns


def _part(keys: Array) -> tuple[Array, Array]:
    rows = (keys + 2**31) >> 32
    return rows, keys - (rows << 32)

"""A Life pattern as a quadtree with shared nodes, which can hold far more cells than a list can."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, Box

LEAF_LEVEL = 3
_WIDEST_NATIVE = 30  # Above this level, counts are Python's integers.


def distinct(values: Array) -> tuple[Array, Array]:
    """The different values with 0 first, and where each value is among them."""
    found, at = np.unique(np.append(values, values.dtype.type(0)), return_inverse=True)
    return found, at[:-1].reshape(values.shape)


def shared(quads: Array) -> tuple[Array, Array]:
    """The same for rows of four indices."""
    _, halves = distinct(quads[:, ::2].astype(np.int64) << 32 | quads[:, 1::2])
    keys, at = distinct(halves[:, 0] << 32 | halves[:, 1])
    nodes = np.zeros((len(keys), 4), np.int32)
    nodes[at] = quads
    return nodes, at


def _grouped(rows: Array, columns: Array) -> tuple[Array, Array, Array]:
    """The different places, as rows and columns, and where each place is among them."""
    (tops, down), (lefts, across) = (_ranked(axis) for axis in (rows, columns))
    keys, at = np.unique(down * len(lefts) + across, return_inverse=True)
    return tops[keys // len(lefts)], lefts[keys % len(lefts)], at


def _ranked(values: Array) -> tuple[Array, Array]:
    least, most = values.min(), values.max()
    if most - least < len(values):
        return np.arange(least, most + 1), values - least
    return np.unique(values, return_inverse=True)


class Tree:
    """`layers[0]` has leaves of 8x8 as words: a byte is a row, and its lowest bit the left cell.

    A node of each later layer is four indices into the one before: NW, NE, SW, SE. Index 0 is
    empty, and the root is the last node. `centre` is the first cell of the root's SE quarter.
    """

    def __init__(self, layers: Sequence[Array], centre: Cell) -> None:
        self.layers, self.centre = list(layers), centre
        self.level = LEAF_LEVEL + len(layers) - 1

    @classmethod
    def of_cells(cls, cells: Array, centre: Cell) -> Tree:
        if not len(cells):
            return cls([np.zeros(1, np.uint64)], centre).grown(LEAF_LEVEL + 1)
        offsets = cells - np.array(centre)
        level = 1 + max(LEAF_LEVEL, int(max(offsets.max(), -offsets.min())).bit_length())
        rows, columns = (offsets + 2 ** (level - 1)).T
        bits = np.uint64(1) << ((rows & 7) * 8 + (columns & 7)).astype(np.uint64)
        rows, columns, at = _grouped(rows >> 3, columns >> 3)
        np.add.at(leaves := np.zeros(len(rows), np.uint64), at, bits)
        leaves, index = distinct(leaves)
        layers = [leaves]
        for _ in range(LEAF_LEVEL, level):
            quarter = (rows & 1) * 2 + (columns & 1)
            rows, columns, at = _grouped(rows >> 1, columns >> 1)
            quads = np.zeros((len(rows), 4), np.int32)
            quads[at, quarter] = index
            nodes, index = shared(quads)
            layers.append(nodes)
        return cls(layers, centre)

    def grown(self, level: int) -> Tree:
        """The same pattern under a root of at least this level, about the same centre."""
        layers = list(self.layers)
        while LEAF_LEVEL + len(layers) <= level:
            root = layers.pop()[-1]
            if layers:
                quarters = np.fliplr(np.diag(root))
            else:
                rows = np.unpackbits(root[None].view(np.uint8), bitorder="little").reshape(8, 8)
                blocks = np.pad(rows, 4).reshape(2, 8, 2, 8).swapaxes(1, 2)
                quarters = np.packbits(blocks, bitorder="little").view(np.uint64)
            nodes, index = shared(quarters) if layers else distinct(quarters)
            layers += [nodes, shared(index[None])[0]]
        return Tree(layers, self.centre)

    def pruned(self) -> Tree:
        """Without the nodes that the root does not reach."""
        layers, used = [], np.array([0, len(self.layers[-1]) - 1])
        for layer in self.layers[:0:-1]:
            used, nodes = distinct(layer[np.unique(used)])
            layers.append(nodes.astype(np.int32))
        return Tree([self.layers[0][np.unique(used)], *layers[::-1]], self.centre)

    @cached_property
    def population(self) -> int:
        counts = np.bitwise_count(self.layers[0]).astype(np.int64)
        for level, nodes in enumerate(self.layers[1:], LEAF_LEVEL + 1):
            counts = counts.astype(object if level > _WIDEST_NATIVE else np.int64)[nodes].sum(
                axis=1
            )
        return int(counts[-1])

    def _inset(self, axis: int, far: bool) -> int:
        """How many empty lines lie between one side of the root and the pattern."""
        nodes, inset = np.array([len(self.layers[-1]) - 1]), 0
        for layer in self.layers[:0:-1]:
            halves = layer[nodes].reshape(-1, 2, 2).swapaxes(1, axis + 1)
            near, other = halves[:, int(far)], halves[:, int(not far)]
            inset = 2 * inset + (not near.any())
            nodes = np.unique(near if near.any() else other)
        bits = np.unpackbits(self.layers[0][nodes].view(np.uint8), bitorder="little")
        lines: Any = bits.reshape(-1, 8, 8).any(axis=(0, 2 - axis))
        return 8 * inset + int(lines[:: -1 if far else 1].argmax())

    @cached_property
    def box(self) -> Box:
        if not self.population:
            return Box(0, 0, 0, 0)
        top, bottom, left, right = (self._inset(a, far) for a in (0, 1) for far in (False, True))
        side, (row, column) = 2**self.level, self.centre
        corner = row - side // 2 + top, column - side // 2 + left
        return Box(*corner, side - top - bottom, side - left - right)

    def blocks(self, level: int) -> tuple[Array, Cell]:
        """The squares of side 2 ** level that hold a live cell, counted from the one that has the
        box's top left, and the first cell of that one."""
        origin = [middle - 2**self.level // 2 for middle in self.centre]
        inset = [max(0, first - zero) for first, zero in zip(self.box[:2], origin, strict=True)]
        nodes, at = np.array([len(self.layers[-1]) - 1]), np.zeros((1, 2), np.int64)
        now = self.level
        while now > level:
            if now > LEAF_LEVEL:
                parts, down = self.layers[now - LEAF_LEVEL][nodes], 1
            else:
                octets = self.layers[0][nodes].view(np.uint8)
                parts, down = np.unpackbits(octets, bitorder="little").reshape(-1, 64), LEAF_LEVEL
            now, (parent, place) = now - down, parts.nonzero()
            within = np.column_stack(np.divmod(place, 2**down))
            at = (at[parent] << down) + within - [(n >> now) % 2**down for n in inset]
            nodes = parts[parent, place]
        if now < level:
            at = at + [(n >> now) % 2**level for n in inset] >> level
        top, left = (zero + (n >> level << level) for zero, n in zip(origin, inset, strict=True))
        return at if self.population else at[:0], (top, left)

    def cells(self) -> Array:
        at, corner = self.blocks(0)
        return at + np.array(corner) if len(at) else at

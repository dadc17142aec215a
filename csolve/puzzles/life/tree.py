"""A Life pattern as a quadtree with shared nodes, which can hold far more cells than a list can."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import EMPTY_BOX, Array, Box

LEAF_LEVEL = 3  # A node of level n is a square of side 2 ** n.
_HIGHEST_INT64_LEVEL = 30  # Above this level, populations are counted in Python's integers.


def distinct(values: Array) -> tuple[Array, Array]:
    """The different values with 0 first, and the index of each value among them."""
    zero = values.dtype.type(0)
    found, indices = np.unique(np.append(values, zero), return_inverse=True)
    return found, indices[:-1].reshape(values.shape)


def distinct_rows(quads: Array) -> tuple[Array, Array]:
    """As `distinct`, for rows of four indices."""
    # Two indices fit in one word. So each half of a row is numbered first, and then their pair.
    _, halves = distinct((quads[:, ::2].astype(np.int64) << 32) | quads[:, 1::2])
    keys, indices = distinct((halves[:, 0] << 32) | halves[:, 1])
    nodes = np.zeros((len(keys), 4), np.int32)
    nodes[indices] = quads
    return nodes, indices


def _distinct_places(rows: Array, columns: Array) -> tuple[Array, Array, Array]:
    """The different places, as rows and columns, and the index of each place among them."""
    row_values, row_ranks = _ranked(rows)
    column_values, column_ranks = _ranked(columns)
    width = len(column_values)
    keys, indices = np.unique(row_ranks * width + column_ranks, return_inverse=True)
    return row_values[keys // width], column_values[keys % width], indices


def _ranked(values: Array) -> tuple[Array, Array]:
    """A sorted array that has all these values, and the index of each one in it."""
    least = values.min()
    most = values.max()
    if most - least < len(values):  # They lie so close that a whole range is cheaper than a sort.
        return np.arange(least, most + 1), values - least
    return np.unique(values, return_inverse=True)


def _leaf_cells(leaves: Array) -> Array:
    """One byte for each cell of each leaf, by leaf, row and column."""
    return np.unpackbits(leaves.view(np.uint8), bitorder="little").reshape(-1, 8, 8)


def _leaves_round(leaf: np.uint64) -> Array:
    """The four leaves of a square that has this leaf in its middle."""
    cells = np.pad(_leaf_cells(np.array([leaf]))[0], 4)
    quarters = cells.reshape(2, 8, 2, 8).swapaxes(1, 2)
    return np.packbits(quarters, bitorder="little").view(np.uint64)


def nodes_round(node: Array) -> Array:
    """The four nodes of a square that has this node in its middle.

    Each holds one of the node's children in its inner corner, and is otherwise empty.
    """
    return np.fliplr(np.diag(node))


class Tree:
    """`layers[0]` has leaves of 8x8 as words: a byte is a row, and its lowest bit the left cell.

    A node of each later layer is four indices into the one before: NW, NE, SW, SE. Index 0 is
    empty, and the root is the last node. `centre` is the first cell of the root's SE quarter.
    """

    def __init__(self, layers: Sequence[Array], centre: Cell) -> None:
        self.layers = list(layers)
        self.centre = centre
        self.level = LEAF_LEVEL + len(layers) - 1

    @classmethod
    def of_cells(cls, cells: Array, centre: Cell) -> Tree:
        if not len(cells):
            return cls([np.zeros(1, np.uint64)], centre).grown(LEAF_LEVEL + 1)
        offsets = cells - np.array(centre)
        reach = int(max(offsets.max(), -offsets.min()))
        level = 1 + max(LEAF_LEVEL, reach.bit_length())
        rows, columns = (offsets + 2 ** (level - 1)).T

        # Cells are gathered into leaves, and then each layer's squares into their parents.
        # `rows` and `columns` place the squares of the latest layer, and `indices` names them.
        bits = np.uint64(1) << ((rows & 7) * 8 + (columns & 7)).astype(np.uint64)
        rows, columns, parents = _distinct_places(rows >> LEAF_LEVEL, columns >> LEAF_LEVEL)
        leaves = np.zeros(len(rows), np.uint64)
        np.add.at(leaves, parents, bits)
        leaves, indices = distinct(leaves)
        layers = [leaves]
        for _ in range(LEAF_LEVEL, level):
            quarters = (rows & 1) * 2 + (columns & 1)
            rows, columns, parents = _distinct_places(rows >> 1, columns >> 1)
            quads = np.zeros((len(rows), 4), np.int32)
            quads[parents, quarters] = indices
            nodes, indices = distinct_rows(quads)
            layers.append(nodes)
        return cls(layers, centre)

    @property
    def _root(self) -> int:
        return len(self.layers[-1]) - 1

    @property
    def _node_layers_downwards(self) -> list[Array]:
        """The layers above the leaves, starting with the root's."""
        return list(reversed(self.layers[1:]))

    @property
    def _corner(self) -> Cell:
        """The top left cell of the root."""
        row, column = self.centre
        half = 2**self.level // 2
        return row - half, column - half

    def grown(self, level: int) -> Tree:
        """The same pattern under a root of at least this level, about the same centre."""
        layers = list(self.layers)
        for _ in range(self.level, level):
            root = layers.pop()[-1]
            if layers:
                quarters, indices = distinct_rows(nodes_round(root))
            else:
                quarters, indices = distinct(_leaves_round(root))
            top_layer, _ = distinct_rows(indices[None])
            layers += [quarters, top_layer]
        return Tree(layers, self.centre)

    def has_same_cells(self, other: Tree) -> bool:
        """Whether the two have one centre, and the same cells about it."""
        level = max(self.level, other.level)
        ours = self.grown(level).layers
        theirs = other.grown(level).layers
        # Both trees are numbered together, layer by layer, so equal squares get one number.
        _, numbers = distinct(np.concatenate([ours[0], theirs[0]]))
        for depth in range(1, len(ours)):
            shifted = theirs[depth] + len(ours[depth - 1])
            _, numbers = distinct_rows(numbers[np.concatenate([ours[depth], shifted])])
        return self.centre == other.centre and numbers[len(ours[-1]) - 1] == numbers[-1]

    def pruned(self) -> Tree:
        """The same tree without the nodes that the root does not reach."""
        used = np.array([0, self._root])
        layers = []
        for layer in self._node_layers_downwards:
            used, nodes = distinct(layer[np.unique(used)])
            layers.append(nodes.astype(np.int32))
        layers.append(self.layers[0][np.unique(used)])
        return Tree(layers[::-1], self.centre)

    @cached_property
    def population(self) -> int:
        counts = np.bitwise_count(self.layers[0]).astype(np.int64)
        for level, nodes in enumerate(self.layers[1:], LEAF_LEVEL + 1):
            count_type = object if level > _HIGHEST_INT64_LEVEL else np.int64
            counts = counts.astype(count_type)[nodes].sum(axis=1)
        return int(counts[-1])

    def _empty_lines(self, axis: int, *, from_end: bool) -> int:
        """How many empty rows or columns lie between one side of the root and the pattern."""
        outer_half, inner_half = (1, 0) if from_end else (0, 1)
        nodes = np.array([self._root])  # those in the outermost line of squares that is not empty
        empty_squares = 0
        for layer in self._node_layers_downwards:
            # Indexed by node, then by half along `axis`, then by child within that half.
            halves = layer[nodes].reshape(-1, 2, 2).swapaxes(1, axis + 1)
            empty_squares *= 2
            if halves[:, outer_half].any():
                nodes = np.unique(halves[:, outer_half])
            else:
                nodes = np.unique(halves[:, inner_half])
                empty_squares += 1
        occupied: Any = _leaf_cells(self.layers[0][nodes]).any(axis=(0, 2 - axis))
        if from_end:
            occupied = occupied[::-1]
        return 8 * empty_squares + int(occupied.argmax())

    @cached_property
    def box(self) -> Box:
        if not self.population:
            return EMPTY_BOX
        above = self._empty_lines(0, from_end=False)
        below = self._empty_lines(0, from_end=True)
        before = self._empty_lines(1, from_end=False)
        after = self._empty_lines(1, from_end=True)
        top, left = self._corner
        side = 2**self.level
        return Box(top + above, left + before, side - above - below, side - before - after)

    def blocks(self, level: int) -> tuple[Array, Cell]:
        """The places of the squares of side 2 ** level that hold a live cell, and an origin.

        Place [0, 0] is the square that has the box's top left, and the origin is its first cell.
        Counting from there keeps the places small, however large the root is.
        """
        root_top, root_left = self._corner
        # How many empty rows and columns lie between the root's corner and the box.
        inset = max(0, self.box.top - root_top), max(0, self.box.left - root_left)
        nodes = np.array([self._root])
        places = np.zeros((1, 2), np.int64)
        node_level = self.level
        while node_level > level:
            children, levels_down = self._children(nodes, node_level)
            node_level -= levels_down
            side = 2**levels_down
            parents, positions = children.nonzero()
            within_parent = np.column_stack(np.divmod(positions, side))
            origin_within_parent = [(lines >> node_level) % side for lines in inset]
            places = (places[parents] << levels_down) + within_parent - origin_within_parent
            nodes = children[parents, positions]
        if node_level < level:  # The squares are smaller than a leaf, so cells are merged again.
            origin_within_square = [(lines >> node_level) % 2**level for lines in inset]
            places = (places + origin_within_square) >> level
        if not self.population:
            places = places[:0]
        square_side = 2**level
        down, right = (lines - lines % square_side for lines in inset)
        return places, (root_top + down, root_left + right)

    def _children(self, nodes: Array, level: int) -> tuple[Array, int]:
        """The four children of each node or the 64 cells of each leaf, and how many levels down."""
        if level > LEAF_LEVEL:
            return self.layers[level - LEAF_LEVEL][nodes], 1
        return _leaf_cells(self.layers[0][nodes]).reshape(-1, 64), LEAF_LEVEL

    def cells(self) -> Array:
        places, origin = self.blocks(0)
        return places + np.array(origin) if len(places) else places

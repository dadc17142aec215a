"""HashLife: a run as ever longer leaps on a tree whose nodes remember their futures.

The store is collected by reading the pattern out as a tree, and starting a new store from that. A
leap that does not fit is given up and tried at half the length.
"""

from collections.abc import Callable

import numpy as np

from csolve.base.errors import GaveUp, OptionError
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, as_cells
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.rule import CONWAY
from csolve.puzzles.life.tree import Tree, distinct, shared
from csolve.solvers.life import nodes as kernels
from csolve.solvers.life.diagram import diagram
from csolve.solvers.life.evolve import Ending, Evolve, finish, step_by_step
from csolve.solvers.life.nodes import DEPTH, LEAF_LEVEL, LEAF_SIDE, LEAVES, NODES, Store
from csolve.solvers.life.steppers import Stepper
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import ceiling, machine
from csolve.solvers.runtime.ceiling import NO_MEMORY, stops_without_memory
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

_TURNS = 2**14  # between looks at the limits
_FIRST_POWER = 4
_LEAST_LEVEL = LEAF_LEVEL + 2
_DEEPEST = 1_100
_SIZES = 4 * LEAF_SIDE + 16, 4 * kernels.NODE_WIDTH + 16  # bytes, with the share of a table
_LOADED_BYTES = 160 * 2**20  # of Python, numpy and numba
_BYTES_PER_CELL_TO_TREE = 100  # while a tree is made of listed cells
_USUAL_BYTES, _LEAST_BYTES = 2**30, 2**23


class _Full(Exception):
    """The store has no room for this leap."""


class HashLife(Stepper):
    """`watch` is called between pieces of work, and may raise `GaveUp`."""

    _store: Store

    def __init__(
        self,
        pattern: LifePattern,
        memory: int | None = None,
        watch: Callable[[], None] = lambda: None,
    ) -> None:
        if pattern.grid.edge != "plane":
            raise OptionError('`engine="hashlife"` runs on the plane only: a grid needs numpy')
        self._phases, self._watch, self.generation = pattern.phases, watch, 0
        self._power = _FIRST_POWER
        ceiling.renew()  # numba has been loaded.
        tree = pattern.tree()
        spare = min((memory or machine.default_memory()) - _LOADED_BYTES, ceiling.room())
        self._most_bytes = max(_LEAST_BYTES, int(spare) // 2)
        self._bytes = self._most_bytes if memory else min(self._most_bytes, _USUAL_BYTES)
        ceiling.renew(untouched=self._bytes)  # Leaves and nodes each get room for the whole store.
        self._load(tree)

    def _new_store(self) -> Store:
        circuits = np.zeros((2, 512, 3), np.int64)
        lengths = np.array([len(diagram(rule)) for rule in self._phases])
        for parity, rule in enumerate(self._phases):
            circuits[parity, : lengths[parity]] = np.reshape(diagram(rule), (-1, 3))
        planes = np.zeros((13 + lengths.max(), kernels.PLANE_WIDTH), np.int64)
        planes[12] = -1
        lengths[:] = kernels.BY_ADDERS if set(self._phases) == {CONWAY} else lengths
        leaves, nodes = (
            np.zeros((min(2**31 - 1, self._bytes // size + 2), width), kind)
            for size, width, kind in zip(_SIZES, (LEAF_SIDE, kernels.NODE_WIDTH), "Ii", strict=True)
        )
        tables = np.zeros(1, np.int32), np.zeros(1, np.int32)
        frames = np.zeros((_DEEPEST, kernels.FRAME_WIDTH), np.int64)
        return Store(leaves, nodes, *tables, np.array([1, 1, 0]), frames, circuits, lengths, planes)

    @property
    def _used(self) -> int:
        return int(self._store.counts[:2] @ _SIZES)

    def _make_room(self, leaves: int, nodes: int) -> None:
        if self._used + leaves * _SIZES[0] + nodes * _SIZES[1] > self._bytes:
            raise _Full
        for which, name, more in ((LEAVES, "leaf_table", leaves), (NODES, "node_table", nodes)):
            needed = 2 * (int(self._store.counts[which]) + more)
            if needed > len(getattr(self._store, name)):
                self._store = self._store._replace(
                    **{name: np.zeros(1 << needed.bit_length(), np.int32)}
                )
                kernels.fill_table(self._store, which)

    def _add(self, level: int, parts: Array) -> Array:
        indices, is_leaf = np.empty(len(parts), np.int64), level == LEAF_LEVEL
        self._make_room(len(parts) * is_leaf, len(parts) * (not is_leaf))
        if is_leaf:
            kernels.add_leaves(self._store, np.ascontiguousarray(parts), indices)
        else:
            kernels.add_nodes(self._store, level, np.ascontiguousarray(parts, np.int64), indices)
        return indices

    def _load(self, tree: Tree) -> None:
        self._tree: Tree | None = tree
        tree = tree.grown(_LEAST_LEVEL)
        self._store, self._centre, self._level = self._new_store(), tree.centre, tree.level
        small, sixteens, leaves, *above = tree.layers
        octets = small[sixteens[leaves]].view(np.uint8).reshape(-1, 2, 2, 2, 2, 8)
        rows = octets.transpose(0, 1, 3, 5, 2, 4).reshape(-1, 4 * LEAF_SIDE).view(np.uint32)
        try:
            indices = self._add(LEAF_LEVEL, rows)
            for level, nodes in enumerate(above, LEAF_LEVEL + 1):
                indices = self._add(level, indices[nodes])
        except _Full:
            self._enlarge()
            self._load(tree)
        else:
            self._root = int(indices[-1])

    def _enlarge(self) -> None:
        if self._bytes == self._most_bytes:
            raise GaveUp(NO_MEMORY)
        self._bytes = min(2 * self._bytes, self._most_bytes)

    def packed(self) -> Tree:
        if self._tree is None:
            layers, used = [], np.unique([0, self._root])
            for _ in range(LEAF_LEVEL, self._level):
                used, nodes = distinct(self._store.nodes[used, :4])
                layers.append(nodes.astype(np.int32))
            octets = self._store.leaves[used].view(np.uint8).reshape(-1, 2, 2, 8, 2, 2)
            words = octets.transpose(0, 1, 4, 2, 5, 3).reshape(-1, 8).view(np.uint64)
            small, at = distinct(words.reshape(-1, 4))
            sixteens, at = shared(at)
            leaves = at.reshape(-1, 4).astype(np.int32)
            self._tree = Tree([small, sixteens, leaves, *layers[::-1]], self._centre)
        return self._tree

    def _padded(self, power: int) -> tuple[int, int]:
        """A root and its level, whose middle still holds the pattern after this leap."""
        root, level, nodes = self._root, self._level, self._store.nodes
        while level > _LEAST_LEVEL:
            inner = nodes[nodes[root, :4], :4][:, ::-1]
            if np.count_nonzero(inner) > np.count_nonzero(inner.diagonal()):
                break
            root, level = int(self._add(level - 1, inner.diagonal()[None])[0]), level - 1
        for wider in range(level + 1, max(level, power + 1) + 3):
            quarters = self._add(wider - 1, np.fliplr(np.diag(nodes[root, :4])))
            root, level = int(self._add(wider, quarters[None])[0]), wider
        return root, level

    def _leap(self, power: int) -> None:
        root, level = self._padded(power)
        self._store.frames[0, :2], self._store.counts[DEPTH] = (root, 0), 0
        parity = self.generation % 2 if self._phases[0] != self._phases[1] else 0
        turns = min(_TURNS, self._bytes // 4096)
        found = -1 if root else 0
        while found < 0:
            self._watch()
            self._make_room(turns, turns)
            found = kernels.advance(self._store, power, parity, turns)
        self._root, self._level, self._tree = found, level - 1, None
        self.generation += 2**power

    def close(self) -> Tree:
        """Give up the store, and return the pattern."""
        tree = self.packed()
        vars(self).pop("_store", None)
        return tree

    def _collect(self) -> None:
        self._load(self.close())

    def run(self, generations: int) -> None:
        """Leaps grow while they fit easily, so that a limit finds a recent generation."""
        last, collected = self.generation + generations, False
        while self.generation < last:
            power, before = min(self._power, (last - self.generation).bit_length() - 1), self._used
            try:
                self._leap(power)
            except _Full:
                if collected and not power:
                    self._enlarge()
                self._power, collected = max(0, power - collected), True
                self._collect()
            else:
                collected = False
                self._power += power == self._power and 8 * (self._used - before) < self._bytes

    def step(self) -> None:
        self.run(1)

    def cells(self) -> Array:
        return LifePattern(self.packed()).cells  # type: ignore[arg-type]

    def population(self) -> int:
        return self.packed().population

    def state(self) -> tuple[Array, Cell]:
        cells = self.cells()
        row, column = cells[0].tolist() if len(cells) else (0, 0)
        return cells - (row - 1, column), (row, column)


def compiled(pattern: LifePattern) -> HashLife:
    require_compiled("life", Reporter())
    return HashLife(pattern)


def _require_room_for_tree(pattern: LifePattern, settings: Settings) -> None:
    if settings.memory is None or isinstance(pattern.packed, Tree):
        return
    if pattern.population * _BYTES_PER_CELL_TO_TREE > max(settings.memory, _LOADED_BYTES):
        raise GaveUp(NO_MEMORY)


@stops_without_memory()
def evolve(question: Evolve, settings: Settings, report: Reporter) -> None:
    require_compiled("life", report)
    start, done = question.resumed or (question.puzzle, 0)
    _require_room_for_tree(start, settings)

    def watch() -> None:
        if reason := report.limit():
            raise GaveUp(reason)
        if report.due():
            report.progress(f"generation {done + life.generation:,}")

    if question.steps is None or question.on_generation:
        finish(step_by_step(question, HashLife(start, settings.memory), settings, report), report)
        return
    life, reason = HashLife(start, settings.memory, watch), ""
    try:
        life.run(question.steps - done)
    except GaveUp as limit:
        reason = str(limit)
    except MemoryError:
        reason = NO_MEMORY
    end, stopped = start.later(life.close(), life.generation), "unknown" if reason else "steps"
    finish(Ending(end, done + life.generation, stopped, reason=reason), report)


def warm_up() -> None:
    HashLife(LifePattern(as_cells([(0, 0)]))).step()

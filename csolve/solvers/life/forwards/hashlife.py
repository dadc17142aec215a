"""HashLife: it runs a pattern in ever longer leaps, on a quadtree that memoises their results."""

from collections.abc import Callable

import numpy as np

from csolve.base.errors import GaveUp, OptionError
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, as_cells
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import Tree, distinct, distinct_rows, nodes_round
from csolve.solvers.life.forwards import leap
from csolve.solvers.life.forwards.evolve import Ending, Evolve, finish, step_by_step
from csolve.solvers.life.forwards.leaves import stepping_arrays
from csolve.solvers.life.forwards.nodes import (
    LEAF_LEVEL,
    LEAF_SIDE,
    LEAVES,
    NODE_WIDTH,
    NODES,
    Store,
    add_leaves,
    add_nodes,
    fill_table,
)
from csolve.solvers.life.forwards.steppers import Stepper
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import machine, memory_limit
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.runtime.memory_limit import NO_MEMORY, stops_without_memory
from csolve.solvers.settings import Settings

_MOST_TURNS = 2**14  # between looks at the limits
_STORE_BYTES_PER_TURN = 4096  # A small store takes fewer turns, since each must reserve room.
_FIRST_POWER = 4  # The first leap is 2 ** this many generations.
_LEAST_LEVEL = LEAF_LEVEL + 2
_MOST_FRAMES = 1_100
_MOST_ROWS = 2**31 - 1  # Indices have 32 bits.

_TABLE_BYTES_PER_ENTRY = 16
_LEAF_BYTES = 4 * LEAF_SIDE + _TABLE_BYTES_PER_ENTRY
_NODE_BYTES = 4 * NODE_WIDTH + _TABLE_BYTES_PER_ENTRY
_LOADED_BYTES = 160 * 2**20  # of Python, numpy and numba
_BYTES_PER_CELL_TO_TREE = 100  # while a tree is made of listed cells
_USUAL_BYTES = 2**30
_LEAST_BYTES = 2**23


class _Full(Exception):
    """The store has no room for this leap."""


class HashLife(Stepper):
    """A stepper that advances a quadtree by leaps of a power of two generations.

    `watch` is called between pieces of work, and may raise `GaveUp`. The store may fill `_bytes`.
    If even a single generation does not fit in that, it is doubled, up to `_most_bytes`.
    """

    _store: Store

    def __init__(
        self,
        pattern: LifePattern,
        memory: int | None = None,
        watch: Callable[[], None] = lambda: None,
    ) -> None:
        if pattern.grid.edge != "plane":
            raise OptionError('`engine="hashlife"` runs on the plane only: a grid needs numpy')
        self.generation = 0
        self._phases = pattern.phases
        self._watch = watch
        self._power = _FIRST_POWER
        memory_limit.remeasure()  # Loading numba has made the process larger.
        tree = pattern.tree()
        spare = min((memory or machine.default_memory()) - _LOADED_BYTES, memory_limit.room())
        self._most_bytes = max(_LEAST_BYTES, int(spare) // 2)
        self._bytes = self._most_bytes if memory else min(self._most_bytes, _USUAL_BYTES)
        # Leaves and nodes each get an array as large as the whole store, so half is never touched.
        memory_limit.remeasure(untouched=self._bytes)
        self._load(tree)

    def _new_store(self) -> Store:
        circuits, gate_counts, scratch = stepping_arrays(self._phases)
        leaf_rows = min(_MOST_ROWS, self._bytes // _LEAF_BYTES + 2)
        node_rows = min(_MOST_ROWS, self._bytes // _NODE_BYTES + 2)
        return Store(
            leaves=np.zeros((leaf_rows, LEAF_SIDE), np.uint32),
            nodes=np.zeros((node_rows, NODE_WIDTH), np.int32),
            leaf_table=np.zeros(1, np.int32),
            node_table=np.zeros(1, np.int32),
            counts=np.array([1, 1, 0]),  # It starts with the empty leaf and the empty node.
            frames=np.zeros((_MOST_FRAMES, leap.FRAME_WIDTH), np.int64),
            circuits=circuits,
            gate_counts=gate_counts,
            scratch=scratch,
        )

    @property
    def _used_bytes(self) -> int:
        counts = self._store.counts
        return int(counts[LEAVES]) * _LEAF_BYTES + int(counts[NODES]) * _NODE_BYTES

    def _make_room(self, *, leaves: int = 0, nodes: int = 0) -> None:
        """Make sure that so many more fit, and that they leave each table at most half full."""
        if self._used_bytes + leaves * _LEAF_BYTES + nodes * _NODE_BYTES > self._bytes:
            raise _Full
        leaf_slots = 2 * (int(self._store.counts[LEAVES]) + leaves)
        if leaf_slots > len(self._store.leaf_table):
            self._store = self._store._replace(leaf_table=_empty_table(leaf_slots))
            fill_table(self._store, LEAVES)
        node_slots = 2 * (int(self._store.counts[NODES]) + nodes)
        if node_slots > len(self._store.node_table):
            self._store = self._store._replace(node_table=_empty_table(node_slots))
            fill_table(self._store, NODES)

    def _add_leaves(self, leaves: Array) -> Array:
        indices = np.empty(len(leaves), np.int64)
        self._make_room(leaves=len(leaves))
        add_leaves(self._store, np.ascontiguousarray(leaves), indices)
        return indices

    def _add_nodes(self, level: int, quads: Array) -> Array:
        indices = np.empty(len(quads), np.int64)
        self._make_room(nodes=len(quads))
        add_nodes(self._store, level, np.ascontiguousarray(quads, np.int64), indices)
        return indices

    def _add_node(self, level: int, children: Array) -> int:
        return int(self._add_nodes(level, children[None])[0])

    def _load(self, tree: Tree) -> None:
        """Start a new store that holds only this tree."""
        self._tree: Tree | None = tree
        tree = tree.grown(_LEAST_LEVEL)
        self._store = self._new_store()
        self._centre = tree.centre
        self._level = tree.level
        eights, sixteens, thirty_twos, *higher_layers = tree.layers
        leaves = _leaves_from_layers(eights, sixteens, thirty_twos)
        try:
            indices = self._add_leaves(leaves)
            for level, nodes in enumerate(higher_layers, LEAF_LEVEL + 1):
                indices = self._add_nodes(level, indices[nodes])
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
        """The pattern as a tree, of just the nodes and leaves that the root leads to."""
        if self._tree is None:
            used = np.unique([0, self._root])
            layers_downwards = []
            for _ in range(LEAF_LEVEL, self._level):
                used, nodes = distinct(self._store.nodes[used, :4])
                layers_downwards.append(nodes.astype(np.int32))
            lowest_layers = _layers_from_leaves(self._store.leaves[used])
            self._tree = Tree([*lowest_layers, *reversed(layers_downwards)], self._centre)
        return self._tree

    def _cropped_root(self) -> tuple[int, int]:
        """The smallest node about the centre that holds the whole pattern, and its level."""
        nodes = self._store.nodes
        root = self._root
        level = self._level
        while level > _LEAST_LEVEL:
            grandchildren = nodes[nodes[root, :4], :4]
            # The SE child of the NW child, and so on: the four that touch the centre.
            innermost = np.fliplr(grandchildren).diagonal()
            if np.count_nonzero(grandchildren) > np.count_nonzero(innermost):
                break
            level -= 1
            root = self._add_node(level, innermost)
        return root, level

    def _padded_root(self, power: int) -> tuple[int, int]:
        """Pad the root with empty space, and return the new root and its level.

        Its middle is large enough to hold the pattern after a leap of this power.
        """
        root, level = self._cropped_root()
        padded_level = max(level, power + 1) + 2
        while level < padded_level:
            quarters = self._add_nodes(level, nodes_round(self._store.nodes[root, :4]))
            level += 1
            root = self._add_node(level, quarters)
        return root, level

    def _leap(self, power: int) -> None:
        """Advance by 2 ** power generations. If it raises, the pattern is as it was."""
        root, level = self._padded_root(power)
        leap.start(self._store, root)
        rules_alternate = self._phases[0] != self._phases[1]
        parity = self.generation % 2 if rules_alternate else 0
        turns = min(_MOST_TURNS, self._bytes // _STORE_BYTES_PER_TURN)
        result = leap.UNFINISHED if root else 0  # An empty root stays empty.
        while result == leap.UNFINISHED:
            self._watch()
            self._make_room(leaves=turns, nodes=turns)
            result = leap.advance(self._store, power, parity, turns)
        self._root = result
        self._level = level - 1
        self._tree = None
        self.generation += 2**power

    def close(self) -> Tree:
        """Give up the store, and return the pattern."""
        tree = self.packed()
        vars(self).pop("_store", None)  # It may be gone already, if loading a new one failed.
        return tree

    def _collect_garbage(self) -> None:
        self._load(self.close())

    def run(self, generations: int) -> None:
        """Advance by this many generations, in leaps that double while they fit easily.

        Leaps start short, so that a run which a limit stops has a recent generation to report.
        """
        last = self.generation + generations
        just_collected = False
        while self.generation < last:
            remaining = last - self.generation
            power = min(self._power, remaining.bit_length() - 1)
            used_before = self._used_bytes
            try:
                self._leap(power)
            except _Full:
                self._power = power
                if just_collected:
                    self._shorten_leap_or_enlarge()
                self._collect_garbage()
                just_collected = True
            else:
                just_collected = False
                fitted_easily = 8 * (self._used_bytes - used_before) < self._bytes
                if fitted_easily and power == self._power:
                    self._power += 1

    def _shorten_leap_or_enlarge(self) -> None:
        if self._power:
            self._power -= 1
        else:
            self._enlarge()

    def step(self) -> None:
        self.run(1)

    def cells(self) -> Array:
        return LifePattern(self.packed()).cells

    def population(self) -> int:
        return self.packed().population

    def state(self) -> tuple[Array, Cell]:
        cells = self.cells()
        row, column = cells[0].tolist() if len(cells) else (0, 0)
        # The first cell goes to [1, 0], since a state of all zeros would mean that nothing lives.
        return cells - (row - 1, column), (row, column)


def _empty_table(least_slots: int) -> Array:
    return np.zeros(1 << least_slots.bit_length(), np.int32)


def _leaves_from_layers(eights: Array, sixteens: Array, thirty_twos: Array) -> Array:
    """The store's leaves of 32x32, from the three lowest layers of a `Tree`."""
    # The axes are: leaf, 16 down, 16 across, 8 down, 8 across, row. Each byte is 8 cells of a row.
    octets = eights[sixteens[thirty_twos]].view(np.uint8).reshape(-1, 2, 2, 2, 2, 8)
    by_row = octets.transpose(0, 1, 3, 5, 2, 4)
    return by_row.reshape(-1, 4 * LEAF_SIDE).view(np.uint32)


def _layers_from_leaves(leaves: Array) -> list[Array]:
    """The three lowest layers of a `Tree`, from the store's leaves of 32x32."""
    # The axes are: leaf, 16 down, 8 down, row, 16 across, 8 across.
    octets = leaves.view(np.uint8).reshape(-1, 2, 2, 8, 2, 2)
    words = octets.transpose(0, 1, 4, 2, 5, 3).reshape(-1, 8).view(np.uint64)
    eights, indices = distinct(words.reshape(-1, 4))
    sixteens, indices = distinct_rows(indices)
    return [eights, sixteens, indices.reshape(-1, 4).astype(np.int32)]


def compiled(pattern: LifePattern) -> HashLife:
    """A stepper for use outside an engine. Its kernels are compiled first if need be."""
    require_compiled("life/forwards", Reporter())
    return HashLife(pattern)


def _require_room_for_tree(pattern: LifePattern, settings: Settings) -> None:
    if settings.memory is None or isinstance(pattern.packed, Tree):
        return
    if pattern.population * _BYTES_PER_CELL_TO_TREE > max(settings.memory, _LOADED_BYTES):
        raise GaveUp(NO_MEMORY)


@stops_without_memory()
def evolve(question: Evolve, settings: Settings, report: Reporter) -> None:
    require_compiled("life/forwards", report)
    start, done = question.resumed or (question.puzzle, 0)
    _require_room_for_tree(start, settings)
    if question.steps is None or question.on_generation:
        ending = step_by_step(question, HashLife(start, settings.memory), settings, report)
    else:
        ending = _by_leaps(start, done, question.steps, settings, report)
    finish(ending, report)


def _by_leaps(
    start: LifePattern, done: int, steps: int, settings: Settings, report: Reporter
) -> Ending:
    """Run on to generation `steps` from `start`, which is generation `done`."""

    def watch() -> None:
        if reason := report.limit():
            raise GaveUp(reason)
        if report.due():
            report.progress(f"generation {done + life.generation:,}")

    life = HashLife(start, settings.memory, watch)
    reason = ""
    try:
        life.run(steps - done)
    except GaveUp as limit:
        reason = str(limit)
    except MemoryError:
        reason = NO_MEMORY
    end = start.later(life.close(), life.generation)
    return Ending(end, done + life.generation, "unknown" if reason else "steps", reason=reason)


def warm_up() -> None:
    HashLife(LifePattern(as_cells([(0, 0)]))).step()

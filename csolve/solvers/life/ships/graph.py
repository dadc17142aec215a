"""The graph of a strip, in which a ship is a path of slabs from empty space to empty space.

States with few live cells come first, since they are nearest to an end. There are finitely many
states, so if none is left, there is no ship of any length.

Where the period and the shift share a factor, a path could be a ship of a shorter period. So a node
also says which of those periods its path has broken.
"""

import heapq
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from csolve.puzzles.grid import Cell
from csolve.puzzles.life.searches.life_search import Find
from csolve.puzzles.life.searches.periods import shorter_periods
from csolve.puzzles.life.symmetry import TRANSFORMS
from csolve.solvers.life.ships.question import FindShips, Request, State


class Node(NamedTuple):
    state: State
    broken: int  # a bit for each shorter period


class Opened(NamedTuple):
    """A node that has been taken from the queue, and what to ask about it."""

    node: Node
    depth: int
    request: Request


class Graph:
    """`parents` has each node's predecessors. The first is the one that it was found from."""

    def __init__(self, question: FindShips) -> None:
        self._question = question
        strip = self._strip = question.strip
        self._stairs = strip.stairs
        self._first_line = 2**strip.width - 1
        periods = [] if question.puzzle.subperiods else shorter_periods(question.puzzle)
        self._repeats = [self._lines_alike(period) for period, _ in periods]
        self._all_broken = 2 ** len(self._repeats) - 1
        self._merges_images = question.wanted == 1 and self._has_images()
        empty = (0,) * question.memory
        roots = [Node(State(stair, empty), 0) for stair in range(strip.stairs)]
        self.parents: dict[Node, list[Node]] = {root: [] for root in roots}
        self.open = [(0, 0, root) for root in roots]  # a heap of live cells, negated depth and node
        self._known: dict[Node, tuple[int, ...]] = {}  # the slabs so far, if there may be more
        self.ends: list[Node] = []  # the nodes from which a ship ends
        self.deepest = (0, roots[0])

    def _lines_alike(self, period: int) -> list[tuple[int, int]]:
        """With this period, the lines that start at these bits of a slab are equal."""
        strip = self._strip
        first_bit = {time: line * strip.width for line, time in enumerate(strip.generations)}
        return [
            (first_bit[time], first_bit[time + period]) for time in range(strip.period - period)
        ]

    def _has_images(self) -> bool:
        """Whether the mirror image of a path is another one."""
        strip = self._strip
        mirror = TRANSFORMS["flip-rows" if strip.lies else "flip-columns"]
        is_plain = not strip.across and not self._question.is_mirrored
        return is_plain and mirror in self._question.puzzle.rule.symmetries

    def _image(self, node: Node) -> Node:
        width, period = self._strip.width, self._strip.period
        slabs = []
        for slab in node.state.slabs:
            bits = f"{slab:0{width * period}b}"
            lines = (bits[first : first + width][::-1] for first in range(0, len(bits), width))
            slabs.append(int("".join(lines), 2))
        return Node(State(0, tuple(slabs)), node.broken)

    def take(self) -> Opened:
        _, negated_depth, node = heapq.heappop(self.open)
        return Opened(node, -negated_depth, Request(node.state, self._known.pop(node, ())))

    def put_back(self, opened: Opened, cells: int = 0) -> None:
        """It then comes after the nodes that have fewer live cells."""
        self._known[opened.node] = opened.request.known
        heapq.heappush(self.open, (cells, -opened.depth, opened.node))

    def add(self, opened: Opened, slabs: Sequence[int]) -> Iterator[Find]:
        """Take in a node's successors, and yield a ship if one ends here."""
        parent, depth, request = opened
        stair = (parent.state.stair + 1) % self._stairs
        kept = parent.state.slabs[1:]
        if len(slabs) == request.quota:
            more = request._replace(known=(*request.known, *slabs))
            usual = sum(map(int.bit_count, slabs)) // len(slabs) + sum(map(int.bit_count, kept))
            self.put_back(opened._replace(request=more), usual + len(more.known).bit_length())
        is_empty = not any(parent.state.slabs)
        for slab in slabs:
            # In some phase, a ship's front is in the first line of a slab.
            if is_empty and slab and not slab & self._first_line:
                continue
            node = Node(State(stair, (*kept, slab)), parent.broken | self._broken_by(slab))
            cells = sum(map(int.bit_count, node.state.slabs))
            if not cells and not is_empty and node.broken == self._all_broken:
                self.ends.append(parent)
                yield self.find(self.path_to(parent))
            elif not cells and not node.broken:
                continue
            elif node in self.parents:
                self.parents[node] += [parent] * (self._question.wanted > 1)
            elif not (self._merges_images and self._image(node) in self.parents):
                self.parents[node] = [parent]
                heapq.heappush(self.open, (cells, -depth - 1, node))
                self.deepest = max(self.deepest, (depth + 1, node))

    def _broken_by(self, slab: int) -> int:
        broken = 0
        for bit, pairs in enumerate(self._repeats):
            if any((slab >> one ^ slab >> other) & self._first_line for one, other in pairs):
                broken |= 1 << bit
        return broken

    def path_to(self, node: Node) -> list[Node]:
        path = [node]
        while parents := self.parents[path[-1]]:
            path.append(parents[0])
        return path[::-1]

    def every_ship(self) -> Iterator[Find]:
        """All paths to an end, some more than once. There may be no last one."""
        paths = deque([end] for end in self.ends)
        while paths:
            path = paths.popleft()
            yield self.find(self.path_to(path[0]) + path[1:])
            paths.extend([parent, *path] for parent in self.parents[path[0]])

    def find(self, path: Sequence[Node]) -> Find:
        """The generations of a path from a root, moved along the strip to start near the origin."""
        strip = self._strip
        first = path[0].state.stair + self._question.memory
        if strip.along > 0:  # Slabs then count upwards, so whole stairs bring the back to row 0.
            first -= (len(path) + first) // self._stairs * self._stairs
        generations: list[set[Cell]] = [set() for _ in range(strip.period)]
        for number, node in enumerate(path[1:], first):
            for bit, (time, cell) in enumerate(strip.spots(number)):
                if node.state.slabs[-1] >> bit & 1:
                    generations[time].add(cell)
        return tuple(map(frozenset, generations))

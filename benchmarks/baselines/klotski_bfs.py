"""Baseline: plain-Python breadth-first search.

Usage: klotski_bfs.py BOARD [step|slide|move], for a general board with no gate or axis.
Prints the optimum, or `none`. Equal pieces that the goal does not name are interchangeable.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

Cells = frozenset[tuple[int, int]]
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def pieces_in(rows: list[str]) -> dict[str, Cells]:
    cells = [(mark, (r, c)) for r, row in enumerate(rows) for c, mark in enumerate(row)]
    return {mark: frozenset(at for other, at in cells if other == mark) for mark, _ in cells}


def shifted(cells: Cells, down: int, right: int) -> Cells:
    return frozenset((r + down, c + right) for r, c in cells)


def optimum(text: str, metric: str) -> int | None:
    rows = [row for row in text.splitlines() if row and row[0] != ";" and ": " not in row]
    start, wanted = (
        pieces_in(rows[: rows.index("goal:")]),
        pieces_in(rows[rows.index("goal:") + 1 :]),
    )
    floor = frozenset[tuple[int, int]]().union(*(at for mark, at in start.items() if mark != "#"))
    bit = {cell: 1 << i for i, cell in enumerate(floor)}
    number: dict[tuple[object, Cells], int] = {}
    masks: list[int] = []
    neighbours: list[dict[str, int]] = []

    def placement(name: str, cells: Cells) -> int:
        kind = name if name in wanted else shifted(cells, -min(cells)[0], -min(cells)[1])
        if (kind, cells) not in number:
            here = number[kind, cells] = len(masks)
            masks.append(sum(bit[cell] for cell in cells))
            neighbours.append({})
            for direction, step in STEPS.items():
                if (moved := shifted(cells, *step)) <= floor:
                    neighbours[here][direction] = placement(name, moved)
        return number[kind, cells]

    def reach(origin: int, others: int) -> Iterator[int]:
        seen, todo = {origin}, [(origin, "")]
        while todo:
            here, came = todo.pop()
            for direction, there in neighbours[here].items():
                if masks[there] & others or there in seen:
                    continue
                if metric == "slide" and came not in ("", direction):
                    continue
                yield there
                if metric != "step":
                    seen.add(there)
                    todo.append((there, direction))

    layer = [frozenset(placement(name, at) for name, at in start.items() if name not in ".#")]
    goal = {placement(name, at) for name, at in wanted.items() if name not in ".#"}
    visited, depth = set(layer), 0
    while layer:
        if any(goal <= state for state in layer):
            return depth
        following = []
        for state in layer:
            taken = sum(masks[here] for here in state)
            for here in state:
                for there in reach(here, taken ^ masks[here]):
                    if (successor := state - {here} | {there}) not in visited:
                        visited.add(successor)
                        following.append(successor)
        layer, depth = following, depth + 1
    return None


if __name__ == "__main__":
    length = optimum(Path(sys.argv[1]).read_text("utf-8"), [*sys.argv, "step"][2])
    print("none" if length is None else length)

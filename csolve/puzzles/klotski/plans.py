"""The legal moves of sliding blocks, and the check of a plan against them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from csolve.puzzles.grid import Cell, corner
from csolve.puzzles.klotski.rules import DIRECTIONS, Kind, KlotskiPuzzle, Position, beside

DIRECTION_WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}


class Move(NamedTuple):
    """`path` has one of U, D, L and R for each cell travelled."""

    piece: str
    path: str


Plan = tuple[Move, ...]


def routes(kind: Kind, start: Cell, others: int, metric: str) -> dict[Cell, str]:
    """A shortest path to each corner that one move reaches, around the cells in `others`."""
    paths, reached = {start: ""}, [start]
    for here in reached:
        path = paths[here]
        if path and metric == "step":
            break
        for direction in path[-1] if path and metric == "slide" else kind.directions:
            there = beside(here, direction)
            if there in kind.spots and not kind.spots[there] & others and there not in paths:
                paths[there] = path + direction
                reached.append(there)
    del paths[start]
    return paths


def _taken(puzzle: KlotskiPuzzle, position: Position) -> int:
    return sum(kind.spots[at] for kind, at in zip(puzzle.slots.values(), position, strict=True))


def is_legal(puzzle: KlotskiPuzzle, position: Position) -> bool:
    """Whether every piece is on its floor and none overlaps another."""
    kinds = puzzle.slots.values()
    return (
        len(position) == len(kinds)
        and all(at in kind.spots for kind, at in zip(kinds, position, strict=True))
        and _taken(puzzle, position).bit_count() == sum(len(kind.shape) for kind in kinds)
    )


def successors(
    puzzle: KlotskiPuzzle, position: Position, metric: str
) -> Iterator[tuple[Move, Position]]:
    taken = _taken(puzzle, position)
    for index, (name, kind) in enumerate(puzzle.slots.items()):
        here = position[index]
        for there, path in routes(kind, here, taken ^ kind.spots[here], metric).items():
            yield Move(name, path), (*position[:index], there, *position[index + 1 :])


def plan_through(puzzle: KlotskiPuzzle, positions: Sequence[Position], metric: str) -> Plan | None:
    """Put letters and paths to an engine's positions, in which equal pieces have no names.

    None if some position is not one move from the one before. Repeats are skipped.
    """
    here, plan = puzzle.start, []
    for wanted in map(puzzle.canonical, positions):
        if wanted != puzzle.canonical(here):
            for move, there in successors(puzzle, here, metric):
                if puzzle.canonical(there) == wanted:
                    plan.append(move)
                    here = there
                    break
            else:
                return None
    return tuple(plan)


def replay(puzzle: KlotskiPuzzle, plan: Plan) -> list[Position]:
    """The start, and the position after each move of a legal plan."""
    corners = dict(zip(puzzle.slots, puzzle.start, strict=True))
    positions = [puzzle.start]
    for piece, path in plan:
        for direction in path:
            corners[piece] = beside(corners[piece], direction)
        positions.append(tuple(corners.values()))
    return positions


def plan_faults(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> list[str]:
    """Why the plan is wrong, or nothing. It works on cells, apart from `routes` and `spots`."""
    cells = dict(puzzle.pieces)
    for number, (piece, path) in enumerate(plan, 1):
        where = f"move {number}"
        if piece not in cells:
            return [f"{where}: the puzzle has no piece {piece!r}"]
        longest = {"step": len(path), "slide": len(set(path)), "move": 1}[metric]
        if not path or longest != 1 or not set(path) <= set(DIRECTIONS):
            return [f"{where}: the path {path[:40]!r} is not one {metric}"]
        for direction in path:
            where = f"move {number}: piece {piece} cannot go {DIRECTION_WORDS[direction]}"
            cells[piece] = frozenset(beside(cell, direction) for cell in cells[piece])
            if direction not in puzzle.slots[piece].directions:
                return [f"{where}: that is across its axis"]
            if not cells[piece] <= puzzle.floor_for(piece):
                return [f"{where}: the rim, a wall or a gate is in the way"]
            for other in cells:
                if other != piece and cells[other] & cells[piece]:
                    return [f"{where}: piece {other} is in the way"]
    missing = [name for name, wanted in puzzle.goal.items() if cells[name] != wanted]
    return [f"after the last move, piece {name} is not at its goal" for name in missing]


def lower_bound(puzzle: KlotskiPuzzle, metric: str) -> int | None:
    """Moves that any plan needs, or None if a goal is out of reach even on an empty board.

    Each goal piece must travel its distance, and each other piece on the goal must move once.
    """
    wanted = frozenset().union(*puzzle.goal.values())
    total = sum(bool(c & wanted) for name, c in puzzle.pieces.items() if name not in puzzle.goal)
    for name, cells in puzzle.goal.items():
        ring = {corner(puzzle.pieces[name])}
        seen = set(ring)
        while corner(cells) not in ring:
            ring = {to for at in ring for to in routes(puzzle.slots[name], at, 0, metric)} - seen
            if not ring:
                return None
            seen |= ring
            total += 1
    return total

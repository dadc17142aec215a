"""The legal moves of sliding blocks, and the check of a plan against them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from csolve.puzzles.grid import Cell, corner, place_name
from csolve.puzzles.klotski.rules import (
    DIRECTIONS,
    PLACEMENT_RULES,
    Kind,
    KlotskiPuzzle,
    Position,
    beside,
)
from csolve.puzzles.puzzle import uses_only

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
    names, kinds = list(puzzle.slots), list(puzzle.slots.values())
    firsts = [names.index(kind.names[0]) for kind in kinds]
    here, taken, plan = list(puzzle.start), _taken(puzzle, puzzle.start), []
    for position in positions:
        if len(position) != len(here):
            return None
        held, wanted = list(zip(firsts, here, strict=True)), set(zip(firsts, position, strict=True))
        left, entered = [n for n, place in enumerate(held) if place not in wanted], wanted - {*held}
        if not left:
            continue
        if len(left) != 1 or [first for first, _ in entered] != [firsts[left[0]]]:
            return None
        index, (_, there) = left[0], entered.pop()
        others = taken ^ kinds[index].spots[here[index]]
        if (path := routes(kinds[index], here[index], others, metric).get(there)) is None:
            return None
        plan.append(Move(names[index], path))
        here[index], taken = there, others | kinds[index].spots[there]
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
    """Why the plan is wrong, or nothing."""
    return played(puzzle, plan, metric)[1]


def played(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> tuple[int, list[str]]:
    """How many moves are legal, and the faults. It works on cells, apart from `routes`."""
    cells = dict(puzzle.pieces)
    for number, (piece, path) in enumerate(plan, 1):
        where = f"move {number}"
        if piece not in cells:
            return number - 1, [f"{where}: the puzzle has no piece {piece!r}"]
        longest = {"step": len(path), "slide": len(set(path)), "move": 1}[metric]
        if not path or longest != 1 or not set(path) <= set(DIRECTIONS):
            return number - 1, [f"{where}: the path {path[:40]!r} is not one {metric}"]
        for direction in path:
            where = f"move {number}: piece {piece} cannot go {DIRECTION_WORDS[direction]}"
            cells[piece] = frozenset(beside(cell, direction) for cell in cells[piece])
            if direction not in puzzle.slots[piece].directions:
                return number - 1, [f"{where}: that is across its axis"]
            if not cells[piece] <= puzzle.floor_for(piece):
                return number - 1, [f"{where}: the rim, a wall or a gate is in the way"]
            for other in cells:
                if other != piece and cells[other] & cells[piece]:
                    return number - 1, [f"{where}: piece {other} is in the way"]
    faults = [
        f"after the last move, piece {name} is not at its goal"
        for name, wanted in puzzle.goal.items()
        if all(cells[one] != wanted for one in puzzle.stand_ins(name))
    ]
    covered = sorted(puzzle.empty & frozenset().union(*cells.values()))
    return len(plan), faults + [
        f"after the last move, {place_name(cell)} is not empty" for cell in covered
    ]


def distances_to(kind: Kind, target: Cell, metric: str) -> dict[Cell, int]:
    """The moves from each corner to this one, on an empty board."""
    ring = {target} & kind.spots.keys()
    found, moves = dict.fromkeys(ring, 0), 0
    while ring and not (metric == "move" and moves):
        ring, moves = (
            {to for at in ring for to in routes(kind, at, 0, metric)} - found.keys(),
            moves + 1,
        )
        found |= dict.fromkeys(ring, moves)
    return found


def lower_bound(puzzle: KlotskiPuzzle, metric: str) -> int | None:
    """Moves that any plan needs, or None if a goal is out of reach even on an empty board.

    Each place in the goal needs a piece of its own, which travels at least as far as the nearest.
    Each piece that the goal has no place for, and that lies in its way, must move once.
    """
    if not uses_only(puzzle, *PLACEMENT_RULES):
        return 0
    wanted = puzzle.empty.union(*puzzle.goal.values())
    total = sum(bool(c & wanted) for name, c in puzzle.pieces.items() if not puzzle.role(name)[0])
    for name, cells in puzzle.goal.items():
        kinds = {puzzle.slots[one].names: puzzle.slots[one] for one in puzzle.stand_ins(name)}
        ways = [
            far[at]
            for names, kind in kinds.items()
            for far in [distances_to(kind, corner(cells), metric)]
            for one in names
            if (at := corner(puzzle.pieces[one])) in far
        ]
        if not ways:
            return None
        total += min(ways)
    return total

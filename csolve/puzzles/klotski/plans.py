"""The legal moves of sliding blocks, and the check of a plan against them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from csolve.puzzles.grid import Cell, Cells, corner, place_name
from csolve.puzzles.klotski.rules import (
    DIRECTIONS,
    METRICS,
    PLACEMENT_RULES,
    Kind,
    KlotskiPuzzle,
    Position,
    beside,
)
from csolve.puzzles.puzzle import uses_only

DIRECTION_WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}
_MOST_PATH_SHOWN = 40  # letters in a message


class Move(NamedTuple):
    """`path` has one of U, D, L and R for each cell travelled."""

    piece: str
    path: str


Plan = tuple[Move, ...]


def routes(kind: Kind, start: Cell, others: int, metric: str) -> dict[Cell, str]:
    """A shortest path to each corner that one move reaches, avoiding the bit set `others`."""
    paths = {start: ""}
    queue = [start]
    for here in queue:
        path = paths[here]
        if path and metric == "step":
            break
        directions = path[-1] if path and metric == "slide" else kind.directions
        for direction in directions:
            there = beside(here, direction)
            if there in kind.spots and not kind.spots[there] & others and there not in paths:
                paths[there] = path + direction
                queue.append(there)
    del paths[start]
    return paths


def _occupied(puzzle: KlotskiPuzzle, position: Position) -> int:
    """The cells of all pieces as a bit set. If pieces overlap, it has fewer bits than they do."""
    return sum(
        kind.spots[at] for kind, at in zip(puzzle.kind_by_piece.values(), position, strict=True)
    )


def is_legal(puzzle: KlotskiPuzzle, position: Position) -> bool:
    """Whether every piece is on its floor and none overlaps another."""
    kinds = puzzle.kind_by_piece.values()
    if len(position) != len(kinds):
        return False
    if not all(at in kind.spots for kind, at in zip(kinds, position, strict=True)):
        return False
    return _occupied(puzzle, position).bit_count() == sum(len(kind.shape) for kind in kinds)


def successors(
    puzzle: KlotskiPuzzle, position: Position, metric: str
) -> Iterator[tuple[Move, Position]]:
    """Each legal move, with the position that it leads to."""
    occupied = _occupied(puzzle, position)
    for index, (name, kind) in enumerate(puzzle.kind_by_piece.items()):
        here = position[index]
        others = occupied ^ kind.spots[here]
        for there, path in routes(kind, here, others, metric).items():
            yield Move(name, path), (*position[:index], there, *position[index + 1 :])


def plan_through(puzzle: KlotskiPuzzle, positions: Sequence[Position], metric: str) -> Plan | None:
    """Put letters and paths to an engine's positions, in which equal pieces have no names.

    None if some position is not one move from the one before. Repeats are skipped.
    """
    pieces = list(puzzle.kind_by_piece.items())
    kind_names = [kind.names[0] for _, kind in pieces]
    corners = list(puzzle.start)
    occupied = _occupied(puzzle, puzzle.start)
    plan = []
    for position in positions:
        if len(position) != len(corners):
            return None
        # Equal pieces may be listed in any order, so compare pairs of a kind and a corner.
        before = list(zip(kind_names, corners, strict=True))
        after = set(zip(kind_names, position, strict=True))
        moved = [index for index, place in enumerate(before) if place not in after]
        if not moved:
            continue
        entered = after.difference(before)
        if len(moved) != 1 or len(entered) != 1:
            return None
        (index,) = moved
        entering_kind, there = entered.pop()
        if entering_kind != kind_names[index]:
            return None

        name, kind = pieces[index]
        others = occupied ^ kind.spots[corners[index]]
        path = routes(kind, corners[index], others, metric).get(there)
        if path is None:
            return None
        plan.append(Move(name, path))
        corners[index] = there
        occupied = others | kind.spots[there]
    return tuple(plan)


def replay(puzzle: KlotskiPuzzle, plan: Plan) -> list[Position]:
    """The start, and the position after each move of a legal plan."""
    corners = dict(zip(puzzle.kind_by_piece, puzzle.start, strict=True))
    positions = [puzzle.start]
    for piece, path in plan:
        for direction in path:
            corners[piece] = beside(corners[piece], direction)
        positions.append(tuple(corners.values()))
    return positions


def puzzle_after(puzzle: KlotskiPuzzle, plan: Plan) -> KlotskiPuzzle:
    """The puzzle that is left to solve after these legal moves."""
    if not plan:
        return puzzle
    return replace(puzzle, pieces=puzzle.cells_at(replay(puzzle, plan)[-1]))


def move_faults(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> list[str]:
    """Why a move of the plan is illegal, or nothing. It need not reach the goal."""
    legal_moves, faults = check_plan(puzzle, plan, metric)
    return faults if legal_moves < len(plan) else []


def plan_faults(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> list[str]:
    """Why the plan is wrong, or nothing."""
    _, faults = check_plan(puzzle, plan, metric)
    return faults


def check_plan(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> tuple[int, list[str]]:
    """How many moves are legal, and the faults.

    It works on plain cells, so that the check shares nothing with `routes`.
    """
    pieces = dict(puzzle.pieces)
    for number, move in enumerate(plan, 1):
        if fault := _make_move(puzzle, pieces, move, metric):
            return number - 1, [f"move {number}: {fault}"]
    return len(plan), [f"after the last move, {fault}" for fault in _goal_faults(puzzle, pieces)]


def _make_move(puzzle: KlotskiPuzzle, pieces: dict[str, Cells], move: Move, metric: str) -> str:
    """Move a piece in `pieces`. It returns why the move is illegal, or nothing."""
    name, path = move
    if name not in pieces:
        advice = f"; it has {name.swapcase()!r}, and case matters"
        return f"the puzzle has no piece {name!r}{advice if name.swapcase() in pieces else ''}"
    if not _is_one_move(path, metric):
        return f"the path {path[:_MOST_PATH_SHOWN]!r} is not one {metric}{_advice_on_metric(path)}"
    for direction in path:
        pieces[name] = frozenset(beside(cell, direction) for cell in pieces[name])
        if obstacle := _obstacle(puzzle, pieces, name, direction):
            return f"piece {name} cannot go {DIRECTION_WORDS[direction]}: {obstacle}"
    return ""


def _advice_on_metric(path: str) -> str:
    for metric in METRICS:
        if _is_one_move(path, metric):
            return f": split it into several, or give --metric {metric}"
    return ": a path has the letters U, D, L and R"


def _is_one_move(path: str, metric: str) -> bool:
    if not path or not set(path) <= set(DIRECTIONS):
        return False
    if metric == "step":
        return len(path) == 1
    if metric == "slide":
        return len(set(path)) == 1
    return True


def _obstacle(puzzle: KlotskiPuzzle, pieces: dict[str, Cells], name: str, direction: str) -> str:
    """What forbids the step that this piece has just taken, or nothing."""
    cells = pieces[name]
    if direction not in puzzle.kind_by_piece[name].directions:
        return "that is across its axis"
    if not cells <= puzzle.floor_for(name):
        return "the rim, a wall or a gate is in the way"
    for other in pieces:
        if other != name and pieces[other] & cells:
            return f"piece {other} is in the way"
    return ""


def _goal_faults(puzzle: KlotskiPuzzle, pieces: dict[str, Cells]) -> Iterator[str]:
    for name, wanted in puzzle.goal.items():
        if all(pieces[stand_in] != wanted for stand_in in puzzle.stand_ins(name)):
            yield f"piece {name} is not at its goal"
    covered = frozenset().union(*pieces.values())
    for cell in sorted(puzzle.empty & covered):
        yield f"{place_name(cell)} is not empty"


def distances_to(kind: Kind, target: Cell, metric: str) -> dict[Cell, int]:
    """The moves from each corner to this one, on an empty board."""
    if target not in kind.spots:
        return {}
    distances = {target: 0}
    layer = {target}
    moves = 0
    while layer:
        moves += 1
        reached = {there for here in layer for there in routes(kind, here, 0, metric)}
        layer = reached - distances.keys()
        distances |= dict.fromkeys(layer, moves)
        if metric == "move":  # The first move has reached all that can be reached.
            break
    return distances


def lower_bound(puzzle: KlotskiPuzzle, metric: str) -> int | None:
    """Moves that any plan needs, or None if a goal is out of reach even on an empty board.

    Each place in the goal needs a piece of its own, which travels at least as far as the nearest.
    Each piece that the goal has no place for, and that lies in its way, must move once.
    """
    if not uses_only(puzzle, *PLACEMENT_RULES):
        return 0
    total = _pieces_in_the_way(puzzle)
    for name in puzzle.goal:
        moves = _moves_of_nearest(puzzle, name, metric)
        if moves is None:
            return None
        total += moves
    return total


def walled_off(puzzle: KlotskiPuzzle) -> list[str]:
    """The pieces of the goal whose place is out of reach even on an empty board."""
    return [name for name in puzzle.goal if _moves_of_nearest(puzzle, name, "move") is None]


def _pieces_in_the_way(puzzle: KlotskiPuzzle) -> int:
    goal_cells = puzzle.empty.union(*puzzle.goal.values())
    on_goal_cells = [name for name, cells in puzzle.pieces.items() if cells & goal_cells]
    return sum(1 for name in on_goal_cells if not puzzle.role(name).goal_piece)


def _moves_of_nearest(puzzle: KlotskiPuzzle, name: str, metric: str) -> int | None:
    """The fewest moves in which some piece could take this one's place in the goal, if any can."""
    target = corner(puzzle.goal[name])
    kinds = [puzzle.kind_by_piece[stand_in] for stand_in in puzzle.stand_ins(name)]
    distinct_kinds = {kind.names: kind for kind in kinds}.values()
    moves: list[int] = []
    for kind in distinct_kinds:
        distances = distances_to(kind, target, metric)
        starts = [corner(puzzle.pieces[piece]) for piece in kind.names]
        moves += [distances[start] for start in starts if start in distances]
    return min(moves, default=None)

"""One move of a sliding-block puzzle, in any metric. Both strategies are built on it.

    at[p]       placement p holds a piece. Equal pieces share their variables.
    empty[c]    no piece covers cell c
    leave[p]    the move lifts the piece from placement p
    enter[p]    the move ends on placement p
    passes[p]   the piece is on placement p at some point after it is lifted

A move is a lift and a landing, not a variable for each pair of them: that keeps it linear in the
number of placements, also where a piece may travel any path.
"""

from collections.abc import Sequence
from typing import NamedTuple

from csolve.encodings.formula import Formula, rule
from csolve.encodings.klotski.board import Board
from csolve.puzzles.grid import Cell

_OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}
# Up to this many literals, "at most one" takes a clause for each pair. Auxiliary variables would
# cost the frontier more than these clauses do.
_PAIRWISE = 16
_MOST_GAPS_COUNTED = 8  # With more empty cells, a formula does not state their number.


class State(NamedTuple):
    at: Sequence[int]
    empty: dict[Cell, int]


class Step(NamedTuple):
    leave: range
    enter: range
    passes: range


def declare_state(board: Board, cnf: Formula, at: Sequence[int]) -> State:
    """A state in which each cell is empty or has one piece on it."""
    empty = dict(zip(board.covering, cnf.block(len(board.covering)), strict=True))
    state = State(at, empty)
    pieces_do_not_overlap(board, cnf, state)
    return state


@rule
def pieces_do_not_overlap(board: Board, cnf: Formula, state: State) -> None:
    for cell, covering in board.covering.items():
        contents = [state.empty[cell], *(state.at[p] for p in covering)]
        cnf.add(contents)
        cnf.at_most_one(contents, _PAIRWISE)


@rule
def gaps_and_lone_pieces_keep_their_number(board: Board, cnf: Formula, state: State) -> None:
    """The moves imply this, but a solver is slow to see it."""
    if board.gaps <= _MOST_GAPS_COUNTED:
        cnf.exactly(board.gaps, list(state.empty.values()))
    for kind, placements in zip(board.puzzle.kinds, board.of_kind, strict=True):
        if len(kind.names) == 1:
            cnf.exactly_one([state.at[p] for p in placements])


def encode_step(board: Board, metric: str, cnf: Formula, before: State, idle: int = 0) -> Step:
    """One legal move from `before`; or, if the literal `idle` holds, none."""
    count = len(board.placements)
    leave = cnf.block(count)
    enter = cnf.block(count)
    passes = enter if metric == "step" else cnf.block(count)
    step = Step(leave, enter, passes)
    one_piece_is_lifted_and_lands(cnf, step, before, idle)
    if metric == "step":
        it_goes_one_cell(board, cnf, step, before)
    elif metric == "slide":
        its_way_is_clear(board, cnf, step, before)
        it_goes_straight(board, cnf, step)
    else:
        its_way_is_clear(board, cnf, step, before)
        it_follows_a_path(board, cnf, step)
    return step


@rule
def one_piece_is_lifted_and_lands(cnf: Formula, step: Step, before: State, idle: int) -> None:
    for choice in (step.leave, step.enter):
        cnf.exactly_one([*choice, idle] if idle else choice)
    for at, leave, enter in zip(before.at, step.leave, step.enter, strict=True):
        cnf.add((-leave, at))
        cnf.add((-enter, -at))


@rule
def only_the_moved_piece_changes(cnf: Formula, step: Step, before: State, after: State) -> None:
    for was, now, leave, enter in zip(before.at, after.at, step.leave, step.enter, strict=True):
        cnf.add((-leave, -now))
        cnf.add((-enter, now))
        cnf.add((-was, now, leave))
        cnf.add((was, -now, enter))


@rule
def it_goes_one_cell(board: Board, cnf: Formula, step: Step, before: State) -> None:
    """The piece lands next to its lift, on cells that were empty or that it has vacated."""
    for p, placement in enumerate(board.placements):
        near = board.neighbours[p].values()
        cnf.add([-step.leave[p], *(step.enter[q] for q in near)])
        cnf.add([-step.enter[p], *(step.leave[q] for q in near)])
        for cell in sorted(placement.cells):
            vacated = [step.leave[q] for q in near if cell in board.placements[q].cells]
            cnf.add([-step.enter[p], before.empty[cell], *vacated])


@rule
def its_way_is_clear(board: Board, cnf: Formula, step: Step, before: State) -> None:
    """The piece passes only over empty cells and over those it was lifted from."""
    for p, placement in enumerate(board.placements):
        cnf.add((-step.enter[p], step.passes[p]))
        cnf.add((-step.passes[p], -before.at[p]))
        cnf.add([-step.leave[p], *(step.passes[q] for q in board.neighbours[p].values())])
        same_kind = board.of_kind[placement.kind]
        for cell in sorted(placement.cells):
            vacated = [step.leave[q] for q in board.covering[cell] if q in same_kind and q != p]
            cnf.add([-step.passes[p], before.empty[cell], *vacated])


@rule
def it_goes_straight(board: Board, cnf: Formula, step: Step) -> None:
    """heading[d]: the piece goes in direction d.

    It comes to each placement that it passes from the one behind, and there it lands or goes on.
    """
    heading = dict(zip(_OPPOSITE, cnf.block(4), strict=True))
    cnf.exactly_one(list(heading.values()))
    for p, near in enumerate(board.neighbours):
        for direction, chosen in heading.items():
            behind = near.get(_OPPOSITE[direction])
            came = [] if behind is None else [step.leave[behind], step.passes[behind]]
            cnf.add([-step.passes[p], -chosen, *came])
            ahead = near.get(direction)
            goes_on = [] if ahead is None else [step.passes[ahead]]
            cnf.add([-step.passes[p], -chosen, step.enter[p], *goes_on])


@rule
def it_follows_a_path(board: Board, cnf: Formula, step: Step) -> None:
    """within[p], for each distance: p is at most that many steps from the lift.

    Distances rule out a cycle of placements that is not connected to the lift. Each further
    placement covers at least one more empty cell, so no path is longer than there are empty cells.
    For the longest distance, `passes` itself serves as `within`.
    """
    for placements in board.of_kind:
        longest = max(1, min(board.gaps, len(placements) - 1))
        nearer: dict[int, int] = {}  # `within` for the distance before
        for distance in range(1, longest + 1):
            if distance == longest:
                within = {p: step.passes[p] for p in placements}
            else:
                within = {p: cnf.variable() for p in placements}
            for p in placements:
                near = board.neighbours[p].values()
                lifted_beside = [step.leave[q] for q in near]
                if nearer:
                    cnf.add([-within[p], *lifted_beside, *(nearer[q] for q in near)])
                    cnf.add((-nearer[p], within[p]))
                else:
                    cnf.add([-within[p], *lifted_beside])
            nearer = within

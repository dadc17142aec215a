"""The heuristics of the searches for plans that need not be shortest.

A heuristic gives a position a cost and a class. Both are sums over the places that the position
holds, so each is given as an array by place. A kind of piece goes by the name of its first piece.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from csolve.puzzles.grid import Cell, corner
from csolve.puzzles.klotski.plans import distances_to
from csolve.puzzles.klotski.rules import Kind, KlotskiPuzzle
from csolve.solvers.klotski.heuristic.novelty import Heuristic
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space

# With up to this many goal pieces, a class tells where they lie. With more, it tells only their
# total distance from the goal.
_MOST_LABELLED = 2
_MOST_LARGE_LABELLED = 2  # how many other kinds of large piece may also decide a class
_LABEL_OF_A_STEP = 1_000_003
_COST_OF_A_STEP = 3  # The random noise in a cost is at most 1 for each piece.


def goal_kinds(puzzle: KlotskiPuzzle) -> list[str]:
    """The kinds that have a place in the goal, largest first."""
    names = [kind.names[0] for kind in puzzle.kinds]
    return [name for name in names if puzzle.role(name).goal_piece]


def random_labels(space: Space, kinds: Sequence[str], rng: np.random.Generator) -> Array:
    """A random number for each place of these kinds, and 0 for the other places."""
    is_chosen = [kind.names[0] in kinds for kind, _ in space.places]
    return np.where(is_chosen, rng.integers(2**62, size=len(is_chosen)), 0)


def varied_heuristics(space: Space, rng: np.random.Generator) -> Iterator[Heuristic]:
    """A heuristic for each attempt of the novelty search, without end.

    The goal pieces and a few large pieces, chosen anew each time, decide the class of a position.
    Its cost is its distance to the goal, with new noise in each attempt after the first.
    """
    puzzle = space.puzzle
    distances = distances_to_goal(space)
    in_goal = goal_kinds(puzzle)
    large = [name for name in _large_kinds(puzzle) if name not in in_goal]
    has_several_cells = np.array([len(kind.shape) > 1 for kind, _ in space.places])
    for attempt in count():
        if len(puzzle.goal) <= _MOST_LABELLED:
            label = random_labels(space, in_goal, rng)
        else:
            label = _LABEL_OF_A_STEP * distances
        how_many = attempt % (_MOST_LARGE_LABELLED + 1)
        chosen = rng.permutation(large)[:how_many].tolist()
        label += random_labels(space, chosen, rng)

        cost = _COST_OF_A_STEP * distances
        noise = rng.integers(2, size=len(cost))
        if attempt > 0:
            cost += np.where(has_several_cells, noise, 0)
        yield Heuristic(cost, label)


def _large_kinds(puzzle: KlotskiPuzzle) -> list[str]:
    """The kinds that are larger than a domino, and have only one or two pieces."""
    return [kind.names[0] for kind in puzzle.kinds if len(kind.shape) > 2 and len(kind.names) <= 2]


def distances_to_goal(space: Space) -> Array:
    """For each place, the steps from there to the nearest goal of its piece.

    A place gets 1 more if it covers a cell that the goal wants empty.
    """
    puzzle = space.puzzle
    steps = {kind.names: _steps_to_nearest_goal(puzzle, kind) for kind in puzzle.kinds}
    distances = np.array([steps[kind.names].get(at, 0) for kind, at in space.places])
    is_barred = space.rules.score < 0
    return distances + is_barred


def _steps_to_nearest_goal(puzzle: KlotskiPuzzle, kind: Kind) -> dict[Cell, int]:
    """For each corner, the steps that this kind needs to its nearest goal on an empty board.

    Corners from which no goal can be reached are left out.
    """
    nearest: dict[Cell, int] = {}
    for name in puzzle.stand_ins(kind.names[0]) & puzzle.goal.keys():
        for at, steps in distances_to(kind, corner(puzzle.goal[name]), "step").items():
            nearest[at] = min(steps, nearest.get(at, steps))
    return nearest

"""Finds a flip of the board under which a position and its image are equally far from the goal.

A search then keeps one of each pair. The start need not be symmetric: the image of a plan from it
is a plan from its image. The SAT frontier finds its own mirrors, so that each checks the other.
"""

from collections import Counter

import numpy as np

from csolve.puzzles.grid import Cells, shifted
from csolve.puzzles.klotski.rules import PLACEMENT_RULES
from csolve.puzzles.puzzle import uses_only
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space

_FLIPS = ((1, -1), (-1, 1), (-1, -1))  # what each does to the order of the rows and the columns


def with_mirror(space: Space) -> Space:
    """The space with `Rules.mirror` set to its first symmetry, or unchanged if it has none."""
    puzzle = space.puzzle
    if not uses_only(puzzle, *PLACEMENT_RULES):
        return space
    covered = [shifted(kind.shape, *at) for kind, at in space.places]
    roles = [puzzle.role(kind.names[0]) for kind, _ in space.places]
    number = {place: index for index, place in enumerate(zip(roles, covered, strict=True))}
    for signs in _FLIPS:
        images = list(zip(roles, _flipped(covered, *signs), strict=True))
        if all(image in number for image in images):
            mirror = np.array([number[image] for image in images], np.int64)
            if _keeps_pieces_and_goal(space, mirror):
                return space.with_rules(mirror=mirror)
    return space


def _flipped(covered: list[Cells], row_sign: int, column_sign: int) -> list[Cells]:
    """Flip each set of cells within the bounding box of them all."""
    rows, columns = zip(*frozenset().union(*covered), strict=True)
    down = min(rows) + max(rows) if row_sign < 0 else 0
    right = min(columns) + max(columns) if column_sign < 0 else 0
    return [
        frozenset((down + row_sign * row, right + column_sign * column) for row, column in cells)
        for cells in covered
    ]


def _keeps_pieces_and_goal(space: Space, mirror: Array) -> bool:
    """Whether the mirror preserves the pieces and the goal, and is not the identity.

    Walls, gates, locks and shapes need no test here, since they decide which places exist.
    """
    pieces = Counter(frozenset(places) for places in space.piece_places)
    for places, count in pieces.items():
        if pieces[frozenset(mirror[list(places)].tolist())] != count:
            return False
    score = space.rules.score
    moves_something = (mirror != np.arange(len(mirror))).any()
    return bool(moves_something and (score[mirror] == score).all())


def images_of(space: Space, keys: Array) -> Array:
    """The mirror image of each key. With no mirror, each key is its own image."""
    mirror = space.rules.mirror
    return space.pack(mirror[space.unpack(keys)]) if len(mirror) else keys


def as_stored(space: Space, key: Array) -> Array:
    """The smaller of this key and its mirror image, which is the one that a search stores."""
    return min(key, images_of(space, key), key=np.ndarray.tolist)


def unmirrored(space: Space, walk: Array, start: Array) -> Array:
    """Turn a stored walk, in which any key may be mirrored, into a legal walk from `start`."""
    if not len(space.rules.mirror):
        return walk
    real = [start[0]]
    for key, image in zip(walk[1:], images_of(space, walk[1:]), strict=True):
        _, next_keys = space.successors(real[-1][None])
        is_next = (next_keys == key).all(axis=1).any()
        real.append(key if is_next else image)
    return np.array(real)

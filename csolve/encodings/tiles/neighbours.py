"""Tiles by who lies next to whom. It grows with the matching pairs, not with tiles times cells.

    lies[node]              a piece lies one way; a node is a piece in one of its orientations
    inner[piece][side]      the piece has a neighbour on that side
    pair[side][a, b]        node b lies on that side (right or bottom) of node a
    block                   four nodes form a 2x2
    at[piece][axis][n]      the piece is in row or column n

Blocks do the pruning: with many colours, few matching pairs extend to one. Rows and columns make
the pieces one rectangle of the right size, and not a torus or several patches.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise, product
from operator import or_
from typing import NamedTuple

from csolve.encodings.formula import Formula, require_size
from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import (
    BOTTOM,
    FRAME_COLOUR,
    LEFT,
    RIGHT,
    TOP,
    Tile,
    TilePuzzle,
    opposite,
)

_AXIS_OF = {BOTTOM: 0, RIGHT: 1}


class Node(NamedTuple):
    piece: int  # from 0
    orientation: int
    face: Tile
    keys: tuple[int, int, int, int]
    lies: int


class _Pair(NamedTuple):
    variable: int
    blocks: dict[int, list[int]]  # by the side of the pair that they lie on


class NeighbourVariables:
    def __init__(self, domains: Domains, cnf: Formula) -> None:
        self.domains, puzzle = domains, domains.puzzle
        allowed = reduce(or_, set(domains.allowed))
        self.nodes: list[Node] = []
        for piece, tile in enumerate(puzzle.tiles):
            turns_of = {domains.number[tile.turned(turns)]: turns for turns in puzzle.turns[::-1]}
            nodes = [
                Node(
                    piece,
                    orientation,
                    domains.orientations[orientation],
                    domains.keys[orientation],
                    cnf.variable("turns", piece + 1, turns),
                )
                for orientation, turns in turns_of.items()
                if allowed >> orientation & 1
            ]
            cnf.exactly_one([node.lies for node in nodes])
            self.nodes += nodes
        self.inner = [cnf.block(4) for _ in puzzle.tiles]
        self.pairs: dict[tuple[int, Node, Node], _Pair] = {}
        self.at: list[list[list[int]]] = []


def fits(puzzle: TilePuzzle) -> bool:
    plain = puzzle.uses_every_tile and uses_only(puzzle, "rotate", "frame", "pins", "mates")
    return plain and min(puzzle.rows, puzzle.columns) > 1


def estimate(domains: Domains) -> int:
    """The number of clauses, if colours were spread at random."""
    puzzle = domains.puzzle
    shown = [Counter[int]() for _ in range(4)]
    for face, keys, kind in zip(domains.orientations, domains.keys, domains.kind_of, strict=True):
        for colours, colour, key in zip(shown, face, keys, strict=True):
            colours[key] += domains.copies[kind] * (not puzzle.frame or colour != FRAME_COLOUR)
    nodes = sum(domains.copies[kind] for kind in domains.kind_of)
    across, down = (
        sum(n * shown[opposite(s)][c] for c, n in shown[s].items()) for s in (RIGHT, BOTTOM)
    )
    blocks = len(puzzle.tiles) + across**2 * down**2 // nodes**4
    per_pair = 14 + puzzle.rows + puzzle.columns
    return 4 * blocks + per_pair * (min(across + down, 4 * blocks) + 3 * len(puzzle.tiles))


def encode(domains: Domains, cnf: Formula) -> None:
    """The puzzle must be one that it `fits`."""
    require_size(estimate(domains))
    v = NeighbourVariables(domains, cnf)
    blocks_are_made_of_pairs(cnf, v)
    pairs_extend_to_blocks(cnf, v)
    each_inner_side_has_one_neighbour(cnf, v)
    there_is_one_of_each_corner(cnf, v)
    neighbours_count_rows_and_columns(cnf, v)
    twins_lie_in_file_order(cnf, v)
    frame_and_pins_hold(cnf, v)


def _blocks(v: NeighbourVariables) -> Iterator[tuple[Node, Node, Node, Node]]:
    """Top left, top right, bottom left, bottom right."""
    by_left, by_top, by_both = (defaultdict[object, list[Node]](list) for _ in range(3))
    for node in v.nodes:
        by_left[node.keys[LEFT]].append(node)
        by_top[node.keys[TOP]].append(node)
        by_both[node.keys[LEFT], node.keys[TOP]].append(node)
    outer = FRAME_COLOUR if v.domains.puzzle.frame else None
    for a in v.nodes:
        for b, c in product(by_left[a.keys[RIGHT]], by_top[a.keys[BOTTOM]]):
            for d in by_both.get((c.keys[RIGHT], b.keys[BOTTOM]), ()):
                joints = a.face.right, a.face.bottom, d.face.left, d.face.top
                if outer not in joints and len({a.piece, b.piece, c.piece, d.piece}) == 4:
                    yield a, b, c, d


def blocks_are_made_of_pairs(cnf: Formula, v: NeighbourVariables) -> None:
    for a, b, c, d in _blocks(v):
        require_size(cnf.clauses)
        block = cnf.variable()
        parts = (
            (RIGHT, a, b, BOTTOM),
            (RIGHT, c, d, TOP),
            (BOTTOM, a, c, RIGHT),
            (BOTTOM, b, d, LEFT),
        )
        for side, one, other, flank in parts:
            if (side, one, other) not in v.pairs:
                v.pairs[side, one, other] = _Pair(cnf.variable(), {side ^ 1: [], side ^ 3: []})
            pair = v.pairs[side, one, other]
            pair.blocks[flank].append(block)
            cnf.add((-block, pair.variable))


def pairs_extend_to_blocks(cnf: Formula, v: NeighbourVariables) -> None:
    """On each flank, a pair either lies along the rim or is half of a block."""
    for (_, one, other), (pair, flanks) in v.pairs.items():
        for node, mate in ((one, other), (other, one)):
            if v.domains.puzzle.rotate:
                cnf.add((-pair, node.lies))
            for flank, blocks in flanks.items():
                inner = v.inner[node.piece][flank]
                cnf.add([-pair, -inner, *blocks])
                cnf.add((-pair, -inner, v.inner[mate.piece][flank]))


def each_inner_side_has_one_neighbour(cnf: Formula, v: NeighbourVariables) -> None:
    options = [[[-inner] for inner in sides] for sides in v.inner]
    for (side, one, other), pair in v.pairs.items():
        options[one.piece][side].append(pair.variable)
        options[other.piece][opposite(side)].append(pair.variable)
    for sides in options:
        for literals in sides:
            cnf.exactly_one(literals)


def there_is_one_of_each_corner(cnf: Formula, v: NeighbourVariables) -> None:
    """Implied by the rest, but it stops small rectangles early."""
    for side in range(4):
        corners = cnf.block(len(v.inner))
        for corner, inner in zip(corners, v.inner, strict=True):
            cnf.add((-corner, -inner[side]))
            cnf.add((-corner, -inner[side - 1]))
            cnf.add((corner, inner[side], inner[side - 1]))
        cnf.exactly_one(corners)


def neighbours_count_rows_and_columns(cnf: Formula, v: NeighbourVariables) -> None:
    sizes = {"row": v.domains.puzzle.rows, "column": v.domains.puzzle.columns}
    for piece, inner in enumerate(v.inner, 1):
        at = [
            [cnf.variable(axis, piece, n + 1) for n in range(size)] for axis, size in sizes.items()
        ]
        v.at.append(at)
        for side, axis in _AXIS_OF.items():
            cnf.exactly_one(at[axis])
            for end, has_neighbour in (
                (at[axis][0], inner[opposite(side)]),
                (at[axis][-1], inner[side]),
            ):
                cnf.add((end, has_neighbour))
                cnf.add((-end, -has_neighbour))
    for (side, one, other), (pair, _) in v.pairs.items():
        for axis, (here, there) in enumerate(zip(v.at[one.piece], v.at[other.piece], strict=True)):
            for source, target in zip(here, there[axis == _AXIS_OF[side] :], strict=False):
                cnf.add((-pair, -source, target))


def twins_lie_in_file_order(cnf: Formula, v: NeighbourVariables) -> None:
    """So swapping two identical tiles is not a new model."""
    puzzle, twins = v.domains.puzzle, defaultdict(list)
    for tile, at in zip(puzzle.tiles, v.at, strict=True):
        twins[puzzle.kind(tile)].append(at)
    for group in twins.values():
        for (rows, columns), (later_rows, later_columns) in pairwise(group):
            level = cnf.variable()
            for n, row in enumerate(rows):
                cnf.add([-row, *later_rows[n:]])
                cnf.add((-row, -later_rows[n], level))
            for n, column in enumerate(columns):
                cnf.add([-level, -column, *later_columns[n + 1 :]])


def frame_and_pins_hold(cnf: Formula, v: NeighbourVariables) -> None:
    puzzle = v.domains.puzzle
    for node in v.nodes if puzzle.frame else ():
        for colour, inner in zip(node.face, v.inner[node.piece], strict=True):
            cnf.add((-node.lies, -inner if colour == FRAME_COLOUR else inner))
    for cell in sorted(v.domains.held):
        (row, column), domain = puzzle.cells[cell], v.domains.allowed[cell]
        nodes = [node for node in v.nodes if domain >> node.orientation & 1]
        cnf.add(chosen := cnf.block(len(nodes)))
        for this, node in zip(chosen, nodes, strict=True):
            for literal in (node.lies, v.at[node.piece][0][row], v.at[node.piece][1][column]):
                cnf.add((-this, literal))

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

from csolve.encodings.formula import Formula, require_size, rule
from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.board import SIDES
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

_ROW, _COLUMN = range(2)
_AXIS_OF = {BOTTOM: _ROW, RIGHT: _COLUMN}  # which number goes up by one across that side
# The flanks of a pair are its two long sides, where a second pair can make it a block.
_FLANKS_OF = {RIGHT: (TOP, BOTTOM), BOTTOM: (LEFT, RIGHT)}
_CLAUSES_PER_BLOCK = 4
_CLAUSES_PER_PAIR = 14  # and one more for each row and column


class Node(NamedTuple):
    piece: int  # from 0
    turns: int
    orientation: int
    face: Tile
    keys: tuple[int, ...]
    lies: int  # its variable


class _Pair(NamedTuple):
    variable: int
    blocks: dict[int, list[int]]  # by flank


class NeighbourVariables:
    """`pairs` and `at` are filled by the first rules that need them."""

    def __init__(self, domains: Domains, cnf: Formula) -> None:
        self.domains = domains
        self._allowed_somewhere = reduce(or_, set(domains.allowed))
        self.nodes: list[Node] = []
        for piece in range(len(domains.puzzle.tiles)):
            nodes = self._declare_nodes(cnf, piece)
            with cnf.rule("each piece lies one way"):
                cnf.exactly_one([node.lies for node in nodes])
            self.nodes += nodes
        self.inner = [cnf.block(4) for _ in domains.puzzle.tiles]
        cnf.label(
            (inner, ("inner", piece, name))
            for piece, sides in enumerate(self.inner, 1)
            for name, inner in zip(SIDES, sides, strict=True)
        )
        self.pairs: dict[tuple[int, Node, Node], _Pair] = {}
        self.at: list[list[list[int]]] = []

    def _declare_nodes(self, cnf: Formula, piece: int) -> list[Node]:
        domains = self.domains
        tile = domains.puzzle.tiles[piece]
        # Going backwards leaves each orientation of a symmetric tile with its fewest turns.
        turns_of = {
            domains.number[tile.turned(turns)]: turns for turns in reversed(domains.puzzle.turns)
        }
        nodes = []
        for orientation, turns in turns_of.items():
            if (self._allowed_somewhere >> orientation) & 1:
                face = domains.orientations[orientation]
                lies = cnf.variable("turns", piece + 1, turns)
                keys = domains.keys[orientation]
                nodes.append(Node(piece, turns, orientation, face, keys, lies))
        return nodes


def fits(puzzle: TilePuzzle) -> bool:
    """Whether this encoding can state the puzzle."""
    plain = puzzle.uses_every_tile and uses_only(puzzle, "rotate", "frame", "pins", "mates")
    return plain and min(puzzle.rows, puzzle.columns) > 1


def estimate(domains: Domains) -> int:
    """The number of clauses, if colours were spread at random."""
    puzzle = domains.puzzle
    tiles = len(puzzle.tiles)
    nodes = sum(domains.copies[kind] for kind in domains.kind_of)
    across = _matching_pairs(domains, RIGHT)
    down = _matching_pairs(domains, BOTTOM)
    # A solution has about one block for each tile. Chance matches make the others.
    blocks = tiles + across**2 * down**2 // nodes**4
    pairs = min(across + down, 4 * blocks)
    per_pair = _CLAUSES_PER_PAIR + puzzle.rows + puzzle.columns
    per_tile = 3 * per_pair
    return _CLAUSES_PER_BLOCK * blocks + per_pair * pairs + per_tile * tiles


def _matching_pairs(domains: Domains, side: int) -> int:
    """In how many ways one node can lie on this side of another."""
    near = _nodes_by_key(domains, side)
    far = _nodes_by_key(domains, opposite(side))
    return sum(count * far[key] for key, count in near.items())


def _nodes_by_key(domains: Domains, side: int) -> Counter[int]:
    """How many nodes have each key on this side, unless the side belongs on the frame."""
    counts = Counter[int]()
    for face, keys, kind in zip(domains.orientations, domains.keys, domains.kind_of, strict=True):
        if not (domains.puzzle.frame and face[side] == FRAME_COLOUR):
            counts[keys[side]] += domains.copies[kind]
    return counts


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
    zeros_lie_on_the_frame(cnf, v)
    held_cells_have_their_tiles(cnf, v)


def _blocks(v: NeighbourVariables) -> Iterator[tuple[Node, Node, Node, Node]]:
    """Each 2x2 of four different pieces that match, laid out as

    a b
    c d
    """
    by_left = defaultdict(list)
    by_top = defaultdict(list)
    by_both = defaultdict(list)
    for node in v.nodes:
        by_left[node.keys[LEFT]].append(node)
        by_top[node.keys[TOP]].append(node)
        by_both[node.keys[LEFT], node.keys[TOP]].append(node)
    frame_colour = FRAME_COLOUR if v.domains.puzzle.frame else None
    for a in v.nodes:
        for b, c in product(by_left[a.keys[RIGHT]], by_top[a.keys[BOTTOM]]):
            for d in by_both.get((c.keys[RIGHT], b.keys[BOTTOM]), ()):
                inside = a.face.right, a.face.bottom, d.face.left, d.face.top
                if frame_colour not in inside and len({a.piece, b.piece, c.piece, d.piece}) == 4:
                    yield a, b, c, d


@rule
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
                first, second = _FLANKS_OF[side]
                v.pairs[side, one, other] = _Pair(cnf.variable(), {first: [], second: []})
            pair = v.pairs[side, one, other]
            pair.blocks[flank].append(block)
            cnf.add((-block, pair.variable))
    cnf.label(
        (
            pair.variable,
            ("pair", one.piece + 1, one.turns, SIDES[side], other.piece + 1, other.turns),
        )
        for (side, one, other), pair in v.pairs.items()
    )


@rule
def pairs_extend_to_blocks(cnf: Formula, v: NeighbourVariables) -> None:
    """On each flank, a pair either lies along the rim or is half of a block."""
    for (_, one, other), (pair, flanks) in v.pairs.items():
        for node, partner in ((one, other), (other, one)):
            if v.domains.puzzle.rotate:
                cnf.add((-pair, node.lies))
            for flank, blocks in flanks.items():
                inner = v.inner[node.piece][flank]
                cnf.add([-pair, -inner, *blocks])
                cnf.add((-pair, -inner, v.inner[partner.piece][flank]))


@rule
def each_inner_side_has_one_neighbour(cnf: Formula, v: NeighbourVariables) -> None:
    # By piece and side: it has no neighbour there, or else one of these pairs gives it one.
    options = [[[-inner] for inner in sides] for sides in v.inner]
    for (side, one, other), pair in v.pairs.items():
        options[one.piece][side].append(pair.variable)
        options[other.piece][opposite(side)].append(pair.variable)
    for sides in options:
        for literals in sides:
            cnf.exactly_one(literals)


@rule
def there_is_one_of_each_corner(cnf: Formula, v: NeighbourVariables) -> None:
    """Implied by the rest, but it stops small rectangles early.

    A corner piece has no neighbour on `side`, nor on the side before it.
    """
    for side in range(4):
        corners = cnf.block(len(v.inner))
        for corner, inner in zip(corners, v.inner, strict=True):
            cnf.add((-corner, -inner[side]))
            cnf.add((-corner, -inner[side - 1]))
            cnf.add((corner, inner[side], inner[side - 1]))
        cnf.exactly_one(corners)


@rule
def neighbours_count_rows_and_columns(cnf: Formula, v: NeighbourVariables) -> None:
    """Neighbours are one apart along the axis that joins them, and level along the other."""
    for piece in range(len(v.inner)):
        v.at.append(_declare_position(cnf, v, piece))
    for (side, one, other), (pair, _) in v.pairs.items():
        for axis in (_ROW, _COLUMN):
            step = 1 if axis == _AXIS_OF[side] else 0
            sources = v.at[one.piece][axis]
            targets = v.at[other.piece][axis][step:]
            for source, target in zip(sources, targets, strict=False):
                cnf.add((-pair, -source, target))


def _declare_position(cnf: Formula, v: NeighbourVariables, piece: int) -> list[list[int]]:
    """A piece has one row and one column. It lacks a neighbour exactly where the board ends."""
    puzzle = v.domains.puzzle
    rows = [cnf.variable("row", piece + 1, n + 1) for n in range(puzzle.rows)]
    columns = [cnf.variable("column", piece + 1, n + 1) for n in range(puzzle.columns)]
    for side, places in ((BOTTOM, rows), (RIGHT, columns)):
        cnf.exactly_one(places)
        for at_end, outward in ((places[0], opposite(side)), (places[-1], side)):
            has_neighbour = v.inner[piece][outward]
            cnf.add((at_end, has_neighbour))
            cnf.add((-at_end, -has_neighbour))
    return [rows, columns]


@rule
def twins_lie_in_file_order(cnf: Formula, v: NeighbourVariables) -> None:
    """Swapping two identical tiles must not give a new model."""
    puzzle = v.domains.puzzle
    twins = defaultdict(list)
    for tile, at in zip(puzzle.tiles, v.at, strict=True):
        twins[puzzle.kind(tile)].append(at)
    for group in twins.values():
        for (rows, columns), (later_rows, later_columns) in pairwise(group):
            same_row = cnf.variable()
            for n, row in enumerate(rows):
                cnf.add([-row, *later_rows[n:]])
                cnf.add((-row, -later_rows[n], same_row))
            for n, column in enumerate(columns):
                cnf.add([-same_row, -column, *later_columns[n + 1 :]])


@rule
def zeros_lie_on_the_frame(cnf: Formula, v: NeighbourVariables) -> None:
    if not v.domains.puzzle.frame:
        return
    for node in v.nodes:
        for colour, inner in zip(node.face, v.inner[node.piece], strict=True):
            cnf.add((-node.lies, -inner if colour == FRAME_COLOUR else inner))


@rule
def held_cells_have_their_tiles(cnf: Formula, v: NeighbourVariables) -> None:
    """One of the nodes that a held cell allows is chosen, and lies in its row and column."""
    for cell in sorted(v.domains.held):
        row, column = v.domains.puzzle.cells[cell]
        domain = v.domains.allowed[cell]
        nodes = [node for node in v.nodes if (domain >> node.orientation) & 1]
        choices = cnf.block(len(nodes))
        cnf.add(choices)
        for chosen, node in zip(choices, nodes, strict=True):
            rows, columns = v.at[node.piece]
            cnf.add((-chosen, node.lies))
            cnf.add((-chosen, rows[row]))
            cnf.add((-chosen, columns[column]))

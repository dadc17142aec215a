"""Tiles by position: the strongest formula for a hard board, of size cells times orientations.

lies[cell][orientation]   the cell shows that orientation
shows[edge][colour]       the inner edge has that colour, or that pair of mates one way round
rim[colour]               the whole rim has that colour, where the puzzle leaves it open
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from csolve.encodings.formula import Fact, Formula, require_size, rule
from csolve.puzzles.tiles.board import Edge
from csolve.puzzles.tiles.domains import Domains, members
from csolve.puzzles.tiles.mates import UNKNOWN
from csolve.puzzles.tiles.rules import TilePuzzle

_CLAUSES_PER_PLACEMENT = 5  # and one more for each side
_NO_KEY = -1


class Showing(NamedTuple):
    """A cell's variables that put one colour on a side, and those that put a `?` there."""

    known: list[int]
    unknown: list[int]


class CellVariables:
    def __init__(self, domains: Domains, cnf: Formula) -> None:
        require_size(estimate(domains))
        self.domains = domains
        puzzle = domains.puzzle
        self._keys_with_mates = {puzzle.codes[colour] for colour in puzzle.meet_unknown}
        self.lies: list[dict[int, int]] = []
        names = domains.names
        for (row, column), domain in zip(puzzle.cells, domains.allowed, strict=True):
            lies = {
                orientation: cnf.variable("tile", row + 1, column + 1, *names[orientation])
                for orientation in members(domain)
            }
            self.lies.append(lies)

    def across(self, edge: Edge) -> Iterator[tuple[int, Showing, Showing]]:
        """For each code that the far side could have, each cell's variables that go with it."""
        near = self._by_key(edge.one, edge.side, self.domains.wants)
        far = self._by_key(edge.other, edge.facing, self.domains.codes)
        keys = sorted(near.keys() | far.keys())
        unknown_key = self.domains.puzzle.codes.get(UNKNOWN, _NO_KEY)
        near_unknown = near.pop(unknown_key, [])
        far_unknown = far.pop(unknown_key, [])
        for key in keys:
            has_mate = key in self._keys_with_mates
            yield (
                key,
                Showing(near.get(key, []), near_unknown if has_mate else []),
                Showing(far.get(key, []), far_unknown if has_mate else []),
            )

    def _by_key(self, cell: int, side: int, keys: list[tuple[int, ...]]) -> dict[int, list[int]]:
        """The cell's variables, by the key that their orientation has on this side."""
        found: dict[int, list[int]] = {}
        for orientation, variable in self.lies[cell].items():
            found.setdefault(keys[orientation][side], []).append(variable)
        return found


def estimate(domains: Domains) -> int:
    """About how many clauses the formula has."""
    per_placement = _CLAUSES_PER_PLACEMENT + domains.puzzle.sides_of_tile
    return per_placement * sum(domain.bit_count() for domain in domains.allowed)


def encode(domains: Domains, cnf: Formula) -> None:
    v = lay_tiles(domains, cnf)
    both_cells_colour_their_edge(cnf, v)


def encode_best(domains: Domains, cnf: Formula, edges: Iterable[Edge] | None = None) -> None:
    """Edges may clash. The formula prefers that each of these, or of all, does not."""
    v = lay_tiles(domains, cnf)
    edges_should_match(cnf, v, domains.puzzle.edges if edges is None else edges)


def lay_tiles(domains: Domains, cnf: Formula) -> CellVariables:
    """Every rule but that touching sides match, which each formula states in its own way."""
    v = CellVariables(domains, cnf)
    each_cell_holds_one_tile(cnf, v)
    each_tile_is_used_once(cnf, v)
    the_rim_has_one_colour(cnf, v)
    return v


@rule
def each_cell_holds_one_tile(cnf: Formula, v: CellVariables) -> None:
    for lies in v.lies:
        cnf.exactly_one(list(lies.values()))


@rule
def each_tile_is_used_once(cnf: Formula, v: CellVariables) -> None:
    """Identical tiles share their variables, so their kind is used once for each copy.

    With spare tiles that is only the most, and tiles that may be reused have no limit.
    """
    uses: list[list[int]] = [[] for _ in v.domains.copies]
    for lies in v.lies:
        for orientation, variable in lies.items():
            uses[v.domains.kind_of[orientation]].append(variable)
    for copies, variables in zip(v.domains.copies, uses, strict=True):
        if v.domains.puzzle.uses_every_tile:
            cnf.exactly(copies, variables)
        elif copies == 1:
            cnf.at_most_one(variables)
        elif copies < len(v.lies):
            cnf.between(0, copies, variables)


@rule
def the_rim_has_one_colour(cnf: Formula, v: CellVariables) -> None:
    colours = v.domains.rims
    if len(colours) < 2:
        return
    rim = cnf.block(len(colours))
    cnf.exactly_one(rim)
    cnf.label((chosen, ("rim", colour)) for chosen, colour in zip(rim, colours, strict=True))
    for cell, lies in enumerate(v.lies):
        if not any(v.domains.puzzle.outer(cell)):
            continue
        for colour, chosen in zip(colours, rim, strict=True):
            fits = v.domains.with_rim(cell, colour)
            fitting = [lies[orientation] for orientation in lies if (fits >> orientation) & 1]
            cnf.add([-chosen, *fitting])


@rule
def both_cells_colour_their_edge(cnf: Formula, v: CellVariables) -> None:
    for edge in v.domains.puzzle.edges:
        shows = {key: _shown_by(cnf, near, far) for key, near, far in v.across(edge)}
        cnf.exactly_one(list(shows.values()))
        cnf.label(_colours_shown(v.domains.puzzle, edge, shows))


def _colours_shown(
    puzzle: TilePuzzle, edge: Edge, shows: dict[int, int]
) -> Iterator[tuple[int, Fact]]:
    """The label of each key's variable, as the edge's first cell sees it."""
    for key, shown in shows.items():
        if (colour := puzzle.mates_by_code.get(key)) is not None:
            yield shown, ("shows", *_side_of(puzzle, edge.one, edge.side), colour)


def _side_of(puzzle: TilePuzzle, cell: int, side: int) -> Fact:
    row, column = puzzle.cells[cell]
    return row + 1, column + 1, puzzle.graph.side_name(cell, side)


@rule
def edges_should_match(cnf: Formula, v: CellVariables, edges: Iterable[Edge]) -> None:
    """Each edge gets a preferred variable, which holds exactly if both cells show one colour."""
    for edge in edges:
        matched = cnf.variable()
        cnf.prefer(matched)
        cnf.label([(matched, ("matched", *_side_of(v.domains.puzzle, edge.one, edge.side)))])
        for _, near, far in v.across(edge):
            near_shows = _shown_by(cnf, Showing(near.known, []))
            far_shows = _shown_by(cnf, Showing(far.known, []))
            cnf.add((-matched, -near_shows, far_shows, *far.unknown))
            cnf.add((-matched, near_shows, -far_shows, *near.unknown))
            for one, other in product([near_shows, *near.unknown], [far_shows, *far.unknown]):
                cnf.add((matched, -one, -other))


def _shown_by(cnf: Formula, *sides: Showing) -> int:
    """A new variable for a colour that each of these sides must show. A `?` may show it or not."""
    shown = cnf.variable()
    for known, unknown in sides:
        cnf.add([-shown, *known, *unknown])
        for variable in known:
            cnf.add((-variable, shown))
    return shown


def stated_as(domains: Domains, fact: Fact) -> Fact | None:
    """The fact under the name that a formula would give it, or None if it means nothing.

    A twin goes by the first such piece, and an edge by the cell before it.
    """
    puzzle = domains.puzzle
    match fact:
        case ("rim", colour) if colour in puzzle.mate_of and len(domains.rims) > 1:
            return fact
        case ("tile", int(row), int(column), int(piece), int(turns)):
            is_laid = (row - 1, column - 1) in puzzle.graph.number and turns in puzzle.turns
            if is_laid and 1 <= piece <= len(puzzle.tiles):
                orientation = domains.number[puzzle.tiles[piece - 1].turned(turns)]
                return "tile", row, column, *domains.names[orientation]
        case ("shows", row, column, side, colour) if colour in puzzle.mate_of:
            mate = puzzle.mate_of[colour]
            for edge in puzzle.edges:
                first = _side_of(puzzle, edge.one, edge.side)
                if (row, column, side) == first:
                    return fact
                if (row, column, side) == _side_of(puzzle, edge.other, edge.facing):
                    return "shows", *first, colour if mate is None else mate
    return None

"""Tiles by position: the strongest formula for a hard board, of size cells times orientations.

lies[cell][orientation]   the cell shows that orientation
shows[edge][colour]       the inner edge has that colour, or that pair of mates one way round
rim[colour]               the whole rim has that colour, where the puzzle leaves it open
"""

from collections.abc import Iterable, Sequence

from csolve.encodings.formula import Formula, require_size
from csolve.puzzles.tiles.domains import Domains, members
from csolve.puzzles.tiles.rules import Edge, opposite

_CLAUSES_PER_PLACEMENT = 9


class CellVariables:
    def __init__(self, domains: Domains, cnf: Formula) -> None:
        require_size(estimate(domains))
        self.domains = domains
        puzzle, names = domains.puzzle, domains.names
        self.lies = [
            {n: cnf.variable("tile", row + 1, column + 1, *names[n]) for n in members(domain)}
            for (row, column), domain in zip(puzzle.cells, domains.allowed, strict=True)
        ]

    def by_colour(self, cell: int, side: int) -> dict[int, list[int]]:
        """The cell's variables, by the key of the colour that they put on this side."""
        found: dict[int, list[int]] = {}
        for orientation, variable in self.lies[cell].items():
            found.setdefault(self.domains.keys[orientation][side], []).append(variable)
        return found


def estimate(domains: Domains) -> int:
    return _CLAUSES_PER_PLACEMENT * sum(domain.bit_count() for domain in domains.allowed)


def encode(domains: Domains, cnf: Formula) -> None:
    v = CellVariables(domains, cnf)
    each_cell_holds_one_tile(cnf, v)
    each_tile_is_used_once(cnf, v)
    the_rim_has_one_colour(cnf, v)
    both_cells_colour_their_edge(cnf, v)


def encode_best(domains: Domains, cnf: Formula, edges: Iterable[Edge] | None = None) -> None:
    """Edges may clash. The formula prefers that each of these, or of all, does not."""
    v = CellVariables(domains, cnf)
    each_cell_holds_one_tile(cnf, v)
    each_tile_is_used_once(cnf, v)
    the_rim_has_one_colour(cnf, v)
    for one, other, side in domains.puzzle.edges if edges is None else edges:
        cnf.prefer(matched := cnf.variable())
        near, far = v.by_colour(one, side), v.by_colour(other, opposite(side))
        for colour in sorted(near.keys() | far.keys()):
            shown = [_any_of(cnf, cell.get(colour, [])) for cell in (near, far)]
            cnf.add((-matched, -shown[0], shown[1]))
            cnf.add((-matched, shown[0], -shown[1]))
            cnf.add((matched, -shown[0], -shown[1]))


def each_cell_holds_one_tile(cnf: Formula, v: CellVariables) -> None:
    for lies in v.lies:
        cnf.exactly_one(list(lies.values()))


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


def the_rim_has_one_colour(cnf: Formula, v: CellVariables) -> None:
    if len(v.domains.rims) > 1:
        cnf.exactly_one(rim := cnf.block(len(v.domains.rims)))
        for cell, lies in enumerate(v.lies):
            for colour, chosen in zip(v.domains.rims, rim, strict=True):
                if any(v.domains.puzzle.outer(cell)):
                    fits = v.domains.with_rim(cell, colour)
                    cnf.add([-chosen, *(lies[n] for n in lies if fits >> n & 1)])


def both_cells_colour_their_edge(cnf: Formula, v: CellVariables) -> None:
    for one, other, side in v.domains.puzzle.edges:
        near, far = v.by_colour(one, side), v.by_colour(other, opposite(side))
        shows = [_any_of(cnf, near.get(c, []), far.get(c, [])) for c in sorted({*near, *far})]
        cnf.exactly_one(shows)


def _any_of(cnf: Formula, *groups: Sequence[int]) -> int:
    """A variable that holds exactly when one of a group does, and that for each group."""
    some = cnf.variable()
    for group in groups:
        cnf.add([-some, *group])
        for variable in group:
            cnf.add((-variable, some))
    return some

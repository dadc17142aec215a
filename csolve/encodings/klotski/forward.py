"""The formula for a long plan on a crowded board, made for a solver that goes depth-first.

    chosen[t][r]   move t takes route r
    idle[t]        move t does nothing, since the goal has been reached
    lift[t]        a row and a column that name the placement which move t leaves
    landing[t]     the same for the placement on which it ends
    late[t][c]     every cell that move t changes comes after cell c

With its usual settings, a solver forgets what it has learned and stalls near 75 steps. Here it
decides the moves in time order and keeps every clause. Only true literals pass from a state to the
next, and only once a move is chosen: the false ones follow from overlaps. So each learned clause
says that one move from one position at one time is in vain, and no such move is tried twice.

Other solvers need implied clauses that also reason backwards in time. Those would lengthen the
learned clauses of the depth-first search, so they depend on a literal that it decides last. A
solver that is known to have taken the options does not get them.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from math import ceil, isqrt
from typing import NamedTuple

from csolve.encodings.formula import Conditional, Formula, rule
from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.routes import Route
from csolve.encodings.klotski.step import State, gaps_and_lone_pieces_keep_their_number
from csolve.encodings.klotski.timeline import Timeline


class _Pointer(NamedTuple):
    """Names one placement by its row and column in a square table, or none if the move is idle.

    Its literals get their values only once the move is chosen, so nothing is carried on too early.
    """

    rows: range
    columns: range

    def to(self, placement: int) -> tuple[int, int]:
        row, column = divmod(placement, len(self.columns))
        return self.rows[row], self.columns[column]


class _Move(NamedTuple):
    idle: int
    chosen: Sequence[int]
    lift: _Pointer
    landing: _Pointer
    before: State
    after: State


class Forward(Timeline):
    """It must know its number of moves, since their variables come before all others."""

    def __init__(
        self,
        board: Board,
        metric: str,
        routes: Sequence[Route],
        moves: int,
        cnf: Formula,
        *,
        prune: bool = True,
    ) -> None:
        cnf.decide_in_order()
        self._decisions = [cnf.block(1 + len(routes)) for _ in range(moves)]
        super().__init__(board, cnf)
        self._routes = routes
        self._implied = Conditional(cnf, _true_only_after_search(cnf))
        self._prunes = prune
        self._needless_pairs = list(_needless_pairs(board, metric, routes))
        self._distances = _distances_of_lone_goal_pieces(board, routes)
        self._first_cells = _first_cells(board, routes)
        self._last_move: _Move | None = None

    def add_move(self) -> None:
        idle, *chosen = self._decisions[len(self.idles)]
        before = self.states[-1]
        self._goal_pieces_are_near_enough(before)
        move = _Move(
            idle, chosen, self._pointer(idle), self._pointer(idle), before, self.add_state()
        )
        self._each_move_takes_a_route_or_idles(move)
        self.is_goal_if(idle, before)
        self.idle_only_at_the_end(idle)
        self._a_route_needs_its_piece_and_a_clear_way(move)
        self._a_route_moves_its_piece(move)
        self._other_pieces_stay(move)
        self._other_gaps_stay(move)
        if not self.cnf.is_tuned:
            self._only_a_route_changes_a_placement(move)
            gaps_and_lone_pieces_keep_their_number(self.board, self._implied, move.after)
        if self._prunes and self._last_move is not None:
            self._no_two_moves_where_fewer_would_do(self._last_move, move)
            self._independent_moves_in_order(self._last_move, move)
        self._last_move = move

    @rule
    def _each_move_takes_a_route_or_idles(self, move: _Move) -> None:
        self.cnf.add([move.idle, *move.chosen])
        time = len(self.idles) + 1
        self.cnf.label(
            (chosen, ("route", time, *self.names[lift], *self.names[landing][1:]))
            for chosen, (lift, landing, _) in zip(move.chosen, self._routes, strict=True)
        )

    def _pointer(self, idle: int) -> _Pointer:
        count = len(self.board.placements)
        width = isqrt(count) + 1
        pointer = _Pointer(self.cnf.block(ceil(count / width)), self.cnf.block(width))
        with self.cnf.rule("one move at a time"):
            for literals in pointer:
                for one, other in combinations([*literals, idle], 2):
                    self.cnf.add((-one, -other))
        return pointer

    @rule
    def _a_route_needs_its_piece_and_a_clear_way(self, move: _Move) -> None:
        for chosen, route in zip(move.chosen, self._routes, strict=True):
            self.cnf.add((-chosen, move.before.at[route.lift]))
            for cell in sorted(route.needs):
                self.cnf.add((-chosen, move.before.empty[cell]))

    @rule
    def _a_route_moves_its_piece(self, move: _Move) -> None:
        """It also sets both pointers, which rules out any second move at the same time."""
        placements = self.board.placements
        for chosen, (lift, landing, _) in zip(move.chosen, self._routes, strict=True):
            self.cnf.add((-chosen, move.after.at[landing]))
            for cell in sorted(placements[lift].cells - placements[landing].cells):
                self.cnf.add((-chosen, move.after.empty[cell]))
            for literal in (*move.lift.to(lift), *move.landing.to(landing)):
                self.cnf.add((-chosen, literal))

    @rule
    def _other_pieces_stay(self, move: _Move) -> None:
        for p, (was, now) in enumerate(zip(move.before.at, move.after.at, strict=True)):
            for row_or_column in move.lift.to(p):
                self.cnf.add((-was, row_or_column, now))

    @rule
    def _other_gaps_stay(self, move: _Move) -> None:
        """In each row of the landing's table, only some columns fill a given cell."""
        for cell, covering in self.board.covering.items():
            filling: dict[int, list[int]] = {row: [] for row in (*move.landing.rows, move.idle)}
            for row, column in map(move.landing.to, covering):
                filling[row].append(column)
            for row, columns in filling.items():
                self.cnf.add([-move.before.empty[cell], -row, *columns, move.after.empty[cell]])

    @rule
    def _only_a_route_changes_a_placement(self, move: _Move) -> None:
        emptied = [[-was, now] for was, now in zip(move.before.at, move.after.at, strict=True)]
        filled = [[was, -now] for was, now in zip(move.before.at, move.after.at, strict=True)]
        for chosen, (lift, landing, _) in zip(move.chosen, self._routes, strict=True):
            emptied[lift].append(chosen)
            filled[landing].append(chosen)
        for clause in emptied + filled:
            self._implied.add(clause)

    @rule
    def _goal_pieces_are_near_enough(self, state: State) -> None:
        """The plan does not end before such a piece could reach its goal on an empty board."""
        time = len(self.idles)
        for p, distance in self._distances:
            too_early = time + distance - 1
            if too_early < len(self._decisions):
                self.cnf.add((-state.at[p], -self._decisions[too_early][0]))
            else:
                self.cnf.add((-state.at[p],))

    @rule
    def _no_two_moves_where_fewer_would_do(self, first: _Move, second: _Move) -> None:
        for one, other in self._needless_pairs:
            self.cnf.add((-first.chosen[one], -second.chosen[other]))

    @rule
    def _independent_moves_in_order(self, first: _Move, second: _Move) -> None:
        """If the second was legal before the first, they can swap, and the earlier cell goes first.

        That fails if the first passes over other cells than those it lands on, so it is exempt.
        """
        cnf = self.cnf
        late = cnf.block(len(self.board.covering))
        for earlier, later in pairwise(late):
            cnf.add((-later, earlier))
        for index, (route, cell) in enumerate(zip(self._routes, self._first_cells, strict=True)):
            if cell and route.needs <= self.board.placements[route.landing].cells:
                cnf.add((-first.chosen[index], late[cell - 1]))
            was_blocked = [-first.before.empty[needed] for needed in sorted(route.needs)]
            was_absent = -first.before.at[route.lift]
            cnf.add([-second.chosen[index], -late[cell], was_absent, *was_blocked])


def _true_only_after_search(cnf: Formula) -> int:
    """A literal that every model makes true. Preprocessing sees that, but propagation does not."""
    literal, one, other = cnf.block(3)
    with cnf.rule("the implied clauses hold"):
        for signs in product((one, -one), (other, -other)):
            cnf.add((literal, *signs))
    return literal


def _needless_pairs(
    board: Board, metric: str, routes: Sequence[Route]
) -> Iterator[tuple[int, int]]:
    """The numbers of two routes of one piece that together are no move, or a single move."""
    starting_at: dict[int, list[int]] = {}
    for index, route in enumerate(routes):
        starting_at.setdefault(route.lift, []).append(index)
    for one, (lift, stop, _) in enumerate(routes):
        for other in starting_at.get(stop, ()):
            end = routes[other].landing
            rows, columns = zip(
                *(board.placements[p].corner for p in (lift, stop, end)), strict=True
            )
            is_straight = len(set(rows)) == 1 or len(set(columns)) == 1
            if end == lift or metric == "move" or (metric == "slide" and is_straight):
                yield one, other


def _first_cells(board: Board, routes: Sequence[Route]) -> list[int]:
    """For each route, the lowest number of a cell under its lift or its landing."""
    number = {cell: index for index, cell in enumerate(sorted(board.covering))}
    lowest = [number[min(placement.cells)] for placement in board.placements]
    return [min(lowest[lift], lowest[landing]) for lift, landing, _ in routes]


def _distances_of_lone_goal_pieces(board: Board, routes: Sequence[Route]) -> list[tuple[int, int]]:
    """Placements of pieces that alone can fill a target, each with its moves to that target."""
    landings: dict[int, list[int]] = {}
    for lift, landing, _ in routes:
        landings.setdefault(lift, []).append(landing)
    distances = []
    for target in sorted(map(sorted, board.targets)):
        if len(target) != 1 or len(board.puzzle.kinds[board.placements[target[0]].kind].names) > 1:
            continue
        distance = {target[0]: 0}
        queue = list(target)
        for here in queue:  # Moves are reversible, so it may go out from the target.
            for there in landings.get(here, ()):
                if there not in distance:
                    distance[there] = distance[here] + 1
                    queue.append(there)
        distances += [(p, moves) for p, moves in distance.items() if moves]
    return distances

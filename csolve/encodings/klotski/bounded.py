"""The formula for "a plan of at most k moves exists", in the encoding that suits the board."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

from csolve.encodings.formula import KEEP_EVERY_SOLUTION, Formula, require_size
from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.forward import Forward
from csolve.encodings.klotski.routes import Route, routes_of, search_size
from csolve.encodings.klotski.timeline import GOAL, Timeline
from csolve.encodings.klotski.unrolled import Unrolling

SHALLOW = 32  # Up to this bound, any solver does well with its usual settings.
# These are pairs of a position and a time. The classic board has about a million.
_LARGEST_SEARCH = 30_000_000
_SLOW_SEARCH = 10_000_000

_LEGEND = (
    "'at T PIECE ROW COLUMN': after T moves, a piece like PIECE has its top left there (from 1).",
    "Pieces of one shape are alike unless a goal, gate or lock parts them. Late moves may idle.",
    "'empty T ROW COLUMN': no piece is on that cell. 'idle T': move T, from 1, does nothing.",
    "'leave' and 'enter' are as 'at', for where move T starts and ends. A 'route' gives both.",
)
_LEFT_OUT = (
    "Left out: plans that undo a move, that move a piece twice running where one move would do, "
    "or that have two independent moves in the other order.",
    KEEP_EVERY_SOLUTION,
)
MADE_FOR_CADICAL = (
    "The file sets CaDiCaL's options, so that it decides the moves in order and forgets nothing. "
    "Other solvers ignore them, and are far slower on a deep bound."
)
_TOO_DEEP = (
    "Unless it has a much shorter plan or few pieces matter, this bound is too deep for a solver "
    "to finish: the board has too many positions within it. 'csolve klotski' may still solve it."
)


@dataclass(frozen=True)
class BoundedPlan:
    """Without `may_tune`, it is never the formula that sets CaDiCaL's options."""

    board: Board
    metric: str
    max_moves: int
    prune: bool = True
    may_tune: bool = True

    @cached_property
    def _routes(self) -> list[Route] | None:
        return routes_of(self.board, self.metric)

    @cached_property
    def _search_size(self) -> float:
        if self._routes is None:
            return inf
        return search_size(self.board, self._routes, self.max_moves)

    @property
    def is_depth_first(self) -> bool:
        return self.may_tune and self.max_moves > SHALLOW and self._search_size <= _LARGEST_SEARCH

    @property
    def legend(self) -> tuple[str, ...]:
        return (*_LEGEND, *_LEFT_OUT) if self.prune else _LEGEND

    @property
    def notes(self) -> list[str]:
        """What whoever runs a solver on it should know."""
        notes = [MADE_FOR_CADICAL] if self.is_depth_first else []
        if self.max_moves > SHALLOW and self._search_size > _SLOW_SEARCH:
            notes.append(_TOO_DEEP)
        return notes

    def encode(self, cnf: Formula) -> Timeline:
        require_size(len(self.board.placements) * self.max_moves)
        plan: Timeline
        if self.is_depth_first:
            routes = self._routes or ()
            plan = Forward(self.board, self.metric, routes, self.max_moves, cnf, prune=self.prune)
        else:
            plan = Unrolling(self.board, self.metric, cnf, idle=True, prune=self.prune)
        plan.extend_to(self.max_moves)
        with cnf.rule(GOAL):
            cnf.add((plan.goal(),))
        return plan

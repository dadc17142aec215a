"""The successors of a state by SAT. One solver holds a window, and the state is assumed in it."""

from dataclasses import replace
from functools import partial
from typing import Any

from csolve.base.errors import GaveUp
from csolve.encodings.life.strip import encode_window
from csolve.puzzles.grid import Cell, shifted
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.life.ships.question import FindShips, Request
from csolve.solvers.life.ships.searching import search_graph
from csolve.solvers.reporter import Kind, Reporter
from csolve.solvers.settings import Settings

_LEAST_LOOKAHEAD = 3  # slabs
_LEAST_LINES_AHEAD = 14
# Each state leaves a variable and some clauses behind. After so many, a new solver takes over.
_STATES_A_SOLVER = 1_000


class _Window:
    def __init__(self, question: FindShips, settings: Settings, stair: int) -> None:
        lookahead = max(_LEAST_LOOKAHEAD, _LEAST_LINES_AHEAD // question.strip.period)
        slabs = range(stair, stair + question.memory + 1 + lookahead)
        self._solver = open_solver(settings, default="minisat22")
        literals = encode_window(question.puzzle, question.strip, slabs, self._solver)
        self._known = literals[: question.memory]
        self._next = literals[question.memory]
        self._first_line = list(dict.fromkeys(self._next[: question.strip.width]))
        self.states = 0

    def successors(self, request: Request) -> list[int]:
        solver = self._solver
        self.states += 1
        is_this_state = solver.variable()
        assumed = {is_this_state}
        for literals, slab in zip(self._known, request.state.slabs, strict=True):
            assumed.update(_literals_of(slab, literals))
        assumptions = sorted(assumed, key=abs)

        def forbid(slab: int) -> None:
            solver.add([-is_this_state, *{-one for one in _literals_of(slab, self._next)}])

        for slab in request.known:
            forbid(slab)
        if not any(request.state.slabs):  # A ship's front must start in the first line of a slab.
            for one in set(self._next) - set(self._first_line):
                solver.add([-is_this_state, -one, *self._first_line])
        found: list[int] = []
        while len(found) < request.quota and solver.solve(assumptions):
            model = solver.model
            found.append(sum(1 << bit for bit, one in enumerate(self._next) if model[one - 1] > 0))
            forbid(found[-1])
        solver.add([-is_this_state])
        return found


def _literals_of(slab: int, spots: list[int]) -> list[int]:
    return [spot if slab >> bit & 1 else -spot for bit, spot in enumerate(spots)]


class BySat:
    """Each stair of a slanting strip has a window of its own."""

    def __init__(self, question: FindShips, settings: Settings) -> None:
        self._question = question
        self._settings = settings
        self._windows: dict[int, _Window] = {}

    def __call__(self, request: Request) -> list[int]:
        state = request.state
        window = self._windows.get(state.stair)
        if window is None or window.states == _STATES_A_SOLVER:
            window = _Window(self._question, self._settings, state.stair)
            self._windows[state.stair] = window
        return window.successors(request)


def find_ships(question: FindShips, settings: Settings, report: Reporter) -> None:
    search_graph(question, BySat, settings, report)


def find_narrower_ships(question: FindShips, settings: Settings, report: Reporter) -> None:
    """Beside a wide strip, search ever wider ones within it. A narrow ship turns up far sooner."""
    step = 2 if question.is_mirrored else 1
    whole = question.strip
    for width in reversed(range(whole.width - step, 0, -step)):
        search = replace(question.puzzle, size=(width, 0) if whole.lies else (0, width))
        margin = (whole.width - width) // 2
        centring = (margin, 0) if whole.lies else (0, margin)
        narrower = FindShips(search, whole._replace(width=width), question.solutions)
        find_ships(narrower, settings, Reporter(partial(_pass_on_finds, report, centring)))
    raise GaveUp("no narrower strip has a ship")


def _pass_on_finds(report: Reporter, shift: Cell, kind: Kind, content: Any) -> None:
    if kind == "solution":
        report.solution(tuple(shifted(cells, *shift) for cells in content))

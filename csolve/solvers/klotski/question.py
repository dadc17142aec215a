"""What a sliding-block engine is asked, and what it hands back. A plan costs its length."""

from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from csolve.puzzles.klotski.options import Metric
from csolve.puzzles.klotski.plans import Plan, plan_through
from csolve.puzzles.klotski.repairs import KlotskiRepair
from csolve.puzzles.klotski.rules import KlotskiPuzzle, Position
from csolve.solvers.reporter import Reporter

Walk = Sequence[Position]  # the start, and the position after each move
Rated = tuple[int, KlotskiPuzzle]  # the length of a shortest plan, and its board
S = TypeVar("S", bound=Hashable)


@dataclass(frozen=True)
class ShortestPlan:
    """Asks for a shortest plan.

    `count` also asks for the number of shortest plans, `solutions` for a list of some, and
    `certify` for the layers of a certificate. With `any_plan`, a longer plan will do.
    """

    puzzle: KlotskiPuzzle
    metric: str
    max_moves: int | None = None
    count: bool = False
    solutions: int | None = None
    certify: bool = False
    strategy: str | None = None
    any_plan: bool = False

    @property
    def wanted_plans(self) -> int:
        """How many plans to give."""
        return self.solutions or 1

    def allows(self, moves: int) -> bool:
        return self.max_moves is None or moves <= self.max_moves

    @property
    def wants_every_plan(self) -> bool:
        """Whether to count or list plans, so that no symmetry or ordering may hide one."""
        return self.count or self.wanted_plans > 1

    @property
    def wants_whole_layers(self) -> bool:
        """Whether the search must keep every position, with no pruning."""
        return self.wants_every_plan or self.certify


@dataclass
class Finding:
    """What an exact search has found.

    Without `plans`, there is either no plan at all (`exhausted`), or none within the bound.
    """

    strategy: str | None = None
    plans: list[Walk] = field(default_factory=list)
    exhausted: bool = False
    reason: str = ""  # why there is no plan, where an argument shows it
    count: int | None = None
    layers: list[list[Position]] = field(default_factory=list)
    is_proved: bool = True  # False if the search stopped at a plan that may not be shortest

    def report_to(self, question: ShortestPlan, report: Reporter) -> None:
        """Report the details, and then each plan as a solution."""
        report.details(replace(self, plans=[]))
        for walk in self.plans:
            report.solution(plan_through(question.puzzle, walk, question.metric))

    def conclude(self, question: ShortestPlan, report: Reporter) -> None:
        """Report the finding of an exact search that has come to its end."""
        self.report_to(question, report)
        if self.is_proved:
            report.exhausted()


def report_layers(sizes: Sequence[int], report: Reporter, least: int = 0) -> None:
    """Report that the first layers of a search, which have these sizes, hold no goal.

    `least` is a higher bound, if the search has proved one.
    """
    least = max(least, len(sizes))
    report.bound(least, f"no plan within {least - 1}, states seen: {sum(sizes):,}", preview=sizes)


@dataclass(frozen=True)
class Explain:
    """Asks why a board has no solution. No one search may exceed `most_positions`."""

    puzzle: KlotskiPuzzle
    metric: str
    most_positions: float


class Route(NamedTuple):
    """A repair, and a shortest plan for the repaired board.

    If `repair` is None, the plan leads as near to the goal as the unchanged board allows.
    """

    repair: KlotskiRepair | None
    plan: Plan | None


class Reach(NamedTuple):
    """How many positions a board can reach, and the pieces that never move, where that is known."""

    positions: int | None = None
    stuck: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Survey:
    """Asks for a census. Its solutions are `Rated`: the `hardest` boards of different clusters."""

    puzzle: KlotskiPuzzle
    metric: Metric
    rotate: bool = False
    reachable: bool = False
    hardest: int = 0


@dataclass(frozen=True)
class WantedLevels:
    """Asks for a `Level` of each of these lengths, or with no lengths for ever harder ones.

    With `vary`, a level has any number of extra pieces. With `minimal`, it needs each of them.
    The details are the greatest length of any board, if a census has been taken.
    """

    puzzle: KlotskiPuzzle
    lengths: tuple[int, ...]
    rotate: bool = False
    vary: bool = False
    minimal: bool = False


@dataclass
class Totals:
    """A census counts boards by their number of legal moves, and by their distance to the goal."""

    mobility: Counter[int] = field(default_factory=Counter)
    distances: Counter[int] = field(default_factory=Counter)


# A strategy pauses now and then, and yields the total work that it has done or is about to do.
Strategy = Generator[int, None, Finding]


def paths_back(
    goals: Iterable[S], depth: int, parents: Callable[[S, int], Iterable[S]]
) -> Iterator[list[S]]:
    """Every path from layer 0 to a goal in layer `depth`, given a state's parents in a layer.

    The search goes depth-first from the goals, so `path` is backwards. `choices[n]` has the states
    that are still to be tried as `path[n]`.
    """
    path: list[S] = []
    choices = [iter(goals)]
    while choices:
        del path[len(choices) - 1 :]
        state = next(choices[-1], None)
        if state is None:
            choices.pop()
            continue
        path.append(state)
        if len(path) > depth:
            yield path[::-1]
        else:
            choices.append(iter(parents(state, depth - len(path))))

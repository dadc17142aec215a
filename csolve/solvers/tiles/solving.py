"""Finds, lists or counts the boards of a tile puzzle, on any engine, whole or cube by cube."""

from random import Random

from csolve.base.errors import GaveUp
from csolve.puzzles.tiles.domains import Assignment
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import conquer_all
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.facts import assignment_from, identity
from csolve.solvers.tiles.problem import TileProblem, problem_of
from csolve.solvers.tiles.question import Counts, DrawUnique, SolveTiles
from csolve.solvers.tiles.tally import Tally

_MOST_DRAWS = 2_000


def solve(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    """Find boards, and report each with its turns. If it finds them all, report the counts too."""
    problem = problem_of(question, settings)
    domains = problem.domains

    def report_with_turns(board: Assignment) -> None:
        for turned in (board, *domains.turned(board)):
            report.solution(domains.faces(turned))

    tally = Tally(question, domains, report_with_turns)
    if settings.splits:
        _add_cubes(problem.ordered(report), tally, report)
    else:
        problem.list_boards(tally, report)
    if not tally.has_enough:
        report.details(Counts(tally.found, tally.distinct))
        report.exhausted()


def _add_cubes(problem: TileProblem, tally: Tally, report: Reporter) -> None:
    question = problem.question
    settings = problem.settings
    asked = identity(
        question.puzzle, engine=settings.engine, boards=question.boards, count=question.count
    )
    work = 0
    for result in conquer_all(problem, asked, "boards", settings, report):
        tally.found += result.found
        tally.distinct += result.distinct
        if result.work is not None:
            work += result.work
            report.work(work)
        report.counted(tally.found)
        if tally.wants_boards:
            tally.deliver([assignment_from(tally.domains, facts) for facts in result.solutions])
        if tally.has_enough:
            return


def draw_unique(question: DrawUnique, settings: Settings, report: Reporter) -> None:
    """Draw puzzles until one has a single solution up to turns, and report it and that solution."""
    rng = Random(settings.seed)
    for draw in range(1, _MOST_DRAWS + 1):
        puzzle, _ = question.make(rng)
        problem = problem_of(SolveTiles(puzzle, unique=True), settings)
        if board := _only_board(problem):
            report.solution((puzzle, problem.domains.faces(board)))
            return
        if report.due():
            report.progress(f"{draw:,} puzzles tried")
    raise GaveUp(f"none of {_MOST_DRAWS:,} puzzles had exactly one solution; try more `colours`")


def _only_board(problem: TileProblem) -> Assignment | None:
    boards: list[Assignment] = []
    problem.list_boards(Tally(problem.question, problem.domains, boards.append), Reporter())
    if not boards:
        return None
    first, *others = boards
    are_all_turns_of_first = set(others) <= set(problem.domains.turned(first))
    return first if are_all_turns_of_first else None

"""`csolve life search` in a strip of open length."""

from dataclasses import replace

from csolve.base.errors import InputError
from csolve.base.status import Status
from csolve.formats.life.syntax.search_patterns import search_options
from csolve.puzzles.life.searches.finds import find_faults
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.solvers.life import engines as life_engines
from csolve.solvers.life.ships.question import FindShips
from csolve.solvers.reporter import Reporter
from csolve.tasks.life.searches.answer import SearchAnswer, answer_with
from csolve.tasks.task import Outcome, Task


class ShipsTask(FindShips, Task[Find, SearchAnswer]):
    name = "life ships"
    engines = life_engines.SHIPS

    @property
    def command(self) -> str:
        return "a search of open length"

    @property
    def needs(self) -> list[str]:
        return [life_engines.PLAIN_STRIP if self.fits_tables else life_engines.ANY_STRIP]

    def decide_without_engine(self, report: Reporter, engine: str) -> None:
        if max(map(abs, self.puzzle.shift)) > self.strip.period:
            report.exhausted()

    def faults(self, solution: Find) -> list[str]:
        return find_faults(self.puzzle, solution)

    def options(self) -> dict[str, object]:
        return search_options(self.puzzle) | {"solutions": self.solutions}

    def answer(self, outcome: Outcome[Find]) -> SearchAnswer:
        answer = answer_with(self.puzzle, outcome.solutions, self.solutions, self.common(outcome))
        if outcome.ended:
            status = Status.SOLVED if outcome.solutions else Status.NONE_WITHIN_BOUND
            return replace(answer, status=status)
        if outcome.solutions or not outcome.details:
            return answer
        return replace(
            answer, partial=self.puzzle.empty_pattern.with_cells(sorted(outcome.details))
        )


def strip_advice(search: LifeSearch) -> str:
    """For a box search that a strip could stand in for, the words that say so."""
    down, right = search.shift
    rows, columns = search.size
    size = (0, columns) if abs(down) >= abs(right) else (rows, 0)
    try:
        is_possible = not search.strip and replace(search, size=size)
    except InputError:
        return ""
    words = "A search of any length is often far quicker for a ship: try `size` {}x{}."
    return words.format(*size) if is_possible else ""

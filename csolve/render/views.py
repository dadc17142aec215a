"""The ways to draw one puzzle or answer. Nothing that draws is loaded until it is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from csolve.render.page import Page
    from csolve.render.paper import Paper
    from csolve.render.scene import Film, Scene

S = TypeVar("S")
SUFFIXES = (".svg", ".png", ".gif", ".html", ".pdf")


class Views(NamedTuple):
    """Each view is built only if its format is asked for. `kind` stands in for a missing title."""

    kind: str
    headline: str
    still: Callable[[], Scene]
    page: Callable[[], Page]
    film: Callable[[], Film] | None = None
    remark: str = ""  # what a page adds to the verdict
    other_pages: Sequence[Callable[[], Page]] = ()  # of the further solutions
    noun: str = "Solution"  # what each of those pages shows
    sheets: Callable[[Paper, str], list[Scene]] | None = None  # of a PDF with this title
    has_cards: bool = False  # whether those are cards at their true size

    def with_others(self, views_of: Callable[[S], Views], solutions: Sequence[S] | None) -> Views:
        """These are the views of the first solution. The page gets the others too."""

        def page_of(solution: S) -> Page:
            return views_of(solution).page()

        others = [partial(page_of, solution) for solution in (solutions or ())[1:]]
        return self._replace(other_pages=others)

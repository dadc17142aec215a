"""The ways to draw one puzzle or answer. Nothing that draws is loaded until it is needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from csolve.render.page import Page
    from csolve.render.scene import Film, Scene

SUFFIXES = (".svg", ".png", ".gif", ".html")


class Views(NamedTuple):
    """Each view is built only if its format is asked for. `kind` stands in for a missing title."""

    kind: str
    headline: str
    still: Callable[[], Scene]
    page: Callable[[], Page]
    film: Callable[[], Film] | None = None
    remark: str = ""  # what a page adds to the verdict

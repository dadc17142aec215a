"""Lets puzzles and answers draw themselves in Jupyter without knowing how to draw."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar


class Drawable:
    """The package sets `painter` when it is imported, so that this layer needs no renderer."""

    painter: ClassVar[Callable[[Drawable], str | None]]

    def _repr_svg_(self) -> str | None:
        return Drawable.painter(self)

"""The pictures and the page of Life patterns."""

from collections.abc import Mapping

from csolve.formats.life.topology import format_rule
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.life import scene
from csolve.render.page import Page
from csolve.render.views import Views


def views(
    named: Mapping[str, LifePattern], headline: str, first: LifePattern, generations: int = 0
) -> Views:
    """The still shows the named patterns. The film and the page run from `first`."""

    def page() -> Page:
        data = {
            "cells": first.cells.tolist(),
            "tables": ["".join(map(str, rule.table)) for rule in first.phases],
            "age": first.generation % 2,
            "rule": format_rule(first),
            "grid": first.grid._asdict(),
            "offset": first.offset,
        }
        return Page("life", data, {}, "The answer: ")

    film = (lambda: scene.film(first, generations)) if generations else None
    return Views("Life", headline, lambda: scene.still(named), page, film)

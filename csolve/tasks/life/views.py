"""The pictures of a Life pattern, and of its ancestor beside it."""

from typing import Any

from csolve.puzzles.life.mismatch import mismatch
from csolve.puzzles.life.pattern import LifePattern
from csolve.render.views import Views
from csolve.tasks.life.judging import ancestor_comment


def parent_views(
    pattern: LifePattern,
    headline: str | None,
    parent: LifePattern | None = None,
    options: Any = None,
) -> Views:
    from csolve.render.life.views import views

    if parent is None:
        return views({"Pattern": pattern}, headline or "", pattern)
    generations = int(options.get("generations", 1))
    named = {"Parent" if generations == 1 else "Ancestor": parent, "Pattern": pattern}
    cells, wrong = mismatch(pattern, parent.cells, generations)
    if not len(wrong):
        comment = ancestor_comment(parent, generations)
        return views(named, headline or "", parent, generations, target=pattern, comment=comment)
    reached = pattern.with_cells(cells)
    return views(
        named | {"Reached": reached},
        headline or "",
        parent,
        generations,
        last=reached,
        target=pattern,
        wrong=pattern.with_cells(wrong),
        comment=ancestor_comment(parent, generations, len(wrong)),
    )

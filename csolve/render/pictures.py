"""Chooses what to draw for a puzzle or an answer, and draws it in the format asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from csolve import answers
from csolve.base.text import plural
from csolve.formats.answers import kind_of
from csolve.render.report import verdict
from csolve.render.scene import Film, Scene, sheet
from csolve.render.svg import svg

_TITLES = {"tiles": "Edge-matching tiles", "klotski": "Sliding blocks", "life": "Life"}
_TITLE_SIZE = 20
_MOST_SOLUTIONS = 12


@dataclass(frozen=True)
class _Views:
    """Each is built only if its format is asked for."""

    headline: str
    still: Callable[[], Scene]
    page: Callable[[str, str], str]
    film: Callable[[], Film] | None = None


def picture(subject: Any, suffix: str) -> bytes:
    answer = subject if isinstance(subject, answers.Answer) else None
    puzzle = subject if answer is None else answer.puzzle
    kind = kind_of(puzzle)
    views = {"tiles": _tiles, "klotski": _klotski, "life": _life}[kind](puzzle, answer)
    title = puzzle.title or _TITLES[kind]
    if suffix == ".html":
        return views.page(title, verdict(answer) if answer else "").encode()
    if suffix == ".gif" and views.film is not None:
        from csolve.render.raster import gif

        return gif((scene.padded(), pause) for scene, pause in views.film())
    headline = ": ".join(filter(None, (puzzle.title, views.headline)))
    headline = headline[:1].upper() + headline[1:]
    scene = (views.still().captioned(headline, _TITLE_SIZE) if headline else views.still()).padded()
    if suffix == ".svg":
        return svg(scene, headline or title).encode()
    from csolve.render.raster import gif, png

    return png(scene) if suffix == ".png" else gif(iter([(scene, 1000)]))


def notebook_svg(subject: object) -> str | None:
    """None lets Jupyter fall back on text."""
    return None if isinstance(subject, answers.ExportAnswer) else picture(subject, ".svg").decode()


def _status(answer: answers.Answer | None) -> str:
    words = {
        "unsolvable": "no solution",
        "none_within_bound": "none within the bound",
        "unknown": "undecided",
    }
    return words.get(answer.status, "") if answer else ""


def _tiles(puzzle: Any, answer: Any) -> _Views:
    from csolve.puzzles.tiles.rules import faces_of
    from csolve.render import page
    from csolve.render.tiles import scene as tiles_scene

    boards = getattr(answer, "solutions", None) or filter(None, [getattr(answer, "board", None)])
    shown: list[Any] = [faces_of(board) for board in boards][:_MOST_SOLUTIONS] or [
        getattr(answer, "subject", None)
    ]
    headline = "the tiles, in file order" if shown == [None] and answer is None else _status(answer)
    if getattr(answer, "matched", None) is not None:
        headline = f"{answer.matched} of {len(puzzle.edges)} edges match"

    def still() -> Scene:
        scenes = [
            tiles_scene.board(puzzle, faces or puzzle.tiles, marked=bool(faces)) for faces in shown
        ]
        return sheet(scenes, 3, 28)

    return _Views(headline, still, lambda *words: page.tiles(puzzle, shown[0], *words))


def _klotski(puzzle: Any, answer: Any) -> _Views:
    from csolve.render import page
    from csolve.render.klotski import scene as klotski_scene

    plan = getattr(answer, "moves", None) or getattr(answer, "subject", None)
    metric = str(answer.options.get("metric", "move")) if answer else puzzle.metric
    hardest = getattr(answer, "hardest", ())
    puzzle = hardest[0][1] if hardest else puzzle
    headline = (
        plural(len(plan), metric) + ", optimal" * getattr(answer, "optimal", False)
        if plan
        else _status(answer)
    )

    def still() -> Scene:
        unit = klotski_scene.unit_of(puzzle) // 2
        boards = [
            klotski_scene.start(p, unit).captioned(plural(length, metric))
            for length, p in hardest[:100]
        ]
        return sheet(boards, 5) if boards else klotski_scene.still(puzzle, plan)

    film = (lambda: klotski_scene.film(puzzle, plan, metric)) if plan else None
    return _Views(headline, still, lambda *words: page.klotski(puzzle, plan or (), *words), film)


def _life(puzzle: Any, answer: Any) -> _Views:
    from csolve.render import page
    from csolve.render.life import scene as life_scene

    named, first, generations, headline = {"Pattern": puzzle}, puzzle, 0, _status(answer)
    if isinstance(answer, answers.LifeRunAnswer):
        named, generations = (
            {f"Generation {answer.generation:,}": answer.pattern},
            answer.generation,
        )
    elif parent := getattr(answer, "parent", None) or getattr(answer, "subject", None):
        first, generations = parent, int(answer.options.get("generations", 1))
        named = {"Parent" if generations == 1 else "Ancestor": parent, **named}
    elif isinstance(answer, answers.EdenAnswer):
        named |= {"Orphan": answer.orphan} if answer.orphan else {}
        headline = "no predecessor" if answer.status == "garden_of_eden" else headline
    film = (lambda: life_scene.film(first, generations)) if generations else None
    return _Views(
        headline, lambda: life_scene.still(named), lambda *words: page.life(first, *words), film
    )

"""The HTML players: one file each, with its style, script and data inside, and no network."""

from __future__ import annotations

import json
from html import escape
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from csolve.base.text import printable
from csolve.render.svg import svg

if TYPE_CHECKING:
    from csolve.puzzles.klotski.plans import Plan
    from csolve.puzzles.klotski.rules import KlotskiPuzzle
    from csolve.puzzles.life.rules import LifePattern
    from csolve.puzzles.tiles.rules import Faces, TilePuzzle

_PLAYER = Path(__file__).parent / "player"


def _page(kind: str, title: str, verdict: str, data: object, **pictures: str) -> str:
    """Users' text enters only escaped, or as JSON in which no `<` can end the script."""

    def asset(name: str) -> str:
        return (_PLAYER / name).read_text("utf-8")

    return Template(asset("page.html")).substitute(
        title=escape(printable(title)),
        verdict=escape(printable(verdict)),
        style=asset("style.css"),
        main=Template(asset(f"{kind}.html")).substitute(pictures),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=asset(f"{kind}.js"),
    )


def klotski(puzzle: KlotskiPuzzle, plan: Plan, title: str, verdict: str) -> str:
    from csolve.render.klotski import scene as klotski_scene
    from csolve.render.klotski.text import in_words

    unit, names = klotski_scene.unit_of(puzzle), list(puzzle.slots)
    moves = [
        {"piece": names.index(m.piece), "path": m.path, "text": f"{m.piece} {in_words(m)}"}
        for m in plan
    ]
    data = {"unit": unit, "start": puzzle.start, "moves": moves}
    board, goal = (
        svg(klotski_scene.start(puzzle, unit), "The board"),
        svg(klotski_scene.goal(puzzle, 24), "The goal"),
    )
    return _page(
        "klotski",
        title,
        verdict,
        data,
        board=board,
        goal=goal.replace(' id="piece', ' data-piece="'),
    )


def tiles(puzzle: TilePuzzle, faces: Faces | None, title: str, verdict: str) -> str:
    from csolve.render.tiles import scene as tiles_scene

    placed = [p and [p.piece - 1, p.turns] for p in puzzle.identify(faces)] if faces else []
    data = {"unit": tiles_scene.unit_of(puzzle), "columns": puzzle.columns, "placed": placed}
    scene = tiles_scene.board(puzzle, faces or puzzle.tiles, marked=bool(faces))
    return _page("tiles", title, verdict, data, board=svg(scene, "The board"))


def life(pattern: LifePattern, title: str, verdict: str) -> str:
    from csolve.formats.life.rules import format_rule

    data = {
        "cells": pattern.cells.tolist(),
        "birth": sorted(pattern.rule.birth),
        "survival": sorted(pattern.rule.survival),
        "rule": format_rule(pattern),
        "grid": pattern.grid._asdict(),
        "offset": pattern.offset,
    }
    return _page("life", title, verdict and f"The answer: {verdict}", data)

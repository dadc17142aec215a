"""Solve edge-matching tiles, sliding blocks and Life with SAT, and prove the answers.

The names in `__all__` are the whole public API. Each is imported on first use, so that importing
csolve loads no solver and no numpy.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from csolve.puzzles.drawable import Drawable as _Drawable

if TYPE_CHECKING:
    from csolve.answers import (
        Answer,
        CensusAnswer,
        CheckAnswer,
        EdenAnswer,
        ExportAnswer,
        GeneratedAnswer,
        KlotskiAnswer,
        LifeRunAnswer,
        ParentAnswer,
        TilesAnswer,
    )
    from csolve.api.ancestors import decide_eden, find_parent
    from csolve.api.census import census, generate_klotski
    from csolve.api.checking import check
    from csolve.api.classroom import JeuDeLaVie
    from csolve.api.decoding import decode
    from csolve.api.exporting import export_klotski, export_life, export_tiles
    from csolve.api.klotski import solve_klotski
    from csolve.api.life import generate_life, run_life
    from csolve.api.loading import load_klotski, load_life, load_tiles
    from csolve.api.saving import draw, save, save_certificate
    from csolve.api.tiles import generate_tiles, solve_tiles
    from csolve.base.errors import CsolveError, InputError, SolverError
    from csolve.formats.answers import to_json
    from csolve.formats.examples import example, examples
    from csolve.formats.klotski.table import parse_klotski
    from csolve.formats.life.table import parse_life
    from csolve.formats.tiles.table import parse_tiles
    from csolve.puzzles.klotski.rules import KlotskiPuzzle
    from csolve.puzzles.life.rules import LifePattern
    from csolve.puzzles.tiles.rules import Pin, TilePuzzle
    from csolve.solvers.settings import Progress, Settings

__version__ = "0.1.0"

_HOMES = {
    "answers": "Answer CensusAnswer CheckAnswer EdenAnswer ExportAnswer GeneratedAnswer "
    "KlotskiAnswer LifeRunAnswer ParentAnswer TilesAnswer",
    "api.ancestors": "decide_eden find_parent",
    "api.census": "census generate_klotski",
    "api.checking": "check",
    "api.classroom": "JeuDeLaVie",
    "api.decoding": "decode",
    "api.exporting": "export_klotski export_life export_tiles",
    "api.klotski": "solve_klotski",
    "api.life": "generate_life run_life",
    "api.loading": "load_klotski load_life load_tiles",
    "api.saving": "draw save save_certificate",
    "api.tiles": "generate_tiles solve_tiles",
    "formats.answers": "to_json",
    "formats.examples": "example examples",
    "formats.klotski.table": "parse_klotski",
    "formats.life.table": "parse_life",
    "formats.tiles.table": "parse_tiles",
    "base.errors": "CsolveError InputError SolverError",
    "puzzles.klotski.rules": "KlotskiPuzzle",
    "puzzles.life.rules": "LifePattern",
    "puzzles.tiles.rules": "Pin TilePuzzle",
    "solvers.settings": "Progress Settings",
}
__all__ = [
    "Answer",
    "CensusAnswer",
    "CheckAnswer",
    "CsolveError",
    "EdenAnswer",
    "ExportAnswer",
    "GeneratedAnswer",
    "InputError",
    "JeuDeLaVie",
    "KlotskiAnswer",
    "KlotskiPuzzle",
    "LifePattern",
    "LifeRunAnswer",
    "ParentAnswer",
    "Pin",
    "Progress",
    "Settings",
    "SolverError",
    "TilePuzzle",
    "TilesAnswer",
    "census",
    "check",
    "decide_eden",
    "decode",
    "draw",
    "example",
    "examples",
    "export_klotski",
    "export_life",
    "export_tiles",
    "find_parent",
    "generate_klotski",
    "generate_life",
    "generate_tiles",
    "load_klotski",
    "load_life",
    "load_tiles",
    "parse_klotski",
    "parse_life",
    "parse_tiles",
    "run_life",
    "save",
    "save_certificate",
    "solve_klotski",
    "solve_tiles",
    "to_json",
]


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"csolve.{module}"), name)
    raise AttributeError(f"module 'csolve' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def _paint(subject: _Drawable) -> str | None:
    from csolve.render.pictures import notebook_svg

    return notebook_svg(subject)


_Drawable.painter = _paint

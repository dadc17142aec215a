"""Solve edge-matching tiles, sliding blocks and Life with SAT, and prove the answers.

The names in `__all__` are the whole public API. Each is imported on first use, so that importing
csolve loads no solver and no numpy.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from csolve import catalog as _catalog

if TYPE_CHECKING:
    from csolve.base.errors import (
        CsolveError,
        FileError,
        InputError,
        MissingOptionError,
        OptionError,
        SelfCheckError,
        SolverError,
        TooLargeError,
        UnrecognisedError,
    )
    from csolve.base.status import Status
    from csolve.formats.examples import example, examples
    from csolve.formats.klotski.table import parse_klotski
    from csolve.formats.life.any_search import parse_search
    from csolve.formats.life.table import parse_life
    from csolve.formats.tiles.reading import parse_tiles
    from csolve.puzzles.klotski.repairs import KlotskiRepair
    from csolve.puzzles.klotski.rules import KlotskiPuzzle
    from csolve.puzzles.life.pattern import LifePattern
    from csolve.puzzles.life.search import LifeSearch
    from csolve.puzzles.tiles.filling import Filled
    from csolve.puzzles.tiles.repairs import TileRepair
    from csolve.puzzles.tiles.rules import Pin, TilePuzzle
    from csolve.solvers.settings import Progress, Settings
    from csolve.tasks.answer import Answer, GeneratedAnswer, to_json
    from csolve.tasks.batch import BatchEntry, batch
    from csolve.tasks.check_answer import CheckAnswer
    from csolve.tasks.checking import check
    from csolve.tasks.decoding import decode
    from csolve.tasks.exporting import ExportAnswer
    from csolve.tasks.klotski.answer import KlotskiAnswer, save_certificate
    from csolve.tasks.klotski.census import CensusAnswer, census, generate_klotski
    from csolve.tasks.klotski.family import load_klotski
    from csolve.tasks.klotski.solve import export_klotski, solve_klotski
    from csolve.tasks.life.ancestors import export_life, find_parent
    from csolve.tasks.life.classroom import JeuDeLaVie
    from csolve.tasks.life.eden import EdenAnswer, decide_eden
    from csolve.tasks.life.family import load_life
    from csolve.tasks.life.finds import load_search
    from csolve.tasks.life.parent import ParentAnswer
    from csolve.tasks.life.run import LifeRunAnswer, generate_life, run_life
    from csolve.tasks.life.search import SearchAnswer, export_search, search_life
    from csolve.tasks.saving import draw, save
    from csolve.tasks.tiles.answer import TilesAnswer
    from csolve.tasks.tiles.family import load_tiles
    from csolve.tasks.tiles.generate import GeneratedTiles, generate_tiles
    from csolve.tasks.tiles.solve import export_tiles, solve_tiles

__version__ = "0.1.0"

_HOMES = {
    "base.errors": "CsolveError FileError InputError MissingOptionError OptionError "
    "SelfCheckError SolverError TooLargeError UnrecognisedError",
    "base.status": "Status",
    "formats.examples": "example examples",
    "formats.klotski.table": "parse_klotski",
    "formats.life.any_search": "parse_search",
    "formats.life.table": "parse_life",
    "formats.tiles.reading": "parse_tiles",
    "puzzles.klotski.repairs": "KlotskiRepair",
    "puzzles.klotski.rules": "KlotskiPuzzle",
    "puzzles.life.pattern": "LifePattern",
    "puzzles.life.search": "LifeSearch",
    "puzzles.tiles.filling": "Filled",
    "puzzles.tiles.repairs": "TileRepair",
    "puzzles.tiles.rules": "Pin TilePuzzle",
    "solvers.settings": "Progress Settings",
    "tasks.answer": "Answer GeneratedAnswer to_json",
    "tasks.batch": "BatchEntry batch",
    "tasks.check_answer": "CheckAnswer",
    "tasks.checking": "check",
    "tasks.decoding": "decode",
    "tasks.exporting": "ExportAnswer",
    "tasks.klotski.answer": "KlotskiAnswer save_certificate",
    "tasks.klotski.census": "CensusAnswer census generate_klotski",
    "tasks.klotski.family": "load_klotski",
    "tasks.klotski.solve": "export_klotski solve_klotski",
    "tasks.life.ancestors": "export_life find_parent",
    "tasks.life.classroom": "JeuDeLaVie",
    "tasks.life.eden": "EdenAnswer decide_eden",
    "tasks.life.family": "load_life",
    "tasks.life.finds": "load_search",
    "tasks.life.parent": "ParentAnswer",
    "tasks.life.run": "LifeRunAnswer generate_life run_life",
    "tasks.life.search": "SearchAnswer export_search search_life",
    "tasks.saving": "draw save",
    "tasks.tiles.answer": "TilesAnswer",
    "tasks.tiles.family": "load_tiles",
    "tasks.tiles.generate": "GeneratedTiles generate_tiles",
    "tasks.tiles.solve": "export_tiles solve_tiles",
}
__all__ = [name for names in _HOMES.values() for name in names.split()]


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            return _catalog.load(f".{module}:{name}")
    raise AttributeError(f"module 'csolve' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

"""Writes a puzzle's formula for another solver."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from csolve.answers import ExportAnswer
from csolve.api.arguments import require_at_least
from csolve.base.errors import InputError
from csolve.base.files import FileName, writing
from csolve.encodings.formula import Formula, FormulaSpec
from csolve.formats import dimacs
from csolve.solvers.race import Run
from csolve.solvers.settings import Settings
from csolve.solvers.worker import GaveUp

if TYPE_CHECKING:
    from csolve.answers import Puzzle
    from csolve.formats.checkpoint import Cube
    from csolve.puzzles.klotski.rules import KlotskiPuzzle
    from csolve.puzzles.life.rules import LifePattern
    from csolve.puzzles.tiles.rules import TilePuzzle

FORMS = ("dimacs", "cpsat-model", "wcnf", "icnf")
_CUBES = 256


def export_tiles(
    puzzle: TilePuzzle,
    path: FileName,
    settings: Settings | None = None,
    *,
    form: str = "dimacs",
    best: bool = False,
) -> ExportAnswer:
    """Write the formula. `form` is dimacs, cpsat-model, icnf, or wcnf, which implies `best`."""
    from csolve.api.tiles import tiles_recipe

    if best and form in ("dimacs", "icnf"):
        raise InputError(f"--{form} cannot say 'best': use --wcnf or --cpsat-model")

    def problem() -> Any:
        from csolve.solvers.tiles.question import Question
        from csolve.solvers.tiles.solving import ordered

        return ordered(Question(puzzle), Settings())

    spec = tiles_recipe(puzzle, best=best or form == "wcnf", by_cell=form == "icnf")
    return _export(puzzle, spec, path, form, settings, problem)


def export_klotski(
    puzzle: KlotskiPuzzle,
    path: FileName,
    settings: Settings | None = None,
    *,
    max_moves: int | None,
    metric: str | None = None,
    form: str = "dimacs",
) -> ExportAnswer:
    """Write a formula that is satisfiable exactly when a plan of at most `max_moves` exists."""
    from csolve.api.klotski import klotski_recipe

    if form not in FORMS[:2]:
        raise InputError("a sliding-block puzzle exports as dimacs or cpsat-model")
    if max_moves is None:
        raise InputError(f"--{form} needs --max-moves: a formula holds one bound")
    require_at_least(0, max_moves=max_moves)
    spec = klotski_recipe(puzzle, puzzle.chosen_metric(metric), max_moves)
    return _export(puzzle, spec, path, form, settings)


def export_life(
    pattern: LifePattern,
    path: FileName,
    settings: Settings | None = None,
    *,
    eden: bool = False,
    generations: int = 1,
    margin: int | None = None,
    smallest: bool = False,
    form: str = "dimacs",
) -> ExportAnswer:
    """Write the formula of a finite ancestor within `margin`, or with `eden` of four dead rings."""
    from csolve.api.ancestors import life_recipe
    from csolve.encodings.life.ancestors import DECIDING_RINGS
    from csolve.solvers.life.ancestor_cubes import AncestorProblem
    from csolve.solvers.life.backwards import Question

    require_at_least(1, generations=generations)
    require_at_least(0, margin=margin)
    if eden and (generations != 1 or margin is not None or smallest or form == "wcnf"):
        raise InputError("the formula of a Garden of Eden has no generations, margin or objective")
    if smallest and form in ("dimacs", "icnf"):
        raise InputError(f"--{form} cannot say 'smallest': use --wcnf or --cpsat-model")
    if margin is None and not eden and not pattern.grid.bounded:
        raise InputError(f"--{form} needs --margin: a formula holds one margin")
    reach = DECIDING_RINGS if eden and not pattern.grid.bounded else margin
    ancestry = Question(pattern, generations).formula(reach, finite=not eden)
    ancestry.require_size()
    command = "life eden" if eden else "life parent"
    spec = life_recipe(command, ancestry, smallest=smallest or form == "wcnf")
    return _export(
        pattern, spec, path, form, settings, lambda: AncestorProblem(ancestry, 1, Settings())
    )


def _export(
    puzzle: Puzzle,
    spec: FormulaSpec,
    path: FileName,
    form: str,
    settings: Settings | None,
    problem: Callable[[], Any] = lambda: None,
) -> ExportAnswer:
    if form not in FORMS:
        raise InputError(f"unknown form {form!r}: choose from {', '.join(FORMS)}")
    run = Run(settings or Settings())
    answer = ExportAnswer(puzzle=puzzle, status="exported", engine="none", options=spec.options)

    def in_time() -> None:
        if run.late:
            raise GaveUp("the time limit was reached")

    formula: Formula
    try:
        with writing(path) as stream:
            if form == "cpsat-model":
                from csolve.encodings.cpsat import CpModel

                spec.build(formula := CpModel(in_time))
                comments = "".join(f"#{line[1:]}\n" for line in dimacs.description(spec, formula))
                stream.write(f"{comments}{formula.finished().proto}".encode())
            else:
                spec.build(formula := dimacs.Spool("h " * (form == "wcnf"), in_time))
                if form == "icnf":
                    from csolve.solvers.cubes import split_into

                    cubes: list[Cube] = split_into(problem(), (), _CUBES)
                    answer = replace(answer, cubes=len(cubes))
                    dimacs.write_icnf(stream, spec, formula, cubes)
                else:
                    (dimacs.write_wcnf if form == "wcnf" else dimacs.write_cnf)(
                        stream, spec, formula
                    )
    except GaveUp as limit:
        return replace(answer, status="unknown", reason=str(limit), seconds=run.seconds)
    return replace(
        answer, variables=formula.variables, clauses=formula.clauses, seconds=run.seconds
    )

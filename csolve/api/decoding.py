"""Turns an outside solver's reply into an answer, from the exported formula alone."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from csolve.answers import Answer, EdenAnswer, KlotskiAnswer, ParentAnswer, TilesAnswer
from csolve.base.errors import InputError
from csolve.base.files import FileName, about, display_name, read_text
from csolve.base.text import json_field, quoted
from csolve.encodings.formula import Fact
from csolve.formats.dimacs import FormulaFile, read_formula
from csolve.formats.reply import Reply, parse_reply

ENGINE = "outside"
_ITS_WORD = "This is the outside solver's word: csolve has not checked it."
Decoded = tuple[Answer, list[str]]  # with what the rules say against it


def decode(formula: FileName, reply: FileName) -> Answer:
    """The answer that the reply gives, verified by the rules if it is a model."""
    started = time.monotonic()
    with about(formula):
        file = read_formula(formula)
        if file.command not in _DECODERS:
            raise InputError(f"the formula is for the unknown command {quoted(file.command)}")
    with about(reply):
        said = parse_reply(read_text(reply), file.variables)
    with about(formula):
        faults = _clause_faults(file, said, display_name(formula))
        facts = [fact for number, fact in file.meanings.items() if number in said.literals]
        try:
            answer, broken = _DECODERS[file.command](
                file, said.satisfiable, [] if faults else facts
            )
        except (KeyError, IndexError, TypeError, ValueError, OverflowError) as error:
            cause = str(error) if isinstance(error, InputError) else "a fact or an option is wrong"
            raise InputError(
                f"the comments that describe the formula are damaged: {cause}"
            ) from None
    if faults := faults or broken:
        raise InputError(f"the model does not fit: {faults[0]}", source=display_name(reply))
    if said.satisfiable is None:
        answer = replace(answer, reason="the reply holds no verdict")
    elif not said.satisfiable:
        answer = replace(answer, notes=(_ITS_WORD,))
    return replace(answer, seconds=time.monotonic() - started)


def _clause_faults(file: FormulaFile, said: Reply, name: str) -> list[str]:
    """A partial model may leave a clause open, but it may not make one false."""
    denied = {-literal for literal in said.literals}
    for line, clause in file.clauses():
        if said.satisfiable and denied.issuperset(clause):
            return [f"it breaks the clause on line {line} of {name}"]
    return []


def _tiles(file: FormulaFile, satisfiable: bool | None, facts: list[Fact]) -> Decoded:
    from csolve.encodings.tiles.choose import faces_from
    from csolve.formats.tiles.table import parse_tiles
    from csolve.puzzles.tiles.rules import board_faults, clashes, piece_faults

    puzzle, best = replace(parse_tiles(file.puzzle), notes=()), file.options.get("best")
    status = {True: "solved", False: "unsolvable", None: "unknown"}[satisfiable]
    answer = TilesAnswer(puzzle=puzzle, status=status, engine=ENGINE, options=file.options)
    if not satisfiable:
        return answer, []
    faces = faces_from(puzzle, facts)
    if None in faces:
        return answer, ["it does not put one tile in each cell"]
    if faults := (piece_faults if best else board_faults)(puzzle, faces):
        return answer, faults
    if best:
        matched = (edges := len(puzzle.edges)) - len(clashes(puzzle, faces))
        answer = replace(answer, matched=matched, bound=edges, optimal=matched == edges)
    return replace(answer, board=puzzle.board_of(faces)), []


def _klotski(file: FormulaFile, satisfiable: bool | None, facts: list[Fact]) -> Decoded:
    from csolve.encodings.klotski.unrolled import positions_from
    from csolve.formats.klotski.table import parse_klotski
    from csolve.puzzles.klotski.plans import lower_bound, plan_faults, plan_through

    puzzle, bound = parse_klotski(file.puzzle), json_field(file.options, "max_moves", int)
    metric = puzzle.chosen_metric(json_field(file.options, "metric", str))
    answer = KlotskiAnswer(
        puzzle=puzzle,
        status={True: "solved", False: "none_within_bound", None: "unknown"}[satisfiable],
        engine=ENGINE,
        options=file.options,
        metric=metric,
        lower_bound=bound + 1 if satisfiable is False else lower_bound(puzzle, metric),
    )
    if not satisfiable:
        return answer, []
    if (plan := plan_through(puzzle, positions_from(puzzle, facts), metric)) is None:
        return answer, ["its positions are not one legal move apart"]
    return replace(answer, moves=plan), plan_faults(puzzle, plan, metric)


def _life(file: FormulaFile, satisfiable: bool | None, facts: list[Fact]) -> Decoded:
    from csolve.encodings.life.ancestors import DECIDING_RINGS, Ancestry, oldest_from
    from csolve.formats.life.table import parse_life
    from csolve.solvers.life.backwards import Verdict, is_decided_by_rings

    options: dict[str, Any] = dict(file.options)
    finite, reach, generations = options.pop("finite"), options.pop("reach"), options["generations"]
    pattern = replace(parse_life(file.puzzle), notes=()).shifted(*options.pop("corner"))
    ancestry = Ancestry(pattern, generations, finite, reach)
    ancestry.require_size()
    cells = oldest_from(facts)
    faults = ancestry.faults(cells) if satisfiable else []
    no_ancestor = satisfiable is False and Verdict(False, finite, reach).refutes_all
    common: dict[str, Any] = {"puzzle": pattern, "engine": ENGINE, "status": "unknown"}
    if file.command == "life eden":
        eden = EdenAnswer(options=options, **common)
        if not satisfiable:
            return replace(eden, status="garden_of_eden") if no_ancestor else eden, []
        if finite or (is_decided_by_rings(pattern) and reach >= DECIDING_RINGS):
            return replace(eden, status="has_predecessor"), faults
        return replace(
            eden, reason="a model of four dead rings decides only B3/S23 on the plane"
        ), faults
    margin = reach if finite else None
    answer = ParentAnswer(
        options=options | {"margin": margin}, generations=generations, margin=margin, **common
    )
    if satisfiable and finite:
        optimal = False if options.get("smallest") else None
        return replace(
            answer, status="solved", parent=pattern.with_cells(sorted(cells)), optimal=optimal
        ), faults
    if satisfiable is False:
        return replace(answer, status="unsolvable" if no_ancestor else "none_within_bound"), []
    return replace(
        answer, reason="a model of this patch need not extend to a finite parent"
    ), faults


_DECODERS: dict[str, Callable[[FormulaFile, bool | None, list[Fact]], Decoded]] = {
    "tiles": _tiles,
    "klotski": _klotski,
    "life parent": _life,
    "life eden": _life,
}

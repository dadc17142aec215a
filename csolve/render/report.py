"""A whole answer as terminal text: what was assumed, the pictures, and last the verdict."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from csolve import answers
from csolve.answers import Answer
from csolve.base.text import plural, printable
from csolve.formats.answers import kind_of
from csolve.render.terminal import Block, Terminal

Part = Block | str  # lines to leave as they are, or a paragraph to wrap


def joined(terminal: Terminal, parts: Sequence[Part]) -> str:
    def lines(part: Part) -> Block:
        if not isinstance(part, str):
            return part
        paragraphs = (printable(line) for line in part.split("\n"))
        options: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
        return [
            line for text in paragraphs for line in textwrap.wrap(text, terminal.width, **options)
        ]

    return "\n\n".join("\n".join(lines(part)) for part in parts if part)


def heading(answer: Answer) -> str:
    return "\n".join(
        printable(line) for line in (answer.puzzle.title, *answer.puzzle.notes) if line
    )


def solution(terminal: Terminal, answer: Answer, number: int | None = None) -> list[Part]:
    """The answer's one board or parent; `number` is its place in a list."""
    if isinstance(answer, answers.TilesAnswer) and answer.board is not None:
        from csolve.render.tiles.text import solution_blocks

        title = [f"Solution {number}"] if number else []
        return [*title, *solution_blocks(terminal, answer.puzzle, answer.board)]
    if isinstance(answer, answers.ParentAnswer) and answer.parent is not None:
        from csolve.render.life.text import pictures

        name = ("Parent" if answer.generations == 1 else "Ancestor") + f" {number}" * bool(number)
        return [pictures(terminal, {name: answer.parent, "Pattern": answer.puzzle})]
    return []


def body(terminal: Terminal, answer: Any, symbol: str | None = None) -> list[Part]:
    match answer:
        case answers.TilesAnswer(solutions=[_, _, *_]):
            boards = enumerate(answer.solutions or (), 1)
            return [
                part for n, b in boards for part in solution(terminal, replace(answer, board=b), n)
            ]
        case answers.KlotskiAnswer() | answers.CensusAnswer():
            from csolve.render.klotski.text import census_blocks, plan_blocks

            return (
                plan_blocks(terminal, answer)
                if isinstance(answer, answers.KlotskiAnswer)
                else census_blocks(terminal, answer)
            )
        case answers.LifeRunAnswer() if answer.pattern.population:
            from csolve.render.life.text import pictures

            return [
                pictures(terminal, {f"Generation {answer.generation:,}": answer.pattern}, symbol)
            ]
        case answers.EdenAnswer():
            from csolve.render.life.text import pictures

            return [
                pictures(
                    terminal,
                    {"Pattern": answer.puzzle}
                    | ({"Orphan": answer.orphan} if answer.orphan else {}),
                )
            ]
        case answers.CheckAnswer():
            from csolve.render.tiles.text import board

            puzzle: Any = answer.puzzle
            faces: Any = answer.subject if kind_of(puzzle) == "tiles" else None
            return [
                board(terminal, puzzle, faces) if faces else [],
                [*map(printable, answer.faults)],
            ]
    return solution(terminal, answer)


def verdict(answer: Answer) -> str:
    match answer:
        case answers.TilesAnswer():
            from csolve.render.tiles import text as tiles_text

            return tiles_text.verdict(answer)
        case answers.KlotskiAnswer():
            from csolve.render.klotski.text import plan_verdict

            return plan_verdict(answer)
        case answers.CensusAnswer():
            from csolve.render.klotski.text import census_verdict

            return census_verdict(answer)
        case answers.LifeRunAnswer():
            from csolve.render.life.text import run_verdict

            return run_verdict(answer)
        case answers.ParentAnswer():
            from csolve.render.life.text import parent_verdict

            return parent_verdict(answer)
        case answers.EdenAnswer():
            from csolve.render.life.text import eden_verdict

            return eden_verdict(answer)
        case answers.CheckAnswer():
            return (
                f"Wrong: {plural(len(answer.faults), 'fault')}."
                if answer.faults
                else f"Right: {answer.claim}."
            )
        case answers.ExportAnswer(status="exported"):
            cubes = "" if answer.cubes is None else f", {plural(answer.cubes, 'cube')}"
            return f"Exported {answer.variables:,} variables, {answer.clauses:,} clauses{cubes}."
    return f"Unknown: {answer.reason}." if answer.status == "unknown" else answer.reason


def ending(answer: Answer) -> str:
    """The verdict, and who gave it how fast."""
    lines = [*answer.notes, verdict(answer)]
    if not isinstance(answer, answers.ExportAnswer | answers.CheckAnswer):
        strategy = getattr(answer, "strategy", None)
        engine = f"{answer.engine} ({strategy})" if strategy else answer.engine
        lines.append(f"Engine: {engine}. Time: {answer.seconds:.2f} s.")
    return "\n".join(lines)

"""Ties a checkpoint to one search: its puzzle, its options and the meaning of its keys."""

from dataclasses import replace

from csolve.base.files import FileName
from csolve.formats.klotski.board_formats import format_klotski
from csolve.formats.klotski.layer_file import LayerFile
from csolve.puzzles.klotski.plans import plan_through
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.reporter import Reporter


def resume(
    file: LayerFile, path: FileName, question: ShortestPlan, space: Space, report: Reporter
) -> None:
    file.resume(path, _identity(question, space))
    if file.was_damaged:
        report.warn(f"the checkpoint was damaged, and {len(file.sizes):,} of its layers are kept")
    elif file.sizes:
        report.warn(f"resuming after {len(file.sizes):,} layers")
    if file.plan is not None:
        plan = plan_through(question.puzzle, space.positions(file.plan), question.metric)
        if not question.wants_whole_layers and question.allows(len(plan or ())):
            report.solution(plan)
    report.bound(file.bound)
    report.resumed()


def _identity(question: ShortestPlan, space: Space) -> dict[str, object]:
    """The description of this search that a checkpoint must match.

    It includes the layout of the keys. Each place is listed as the name of its kind, its row and
    column, its word of the key, and the value that it adds to that word.
    """
    words = space.rules.word_of.tolist()
    values = space.rules.bits.tolist()
    places = [
        [kind.names[0], *at, word, value]
        for (kind, at), word, value in zip(space.places, words, values, strict=True)
    ]
    return {
        "command": "klotski",
        "puzzle": format_klotski(replace(question.puzzle, title="", metric="step")),
        "options": {
            "metric": question.metric,
            "max_moves": question.max_moves,
            "whole": question.wants_whole_layers,
        },
        "places": places,
    }

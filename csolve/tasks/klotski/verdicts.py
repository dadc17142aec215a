"""The sentences that sum up an answer of `csolve klotski`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from csolve.base.status import Status
from csolve.base.text import plural
from csolve.puzzles.grid import place_name
from csolve.puzzles.klotski.plans import Move
from csolve.render.klotski.text import in_words

if TYPE_CHECKING:
    from csolve.tasks.klotski.answer import KlotskiAnswer


def verdict_of(answer: KlotskiAnswer) -> str:
    if answer.hint and answer.moves:
        return _hint(answer, answer.moves[0])
    if answer.after:
        return f"After the {plural(len(answer.after), 'move')} made: {_outcome(answer)}"
    return _outcome(answer)


def _hint(answer: KlotskiAnswer, move: Move) -> str:
    place = place_name(min(answer.position.pieces[move.piece]))
    left = plural(answer.length or 0, answer.metric)
    way = "a shortest way to the goal" if answer.optimal else "the best way found so far"
    text = f"Hint: move piece {move.piece}, at {place}, {in_words(move)}."
    text += f" That begins {way}, which takes {left}."
    return f"Unknown: {answer.reason}. {text}" if answer.reason else text


def _outcome(answer: KlotskiAnswer) -> str:
    if answer.status == Status.UNKNOWN:
        return _unknown(answer)
    if answer.length is not None:
        return _solved(answer, answer.length)
    if answer.status == Status.UNSOLVABLE:
        text = f"No solution: no sequence of moves reaches the goal (metric: {answer.metric})."
        return f"{text} {answer.reason}".strip()
    return _none_within_bound(answer)


def _unknown(answer: KlotskiAnswer) -> str:
    least = plural(answer.lower_bound or 0, answer.metric)
    if answer.optimal and answer.at_least:
        found = plural(answer.at_least, "shortest plan")
        return f"Unknown: {answer.reason}. {found} of {least} found so far."
    best = "" if answer.length is None else f", and the best so far has {answer.length}"
    return f"Unknown: {answer.reason}. A plan needs at least {least}{best}."


def _solved(answer: KlotskiAnswer, length: int) -> str:
    if answer.optimal:
        quality = "optimal"
    else:
        quality = f"not known to be optimal: at least {answer.lower_bound} are needed"
    text = f"Solved in {plural(length, answer.metric)} (metric: {answer.metric}), {quality}."
    if answer.count is not None:
        text += f" It has {plural(answer.count, 'shortest plan')}."
    return text


def _none_within_bound(answer: KlotskiAnswer) -> str:
    max_moves = int(str(answer.options["max_moves"]))
    text = f"No plan of at most {plural(max_moves, answer.metric)}; a longer one may exist."
    if answer.metric == "step":
        text += (
            " A step moves one piece by one cell: to count whole moves, give"
            " --metric slide or --metric move."
        )
    return text

"""What to try after a "no" on a small puzzle. Advice on an option is tried before it is given."""

from dataclasses import replace

from csolve.formats.tiles.second_guesses import second_guesses
from csolve.solvers.settings import Settings
from csolve.tasks.follow_up import FollowUp
from csolve.tasks.tiles.answer import TilesAnswer
from csolve.tasks.tiles.task import TilesTask

_MOST_CELLS = 64
_SECONDS = 1


def with_advice(answer: TilesAnswer, settings: Settings) -> TilesAnswer:
    puzzle = answer.puzzle
    if len(puzzle.cells) > _MOST_CELLS:
        return answer
    has_time = settings.timeout is None or settings.timeout - answer.seconds > _SECONDS
    if has_time and not puzzle.pins:  # A pin means something else under another order of the sides.
        answer = _with_other_readings(answer, settings)
    if answer.repairs is not None:
        return answer
    advice = "If a side may be mistyped, --why finds the suspects."
    return replace(answer, advice=(*answer.advice, advice))


def _with_other_readings(answer: TilesAnswer, settings: Settings) -> TilesAnswer:
    """Names each other reading of the file that is solved within the time."""
    quiet_settings = replace(settings, engine="auto", timeout=None, progress=None)
    follow_up = FollowUp(answer, quiet_settings, like=TilesTask, seconds=_SECONDS)
    advice = []
    for flags, other in second_guesses(answer.puzzle):
        if follow_up.decide(TilesTask(other)).solutions:
            advice.append(f"It has a solution if it is read with {flags}.")
    return follow_up.added_to(answer, notes=[], advice=tuple(advice))

"""Writes puzzles, answers and pictures. Each file is written whole or not at all."""

import json

from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.writing import plain_suffix, write_text, writing
from csolve.puzzles.puzzle import Puzzle
from csolve.render.views import SUFFIXES
from csolve.tasks.answer import Answer, to_json
from csolve.tasks.family import family_of


def save(subject: Answer | Puzzle, path: FileName) -> bool:
    """Save an answer as JSON if the name ends in .json; else a solution or a puzzle as text.

    Returns False, and writes nothing, if text is wanted and the answer holds no solution.
    """
    suffix = plain_suffix(path)
    text: str | None
    if not isinstance(subject, Answer):
        text = family_of(subject).write(subject, suffix)
    elif suffix == ".json":
        text = json.dumps(to_json(subject)) + "\n"
    else:
        text = subject.text(suffix)
    if text is None:
        return False
    write_text(path, text)
    return True


def keeps_only_first(answer: Answer, path: FileName) -> bool:
    """Whether `save` leaves solutions out of this file."""
    return plain_suffix(path) != ".json" and answer.solutions_held() > 1


def picture_suffix(path: FileName) -> str:
    if (suffix := plain_suffix(path)) not in SUFFIXES:
        raise OptionError(f"a picture's name must end in {', '.join(SUFFIXES)}", source=str(path))
    return suffix


def draw(subject: Answer | Puzzle, path: FileName) -> None:
    """Draw a puzzle or an answer as .svg, .png, .gif or .html, by the name's ending."""
    data = _picture(subject, picture_suffix(path))
    with writing(path) as stream:
        stream.write(data)


def notebook_svg(subject: Answer | Puzzle) -> str:
    return _picture(subject, ".svg").decode()


def _picture(subject: Answer | Puzzle, suffix: str) -> bytes:
    from csolve.render.pictures import picture

    if isinstance(subject, Answer):
        return picture(subject.views(), suffix, subject.puzzle.title, subject.full_verdict())
    return picture(family_of(subject).views(subject, None), suffix, subject.title, "")

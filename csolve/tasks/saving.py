"""Writes puzzles, answers and pictures. Each file is written whole or not at all."""

import json
import os

from csolve.base.errors import InputError, OptionError, TooLargeError
from csolve.base.files import FileName, read_text
from csolve.base.writing import is_replaceable, plain_suffix, write_text, writing
from csolve.formats.endings import require_ending
from csolve.formats.records import has_result, read_record
from csolve.puzzles.puzzle import Puzzle
from csolve.render.views import SUFFIXES
from csolve.tasks import catalog
from csolve.tasks.answer import Answer, to_json
from csolve.tasks.family import family_named, family_of


def save(subject: Answer | Puzzle, path: FileName) -> bool:
    """Save an answer as JSON if the name ends in .json; else a solution or a puzzle as text.

    Returns False, and writes nothing, if the answer holds no solution and text is wanted. The same
    holds if it has no verdict either, and the file has an answer with one or the other.
    """
    suffix = plain_suffix(path)
    text: str | None
    if not isinstance(subject, Answer):
        family = family_of(subject)
        require_ending(path, "a puzzle", (".txt", *family.endings))
        text = family.write(subject, suffix)
    elif suffix == ".json":
        record = to_json(subject)
        loses_result = not has_result(record) and _holds_result(path)
        text = None if loses_result else json.dumps(record) + "\n"
    else:
        require_answer_ending(path, subject.puzzle.family)
        text = subject.text(suffix)
    if text is None:
        return False
    write_text(path, text)
    return True


def require_answer_ending(path: FileName, family: str) -> None:
    if plain_suffix(path) not in ("", ".txt", ".json"):  # These need no family to be loaded.
        own = family_named(family).endings if family in catalog.FAMILIES else ()
        require_ending(path, "an answer", (".json", ".txt", *own))


def _holds_result(path: FileName) -> bool:
    if not (is_replaceable(path) and os.path.exists(path)):
        return False
    try:
        record = read_record(read_text(path))
    except TooLargeError:  # Only a solution takes so much room.
        return True
    except InputError:
        return False
    return record is not None and has_result(record)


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
        verdict = "\n".join(subject.verdict_lines())
        return picture(subject.views(), suffix, subject.puzzle.title, verdict)
    return picture(family_of(subject).views(subject, None), suffix, subject.title, "")

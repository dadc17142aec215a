"""Writes puzzles, answers and pictures. Each file is written whole or not at all."""

import json
import os
from dataclasses import replace
from numbers import Real
from typing import get_args

from csolve.base.arguments import require_among
from csolve.base.errors import InputError, OptionError, TooLargeError
from csolve.base.files import FileName, read_text
from csolve.base.writing import is_replaceable, plain_suffix, write_text, writing
from csolve.formats.endings import require_ending
from csolve.formats.records import FIND_MARK, has_result, read_record
from csolve.puzzles.puzzle import Puzzle
from csolve.render.paper import Paper, PaperName
from csolve.render.views import SUFFIXES
from csolve.tasks import catalog
from csolve.tasks.answer import Answer, to_json
from csolve.tasks.family import family_named, family_of

_CARD_SIZES = 10, 190  # millimetres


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
        text = None if subject.is_stopgap and _holds_result(path) else subject.text(suffix)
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
        text = read_text(path)
        record = read_record(text)
    except TooLargeError:  # Only a solution takes so much room.
        return True
    except InputError:
        return False
    return FIND_MARK in text if record is None else has_result(record)


def keeps_only_first(answer: Answer, path: FileName) -> bool:
    """Whether `save` leaves solutions out of this file."""
    return plain_suffix(path) != ".json" and answer.solutions_held() > 1


def picture_suffix(path: FileName) -> str:
    if (suffix := plain_suffix(path)) not in SUFFIXES:
        raise OptionError(f"a picture's name must end in {', '.join(SUFFIXES)}", source=str(path))
    return suffix


def draw(
    subject: Answer | Puzzle,
    path: FileName,
    *,
    paper: PaperName | None = None,
    card_size: float | None = None,
    art: FileName | None = None,
) -> None:
    """Draw a puzzle or an answer as .svg, .png, .gif, .html or .pdf, by the name's ending.

    In a PDF, tiles are cards that are `card_size` millimetres wide. `art` is a folder of pictures
    for their edges.
    """
    suffix = picture_suffix(path)
    require_printing(suffix, paper, card_size)
    if art is not None:
        subject = _illustrated(subject, art)
    data = _picture(subject, suffix, Paper(paper or "a4", card_size))
    with writing(path) as stream:
        stream.write(data)


def require_printing(suffix: str, paper: str | None, card_size: float | None) -> None:
    require_among(get_args(PaperName), paper=paper)
    if suffix != ".pdf" and (paper, card_size) != (None, None):
        raise OptionError(f"`{'paper' if paper else 'card_size'}` is for a picture in .pdf")
    least, most = _CARD_SIZES
    if card_size is not None and not (isinstance(card_size, Real) and least <= card_size <= most):
        raise OptionError(f"`card_size` must be from {least} to {most} millimetres")


def _illustrated(subject: Answer | Puzzle, art: FileName) -> Answer | Puzzle:
    if isinstance(subject, Answer):
        return replace(subject, puzzle=family_of(subject.puzzle).illustrated(subject.puzzle, art))
    return family_of(subject).illustrated(subject, art)


def notebook_svg(subject: Answer | Puzzle) -> str:
    return _picture(subject, ".svg", Paper()).decode()


def _picture(subject: Answer | Puzzle, suffix: str, paper: Paper) -> bytes:
    from csolve.render.pictures import picture

    if isinstance(subject, Answer):
        views = subject.views()
        title, verdict = subject.puzzle.title, "\n".join(subject.verdict_lines())
    else:
        views = family_of(subject).views(subject, None)
        title, verdict = subject.title, ""
    if paper.card_size is not None and not views.has_cards:
        raise OptionError("`card_size` is for tiles that are drawn without a solution")
    return picture(views, suffix, title, verdict, paper)

"""Writes puzzles, answers, certificates and pictures. Each file is written whole or not at all."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from csolve.answers import Answer, KlotskiAnswer
from csolve.base.errors import InputError
from csolve.base.files import FileName, plain_suffix, write_text, writing
from csolve.formats.answers import answer_text, puzzle_text, to_json

if TYPE_CHECKING:
    from csolve.answers import Puzzle

PICTURES = (".svg", ".png", ".gif", ".html")


def save(subject: Answer | Puzzle, path: FileName) -> bool:
    """Save an answer as JSON if the name ends in .json; else a solution or a puzzle as text.

    Returns False, and writes nothing, if text is wanted and the answer holds no solution.
    """
    suffix = plain_suffix(path)
    text: str | None
    if not isinstance(subject, Answer):
        text = puzzle_text(subject, suffix)
    elif suffix == ".json":
        text = json.dumps(to_json(subject)) + "\n"
    elif (text := answer_text(subject, suffix)) is None:
        return False
    write_text(path, text)
    return True


def save_certificate(answer: KlotskiAnswer, path: FileName) -> bool:
    """Save the layers of `solve_klotski(certificate=True)`. False if there was no verdict."""
    if answer.certificate is None:
        return False
    from csolve.formats.saved import format_certificate

    write_text(path, format_certificate(answer.puzzle, answer.certificate))
    return True


def picture_suffix(path: FileName) -> str:
    if (suffix := plain_suffix(path)) not in PICTURES:
        raise InputError(f"a picture's name must end in {', '.join(PICTURES)}", source=str(path))
    return suffix


def draw(subject: Answer | Puzzle, path: FileName) -> None:
    """Draw a puzzle or an answer as .svg, .png, .gif or .html, by the name's ending."""
    from csolve.render.pictures import picture

    data = picture(subject, picture_suffix(path))
    with writing(path) as stream:
        stream.write(data)

"""Scenes as the pages of a PDF. Typst sets their SVG, with the fonts that are installed.

It finds a font for each script, joins letters that need it, and orders text from right to left.
"""

import json
import re
from collections.abc import Sequence
from typing import Final

import typst

from csolve.base.errors import InputError
from csolve.render.paper import MARGIN_MM, PIXELS_PER_MM, Paper
from csolve.render.scene import Scene
from csolve.render.svg import svg

# Users' text reaches this only as data.
_DOCUMENT = b"""
#let book = json(bytes(sys.inputs.book))
#set document(title: book.title)
#set page(width: book.width * 1mm, height: book.height * 1mm, margin: book.margin * 1mm)
#for sheet in book.sheets {
  page(place(top + left, image(bytes(sheet.svg), format: "svg", width: sheet.width * 1mm)))
}
"""
# Under this standard, a letter that no font has is an error, and not an empty box.
_STANDARD: Final = "a-2b"


def pdf(scenes: Sequence[Scene], paper: Paper, title: str) -> bytes:
    """A scene keeps its true size unless it is too large for the page."""
    sheets = []
    for scene in scenes:
        scale = min(1, paper.width / scene.width, paper.height / scene.height)
        sheets.append({"svg": svg(scene, title), "width": scale * scene.width / PIXELS_PER_MM})
    width, height = paper.size_mm
    book = {"title": title, "width": width, "height": height, "margin": MARGIN_MM, "sheets": sheets}
    try:
        return typst.compile(
            _DOCUMENT, sys_inputs={"book": json.dumps(book)}, pdf_standards=_STANDARD, timestamp=0
        )
    except typst.TypstError as error:
        missing = re.search(r'`"(.*)"` could not be displayed', str(error))
        if missing:
            raise InputError(
                f"no installed font has the letter {missing[1]}: install one that does, such as "
                "Noto, or draw an .svg or .html"
            ) from None
        raise InputError(f"cannot make a PDF of it: {error}") from None

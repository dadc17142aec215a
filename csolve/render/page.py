"""The HTML players: one file each, with its style, script and data inside, and no network."""

import json
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from csolve.base.text import printable

_PLAYER = Path(__file__).parent / "player"


class Page(NamedTuple):
    """`player` names the template and scripts, which get these pictures and this data."""

    player: str
    data: object
    pictures: dict[str, str]
    lead: str = ""  # words before the verdict


def html(page: Page, title: str, verdict: str) -> str:
    """Users' text enters only escaped, or as JSON in which no `<` can end the script."""
    if verdict:
        verdict = page.lead + verdict
    scripts = sorted(_PLAYER.glob(f"{page.player}*.js"))
    return Template(_asset("page.html")).substitute(
        title=escape(printable(title)),
        verdict=escape(printable(verdict)),
        style=_asset("style.css"),
        main=Template(_asset(f"{page.player}.html")).substitute(page.pictures),
        data=json.dumps(page.data, separators=(",", ":")).replace("<", "\\u003c"),
        script="".join(_asset(script.name) for script in scripts),
    )


def _asset(name: str) -> str:
    return (_PLAYER / name).read_text("utf-8")

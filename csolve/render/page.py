"""The HTML players: one file each, with its style, script and data inside, and no network."""

import json
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from csolve.base.text import printable

_PLAYER = Path(__file__).parent / "player"
# A file takes further solutions until it has this many, or until they have so many characters.
_MOST_SOLUTIONS = 100
_MOST_CHARACTERS = 10**7


class Page(NamedTuple):
    """`player` names the template and scripts, which get these pictures and this data."""

    player: str
    data: object
    pictures: dict[str, str]
    lead: str = ""  # words before the verdict


def digest(*facts: object) -> str:
    """A short name for a puzzle, under which a browser keeps a person's work on it."""
    return sha256(json.dumps(facts).encode()).hexdigest()[:16]


def html(page: Page, others: Iterable[Page], title: str, verdict: str, noun: str) -> str:
    """`others` show the further solutions, with the same player. A menu calls each by the `noun`.

    Users' text enters only escaped, or as JSON in which no `<` can end the script.
    """
    main = _main(page)
    entries = [_as_json({"data": page.data})]
    for other in others:
        if len(entries) == _MOST_SOLUTIONS or sum(map(len, entries)) > _MOST_CHARACTERS:
            verdict += f" This page has the first {len(entries)}."
            break
        own_main = _main(other)
        entries.append(_as_json({"data": other.data, "main": own_main != main and own_main}))
    lines = (page.lead + verdict).split("\n") if verdict else []
    return Template(_asset("page.html")).substitute(
        title=escape(printable(title)),
        verdict=escape("\n".join(map(printable, lines))),
        noun=noun,
        style=_asset("style.css"),
        main=main,
        data=f"[{','.join(entries)}]",
        script=_script(page.player),
    )


def _main(page: Page) -> str:
    return Template(_asset(f"{page.player}.html")).substitute(page.pictures)


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _script(player: str) -> str:
    """What all pages share comes first, then the player's parts, and last what starts it."""
    files = [_PLAYER / "page.js", *sorted(_PLAYER.glob(f"{player}_*.js"))]
    files += _PLAYER.glob(f"{player}.js")
    return "\n".join(_asset(file.name) for file in files)


def _asset(name: str) -> str:
    return (_PLAYER / name).read_text("utf-8")

"""Draws a puzzle or an answer in the format asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from csolve.render.page import Page, html
from csolve.render.scene import Film, Scene
from csolve.render.svg import svg

SUFFIXES = (".svg", ".png", ".gif", ".html")
_TITLE_SIZE = 20


@dataclass(frozen=True)
class Views:
    """Each view is built only if its format is asked for. `kind` stands in for a missing title."""

    kind: str
    headline: str
    still: Callable[[], Scene]
    page: Callable[[], Page]
    film: Callable[[], Film] | None = None


def picture(views: Views, suffix: str, title: str, verdict: str) -> bytes:
    if suffix == ".html":
        return html(views.page(), title or views.kind, verdict).encode()
    headline = ": ".join(filter(None, (title, views.headline)))
    headline = headline[:1].upper() + headline[1:]

    def still() -> Scene:
        return views.still().captioned(headline, _TITLE_SIZE) if headline else views.still()

    if suffix == ".svg":
        return svg(still().padded(), headline or views.kind).encode()
    from csolve.render import raster

    if suffix == ".png":
        return raster.png(still().padded())
    film = views.film() if views.film else [(still(), 1000)]
    return raster.gif((scene.padded(), pause) for scene, pause in film)

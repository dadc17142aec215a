"""Draws a puzzle or an answer in the format asked for."""

from csolve.render.page import html
from csolve.render.scene import Scene
from csolve.render.svg import svg
from csolve.render.views import Views

_TITLE_SIZE = 20


def picture(views: Views, suffix: str, title: str, verdict: str) -> bytes:
    if suffix == ".html":
        return html(views.page(), title or views.kind, f"{verdict} {views.remark}".strip()).encode()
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

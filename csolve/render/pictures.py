"""Draws a puzzle or an answer in the format asked for."""

from base64 import b64encode
from html import escape

from csolve.base.text import printable
from csolve.render.page import html
from csolve.render.paper import Paper
from csolve.render.scene import Scene
from csolve.render.svg import svg
from csolve.render.views import Views

_A4 = Paper()
_TITLE_SIZE = 20
_STILL_MILLISECONDS = 1000


def picture(views: Views, suffix: str, title: str, verdict: str, paper: Paper = _A4) -> bytes:
    if suffix == ".html":
        verdict = f"{verdict} {views.remark}".strip()
        others = (page() for page in views.other_pages)
        return html(views.page(), others, title or views.kind, verdict, views.noun).encode()
    headline = _headline(views, title)
    if suffix == ".svg":
        return svg(_still(views, headline).padded(), headline or views.kind).encode()

    if suffix == ".pdf":
        from csolve.render.pdf import pdf

        sheets = views.sheets(paper, title) if views.sheets else [_still(views, headline)]
        return pdf(sheets, paper, printable(title or views.kind))

    from csolve.render import raster

    if suffix == ".png":
        return raster.png(_still(views, headline).padded())
    film = views.film() if views.film else [(_still(views, headline), _STILL_MILLISECONDS)]
    return raster.gif((scene.padded(), milliseconds) for scene, milliseconds in film)


def film_in_html(views: Views, verdict: str) -> str:
    """For a notebook. A GIF plays even where scripts may not run."""
    data = b64encode(picture(views, ".gif", "", verdict)).decode()
    caption = escape(printable(verdict))
    return f'<img src="data:image/gif;base64,{data}" alt="{views.kind}"><p>{caption}</p>'


def _headline(views: Views, title: str) -> str:
    headline = ": ".join(part for part in (title, views.headline) if part)
    return headline[:1].upper() + headline[1:]


def _still(views: Views, headline: str) -> Scene:
    scene = views.still()
    return scene.captioned(headline, _TITLE_SIZE) if headline else scene

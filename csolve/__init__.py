"""Solve edge-matching tiles, sliding blocks and Life with SAT, and prove the answers.

The names in `__all__` are the whole public API, and `__init__.pyi` declares them. Each is imported
on first use, so that importing csolve loads no solver and no numpy.
"""

import lazy_loader

from csolve.base.drawable import Drawable as _Drawable

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _as_svg(subject):
    from csolve.tasks.saving import notebook_svg

    return notebook_svg(subject)


_Drawable.as_svg = _as_svg

"""Solve edge-matching tiles, sliding blocks and Life with SAT, and prove the answers.

The names in `__all__` are the whole public API, and `__init__.pyi` declares them. Each is imported
on first use, so that importing csolve loads no solver and no numpy.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
